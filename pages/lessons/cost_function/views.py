"""Two more views of a straight line's cost: the parabola J(θ₁), and the bowl in 3-D."""

from ... import Array, core
from ...kit.formulas import num, theta, vector
from ...kit.picture import named
from ...kit.plots import Axis, Layer, Plot, Solid, SolidLayer, axes, dots_at, drag_target, line, raised, relief, stems
from ...kit.scene import Window
from ...kit.scene.window import round_range
from ...kit.words import math, say


def _highest(bowl: core.Bowl, window: Window) -> float:
    """A bowl is highest at a corner, so no θ in the window is off this scale, and the scale does not follow θ."""
    return round_range([0, bowl.surface(window.xs(2), window.ys(2)).max()], margin=0.01)[1]


def parabola(bowl: core.Bowl, now: Array, window: Window, command: str, show_least: bool) -> Plot:
    """J along θ₁ at the present θ₀. Pressing it sends `command`."""
    slopes, J = window.ys(81), float(bowl.cost(now))
    top = _highest(bowl, window)
    floor = [bowl.least] * 2 * show_least
    least = say("plots.least_cost") * show_least
    layers: list[Layer] = [
        *named("best", line(window.ys(len(floor)), floor, "muted", 1, dash="dash", name=least)),
        *named("cost", line(slopes, bowl.surface(now[:1], slopes)[:, 0], "cost")),
        *named("line", dots_at((now[1], J), "theta", 13, name=say("cost_function.your_line"))),
        drag_target(command),
    ]
    title = say("cost_function.parabola", intercept=num(now[0]))
    summary = say("cost_function.height", theta=vector(now), cost=num(J))
    return Plot(title, Axis(theta(1), window.bottom, window.top), Axis(math("J"), -top / 25, top), layers, summary)


def solid_bowl(bowl: core.Bowl, now: Array, window: Window, show_least: bool) -> Solid:
    heights, J = bowl.surface(window.xs(31), window.ys(31)), float(bowl.cost(now))
    height = Axis("J", 0, _highest(bowl, window))
    summary = say("cost_function.height", theta=vector(now), cost=num(J))
    layers: list[SolidLayer] = [
        relief(heights, "cost", opacity=0.8),
        *named("best", raised(dots_at(bowl.theta, "cost", 13, "star"), bowl.least)) * show_least,
        *named("line", stems(now[0], now[1], 0, J, "theta", 2), raised(dots_at(now, "theta", 13), J)),
    ]
    across, along = axes(window, theta(0), theta(1))
    return Solid(say("cost_function.bowl"), across, along, height, layers, summary)
