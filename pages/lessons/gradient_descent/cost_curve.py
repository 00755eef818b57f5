"""J against iteration."""

from math import ceil, floor, log10

from ...kit.formulas import num
from ...kit.picture import named
from ...kit.plots import Axis, Plot, dots_at, line, log_axis
from ...kit.words import Text, math, say
from .scene import PIN_COLOURS, DescentScene
from .walk import Walk


def cost_curve(scene: DescentScene, walk: Walk, summary: Text) -> Plot:
    """Its axes depend on where a run starts and can end, and not on α."""
    bowl, stops, steps = walk.bowl, walk.stops, scene.steps
    costs = bowl.cost(walk.path)
    high = 10.0 ** (ceil(2 * log10(costs[0] or 1)) / 2 + 0.5)
    low = 10.0 ** (floor(2 * log10(max(0.8 * bowl.least, 1e-6 * high))) / 2)
    layers = [line([0, steps], [bowl.least] * 2, "muted", 1, dash="dash", name=say("plots.least_cost"))]
    for (alpha,), path, colour in zip(scene.pinned, walk.pinned, PIN_COLOURS, strict=False):
        name = math("α = {alpha}", alpha=num(alpha))
        layers.append(line(stops, bowl.cost(path), colour, 1.5, name=name))
    layers += [*named("costs", line(stops, costs, "cost")), dots_at((walk.step, walk.cost), "theta", 12)]
    iteration = Axis(say("plots.iteration"), -0.03 * steps, 1.03 * steps)
    return Plot(say("plots.cost_curve"), iteration, log_axis(math("J"), low, high), layers, summary)
