"""Plots of a linear model's cost: its contours over two parameters."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from ... import Array, core
from ..plots import Trace, dots_at, line
from ..scene import HELD_OUT, TRAINING, Dataset, Window
from ..words import say

DIVERGED_STEPS_DRAWN = 7  # the rest would only hatch the plot
_LEVELS = 0.38 ** np.arange(9)  # shares of the height above the least J


def bowl_of(data: Dataset, role: int = TRAINING) -> core.Bowl:
    """For `data.once`."""
    return core.bowl(*data.examples(role))


def held_out_costs(data: Dataset, theta: Array) -> dict[str, float]:
    """Facts for a picture: J of this θ on the validation and the test rows, where there are any."""
    return {
        f"J_{name}": float(data.once(bowl_of, role).cost(theta)) for name, role in HELD_OUT.items() if data.counts[role]
    }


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


def contours(bowl: core.Bowl, window: Window) -> list[Trace]:
    """The level lines of a two-parameter bowl, and its minimum."""
    corners = [(x, y) for x in window[:2] for y in window[2:]]
    levels = bowl.least + (bowl.cost(corners).max() - bowl.least) * _LEVELS
    return [
        line(*bowl.contours(levels, window), "cost", 1, opacity=0.5),
        dots_at(bowl.theta, "cost", 13, "star", say("plots.minimum")),
    ]


def level_through(bowl: core.Bowl, theta: Array, window: Window) -> Trace:
    return line(*bowl.contours([bowl.cost(theta)], window), "cost", 2)


def step_stops(last: int) -> Array:
    """Every early step, then ever fewer, so that a long run plays in seconds and draws in a moment."""
    every = 120
    later: ArrayLike = (
        np.geomspace(every, last, min(ceil(40 * np.log(last / every)), 200) + 1).round() if last > every else []
    )
    return np.unique(np.concatenate([np.arange(min(last, every) + 1.0), later]))
