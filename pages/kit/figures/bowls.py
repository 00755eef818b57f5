"""Plots of a linear model's cost: contours over two parameters, and J along a descent."""

from collections.abc import Sequence
from math import ceil, floor, log10

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

import core
from core.numerics.checks import Array
from pages.kit.formulas import num
from pages.kit.scene import TEST, TRAINING, VALIDATION, Dataset, Window
from pages.kit.words import math, say

from .layers import Layer, dots_at, line
from .plot import Axis, Plot

DIVERGED_STEPS_DRAWN = 7  # the rest would only hatch the plot
_LEVELS = 0.38 ** np.arange(9)  # shares of the height above the least J


def bowl_of(data: Dataset, role: int = TRAINING) -> core.Bowl:
    """For `data.once`."""
    return core.bowl(*data.examples(role))


def held_out_costs(data: Dataset, theta: Array) -> dict[str, float]:
    """Facts for a picture: J of this θ on the validation and the test rows, where there are any."""
    roles = {"J_validation": VALIDATION, "J_test": TEST}
    return {name: float(data.once(bowl_of, role).cost(theta)) for name, role in roles.items() if data.counts[role]}


def theta_window(data: Dataset, include: Sequence[float], square: bool = False) -> Window:
    """A window on (θ₀, θ₁) with the origin and the minimum well inside, widened to hold `include`."""
    window = data.once(_theta_window) if data.m else Window(-5, 5, -5, 5)
    window = window.holding(*include)
    if square:
        half = max(window.width, window.height) / 2
        x, y = window.left + window.width / 2, window.bottom + window.height / 2
        window = Window(x - half, x + half, y - half, y + half)
    return window


def _theta_window(data: Dataset) -> Window:
    bowl = data.once(bowl_of)
    best = bowl.theta
    x, y_spread = data.X[:, 0], data.y.std() or np.abs(data.y).max() or 1.0
    # How far each parameter must move to change the line by about the spread of y.
    reach = np.maximum(np.abs(best), [y_spread, y_spread / (x.std() or np.abs(x).max() or 1.0)])
    overshot = bowl.step((0, 0), 1.15 * bowl.alpha_limit)  # the first step of a run that just diverges
    corners = np.array([best - reach, best + reach, -0.4 * reach, 0.4 * reach, overshot])
    return Window.around(corners[:, 0], corners[:, 1], margin=0.03)


def contours(bowl: core.Bowl, window: Window) -> list[Layer]:
    """The level lines of a two-parameter bowl, and its minimum."""
    corners = [(x, y) for x in window[:2] for y in window[2:]]
    levels = bowl.least + (bowl.cost(corners).max() - bowl.least) * _LEVELS
    return [
        line(*bowl.contours(levels, window), "cost", 1, opacity=0.5),
        dots_at(bowl.theta, "cost", 13, "star", say("plots.minimum")),
    ]


def level_through(bowl: core.Bowl, theta: Array, window: Window) -> Layer:
    return line(*bowl.contours([bowl.cost(theta)], window), "cost", 2)


def step_stops(last: int) -> Array:
    """Every early step, then ever fewer, so that a long run plays in seconds and draws in a moment."""
    every = 120
    later: ArrayLike = (
        np.geomspace(every, last, min(ceil(40 * np.log(last / every)), 200) + 1).round() if last > every else []
    )
    return np.unique(np.concatenate([np.arange(min(last, every) + 1.0), later]))


def log_axis(title: str, low: float, high: float) -> Axis:
    powers = range(floor(log10(low)), ceil(log10(high)) + 1)
    digits = (1, 2, 5) if high / low < 300 else (1,)
    values = [float(f"{digit}e{power}") for power in powers[:: len(powers) // 8 + 1] for digit in digits]
    return Axis(title, low, high, log=True, ticks={value: num(value) for value in values})


def cost_curve(steps: int, first: float, least: float, layers: Sequence[Layer], summary: Markup) -> Plot:
    """J against iteration, on axes that depend on where a run starts and can end, and not on α."""
    high = 10.0 ** (ceil(2 * log10(first or 1)) / 2 + 0.5)
    low = 10.0 ** (floor(2 * log10(max(0.8 * least, 1e-6 * high))) / 2)
    floor_line = line([0, steps], [least, least], "muted", 1, dash="dash", name=say("plots.least_cost"))
    iteration = Axis(say("plots.iteration"), -0.03 * steps, 1.03 * steps)
    return Plot(say("plots.cost_curve"), iteration, log_axis(math("J"), low, high), [floor_line, *layers], summary)
