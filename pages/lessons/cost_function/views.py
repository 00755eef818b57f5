"""Two more views of a straight line's cost: the parabola J(θ₁), and the bowl in 3-D."""

from ... import Array, core
from ...kit.formulas import num, theta, vector
from ...kit.plots import Axis, Plot, Solid, SolidLayer, axes, capped, dots_at, drag_target, line, raised, relief, stems
from ...kit.scene import Window
from ...kit.scene.window import round_range
from ...kit.words import math, say


def parabola(bowl: core.Bowl, now: Array, window: Window, command: str, show_least: bool) -> Plot:
    """J along θ₁ at the present θ₀. Pressing it sends `command`."""
    slopes, J = window.ys(81), float(bowl.cost(now))
    # The height comes from the slice through the minimum, so that it does not follow θ₀.
    top = round_range([0, bowl.surface(bowl.theta[:1], slopes).max()], margin=0)[1]
    floor = [bowl.least] * 2 * show_least
    layers = [
        line(window.ys(len(floor)), floor, "muted", 1, dash="dash", name=say("plots.least_cost") if floor else ""),
        line(slopes, bowl.surface(now[:1], slopes)[:, 0], "cost"),
        *capped(now[1], J, (0, top), "theta", "circle", say("cost_function.your_line")),
        drag_target(command),
    ]
    title = say("cost_function.parabola", intercept=num(now[0]))
    summary = say("cost_function.height", theta=vector(now), cost=num(J))
    return Plot(title, Axis(theta(1), window.bottom, window.top), Axis(math("J"), -top / 25, top), layers, summary)


def solid_bowl(bowl: core.Bowl, now: Array, window: Window) -> Solid:
    heights, J = bowl.surface(window.xs(31), window.ys(31)), float(bowl.cost(now))
    height = Axis("J", 0, round_range([0, heights.max()], margin=0)[1])
    summary = say("cost_function.height", theta=vector(now), cost=num(J))
    layers: list[SolidLayer] = [
        relief(heights, "cost", opacity=0.8),
        stems(now[0], now[1], 0, J, "theta", 2),
        raised(dots_at(now, "theta", 13), J),
    ]
    across, along = axes(window, theta(0), theta(1))
    return Solid(say("cost_function.bowl"), across, along, height, layers, summary)
