"""J against iteration."""

from collections.abc import Sequence
from math import ceil, floor, log10

from ...kit.plots import Axis, Layer, Plot, line, log_axis
from ...kit.words import Text, math, say


def cost_curve(steps: int, first: float, least: float, layers: Sequence[Layer], summary: Text) -> Plot:
    """J against iteration, on axes that depend on where a run starts and can end, and not on α."""
    high = 10.0 ** (ceil(2 * log10(first or 1)) / 2 + 0.5)
    low = 10.0 ** (floor(2 * log10(max(0.8 * least, 1e-6 * high))) / 2)
    floor_line = line([0, steps], [least, least], "muted", 1, dash="dash", name=say("plots.least_cost"))
    iteration = Axis(say("plots.iteration"), -0.03 * steps, 1.03 * steps)
    return Plot(say("plots.cost_curve"), iteration, log_axis(math("J"), low, high), [floor_line, *layers], summary)
