"""Two parameters: the path on the bowl of J, and on its contours."""

import numpy as np

from ...kit.formulas import theta, vector
from ...kit.picture import named
from ...kit.plots import Axis, Layer, Plot, Solid, arrow, axes, dots_at, handles, style, trail
from ...kit.plots.solid import raised, relief
from ...kit.protocol import SolidLayer
from ...kit.regression.bowls import contours, level_through, line_preview, theta_window
from ...kit.scene import Window
from ...kit.scene.window import round_range
from ...kit.words import Text, math, say
from .scene import PIN_COLOURS, DescentScene
from .walk import EARLY_STEPS, Walk

_MOST_WIDENING = 3  # times the window's size, to follow a diverging run


def _window(scene: DescentScene, walk: Walk) -> Window:
    """It holds the early steps of a diverging run, so that the zigzag can be followed."""
    window = theta_window(walk.seen, scene.start[0], square=scene.equal)
    early = walk.path[: EARLY_STEPS * walk.diverges]
    is_near = (np.abs(early - scene.start[0]) < _MOST_WIDENING * np.array([window.width, window.height])).all(axis=1)
    for place in early[is_near]:
        window = window.holding(*place)
    return window


def _summary(walk: Walk) -> Text:
    return say("plots.contours_summary", theta=vector(walk.theta), best=vector(walk.bowl.theta))


def contour_plot(scene: DescentScene, walk: Walk) -> Plot:
    bowl, now, window = walk.bowl, walk.theta, _window(scene, walk)
    levels, minimum = contours(bowl, window)
    ahead = walk.path[: EARLY_STEPS if walk.diverges else None]
    zigzag = walk.behind[: EARLY_STEPS * walk.diverges]
    pinned = [trail(path, colour, 1.5) for path, colour in zip(walk.pinned, PIN_COLOURS, strict=False)]
    layers: list[Layer] = [
        levels,
        *named("minimum", minimum),
        *named("level", level_through(bowl, now, window)),
        *pinned,
        *named("ahead", trail(ahead, "theta", 1.5, opacity=0.6), dots_at(ahead[:12], "theta", 6)),
        *named(
            "hops",
            trail(walk.behind[len(zigzag) :], "theta", 3, name=say("gradient_descent.path")),
            arrow(zigzag[:-1], zigzag[1:], "theta", 2),
        ),
        *named(
            "stride", arrow(now, now - scene.alpha * walk.slopes, "alpha", 3, name=say("gradient_descent.downhill"))
        ),
        *named("start", handles("start", style("theta", 17, "circle-open", say("gradient_descent.start")), jump=True)),
        *named("ball", dots_at(now, "theta", 12)),
        line_preview(scene.window, window, walk.scaler.to_raw),
    ]
    title = say("gradient_descent.scaled_contours" if scene.scaled else "plots.contours")
    return Plot(title, *axes(window, theta(0), theta(1)), layers, _summary(walk), scene.equal)


def bowl_solid(scene: DescentScene, walk: Walk) -> Solid:
    bowl, window = walk.bowl, theta_window(walk.seen, scene.start[0], square=scene.equal)
    heights = bowl.surface(window.xs(45), window.ys(45))
    # Cut off well below the corners, which would dwarf the bottom.
    top = round_range([0, max(1.3 * float(bowl.cost(scene.start[0])), heights.max() / 8)], margin=0)[1]
    levels, minimum = contours(bowl, window)
    places = np.column_stack([levels["x"], levels["y"]])
    is_inside = ((places >= window[::2]) & (places <= window[1::2])).all(axis=1)
    places[~is_inside] = np.nan
    early = walk.behind[: 3 * EARLY_STEPS]
    # A straight step lies on the surface only at its ends.
    way = np.vstack([np.linspace(early[:-1], early[1:], 6, axis=1).reshape(-1, 2), walk.behind[len(early) - 1 :]])
    layers: list[SolidLayer] = [
        relief(heights, "cost", opacity=0.85, mesh=0),
        *named(
            "levels", raised(trail(places, "cost", 1.2), np.where(is_inside, bowl.cost(np.nan_to_num(places)), np.nan))
        ),
        *named("minimum", raised(minimum, bowl.least)),
        *named(
            "hops",
            raised(trail(way, "theta", 3, name=say("gradient_descent.path")), bowl.cost(way)),
            raised(dots_at(early, "theta", 6), bowl.cost(early)),
        ),
        *named("ball", raised(dots_at(walk.theta, "theta", 15), walk.cost)),
    ]
    plane = axes(window, theta(0), theta(1))
    title, height = say("gradient_descent.bowl"), Axis(math("J"), 0, top)
    return Solid(title, *plane, height, layers, _summary(walk), turn=25, tilt=52, overhead=scene.overhead)
