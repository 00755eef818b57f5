"""One parameter: a ball on the curve of J, the slope under it, and its next step to scale."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ... import Array
from ...kit.formulas import num, theta
from ...kit.lesson import Args
from ...kit.picture import named
from ...kit.plots import Axis, Layer, Plot, arrow, dots_at, drag_target, line
from ...kit.scene.fields import rounded
from ...kit.scene.window import round_range
from ...kit.words import math, say
from .scene import DescentScene
from .units import as_descent_sees
from .walk import EARLY_STEPS, Walk

_TANGENT = 0.16  # of the plot's width, each way
_VALLEYS_ALPHA, _VALLEYS_STEPS = 0.04, 200


def slope_range(walk: Walk) -> tuple[float, float]:
    """Around the best θ₁, as far as 0 and beyond. It follows the data and no slider."""
    best = float(walk.bowl.theta[1])
    reach = 1.2 * max(abs(best), (walk.bowl.y_variance / walk.bowl.curvatures[0]) ** 0.5) or 1.0
    return round_range([best - reach, best + reach], margin=0)


def ball_plot(scene: DescentScene, walk: Walk) -> Plot:
    (intercept, start), now, slope = scene.start[0], walk.theta[1], walk.slopes[1]
    low, high = slope_range(walk)
    if not low <= start <= high:
        low, high = round_range([low, high, start], margin=0.03)

    def cost(slopes: Array) -> Array:
        return walk.bowl.cost(np.column_stack([np.full(len(slopes), intercept), slopes]))

    top = float(cost(np.array([low, high])).max())
    ends = now + _TANGENT * (high - low) * np.array([-1, 1])
    after = now - scene.alpha * slope
    landing = (after, cost(np.array([after]))[0])
    tangent = say("gradient_descent.tangent", slope=num(slope, 3))
    stride = say("gradient_descent.stride", stride=num(after - now, 3))
    valley, *ball = _on_curve(cost, (low, high), walk.behind[:, 1], now)
    layers = [
        valley,
        *named("tangent", line(ends, walk.cost + slope * (ends - now), "held", 3, name=tangent)),
        *named(
            "stride",
            line([after, after], [walk.cost, landing[1]], "alpha", 1.5, dash="dot"),
            dots_at(landing, "theta", 17, "circle-open"),
            arrow((now, walk.cost), (after, walk.cost), "alpha", 3, name=stride),
        ),
        *ball,
        drag_target("drop_ball"),
    ]
    summary = say("gradient_descent.ball_summary", theta=num(now), cost=num(walk.cost), slope=num(slope))
    return Plot(say("gradient_descent.ball"), Axis(theta(1), low, high), _cost_axis(top), layers, summary)


def _cost_axis(top: float) -> Axis:
    return Axis(say("gradient_descent.cost_axis"), -top / 14, top)


def _on_curve(cost: Callable[[Array], Array], span: tuple[float, float], visited: Array, now: float) -> list[Layer]:
    """The curve, then the hops so far and the ball."""
    xs, early = np.linspace(*span, 101), np.column_stack([visited, cost(visited)])[: 3 * EARLY_STEPS]
    is_long = np.abs(np.diff(early[:, 0])) > (span[1] - span[0]) / 40  # or the arrow would be all head
    return [
        *named("valley", line(xs, cost(xs), "cost", 3)),
        *named("hops", arrow(early[:-1][is_long], early[1:][is_long], "theta", 1.6), dots_at(early, "theta", 10)),
        *named("ball", dots_at((now, cost(np.array([now]))[0]), "theta", 19)),
    ]


def two_valleys(theta: Array) -> Array:
    return (theta**2 - 1) ** 2 + 0.35 * theta + 0.6


def valleys_path(scene: DescentScene) -> Array:
    path = [scene.valleys_start]
    for _ in range(min(scene.step, _VALLEYS_STEPS)):
        path.append(path[-1] - _VALLEYS_ALPHA * (4 * path[-1] * (path[-1] ** 2 - 1) + 0.35))
    return np.array(path)


def valleys_plot(path: Array) -> Plot:
    layers = [*_on_curve(two_valleys, (-1.7, 1.7), path, path[-1]), drag_target("drop_in_valleys")]
    summary = say("gradient_descent.valleys_summary", start=num(path[0]), now=num(path[-1], 3))
    title = say("gradient_descent.valleys", alpha=_VALLEYS_ALPHA)
    return Plot(title, Axis(math("θ₁"), -1.7, 1.7), _cost_axis(3.6), layers, summary)


def drop_ball(scene: DescentScene, drag: Args) -> DescentScene:
    return scene.with_values({"start": [[scene.start[0][0], drag["x"]]]})


def tilt_line(scene: DescentScene, drag: Args) -> DescentScene:
    """The start whose line passes under the hand."""
    intercept, x = scene.start[0][0], as_descent_sees(scene)[0].apply([[drag["x"]]]).item()
    slope = (drag["y"] - intercept) / x if x else scene.start[0][1]
    return scene.with_values({"start": [[intercept, float(f"{slope:.3g}")]], "step": 0})


def drop_in_valleys(scene: DescentScene, drag: Args) -> DescentScene:
    return replace(scene, valleys_start=rounded(min(max(drag["x"], -1.6), 1.6), 3.2))
