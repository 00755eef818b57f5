"""Plots of a linear model's cost: its contours over two parameters."""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10

import numpy as np
from numpy.typing import ArrayLike

from ... import Array, core
from ..formulas import num
from ..plots import Layer, Trace, dots_at, line, preview, reading
from ..scene import HELD_OUT, TRAINING, Dataset, Window
from ..words import math, say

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
    """The level lines of a two-parameter bowl, with their heights and J under the pointer; and its minimum."""
    J = bowl.surface(window.xs(3), window.ys(3))
    levels, texts = _round_levels(bowl.least, float(J.max()))
    x, y = bowl.contours(levels, window)
    firsts = np.flatnonzero(np.isfinite(x) & np.isnan(np.roll(x, 1)))
    costs = bowl.cost(np.column_stack([x[firsts], y[firsts]])) if len(firsts) else np.empty(0)
    lines = line(x, y, "cost", 1, opacity=0.5)
    lines["heights"] = [texts[index] for index in np.abs(costs[:, None] - levels).argmin(axis=1)]
    lines["reading"] = reading(math("J"), J, window, digits=14)
    return [lines, dots_at(bowl.theta, "cost", 13, "star", say("plots.minimum"))]


def _round_levels(least: float, most: float) -> tuple[Array, list[str]]:
    """Heights that are exactly what their labels say, with two digits of their rise above the least."""
    levels, texts = [], []
    for rise in ((most - least) * _LEVELS).tolist():
        digits = min(2 + floor(log10(1 + least / rise) + 0.3), 15) if rise > 0 else 15
        levels.append(float(f"{least + rise:.{digits}g}"))
        texts.append(num(levels[-1], max(digits, 4)))
    return np.array(levels), texts


def line_preview(data_window: Window, window: Window, to_raw: Callable[[Array], Array] = np.asarray) -> Layer:
    """For a plot over (θ₀, θ₁) in `window`: pointing at a θ draws its line among the data."""
    ends = data_window.xs(2)
    return preview("data", ends, lambda theta: core.hypothesis(ends, to_raw(theta)), window)


def level_through(bowl: core.Bowl, theta: Array, window: Window) -> Trace:
    return line(*bowl.contours([bowl.cost(theta)], window), "cost", 2)


def step_stops(last: int) -> Array:
    """Every early step, then ever fewer, so that a long run plays in seconds and draws in a moment."""
    every = 120
    later: ArrayLike = (
        np.geomspace(every, last, min(ceil(40 * np.log(last / every)), 200) + 1).round() if last > every else []
    )
    return np.unique(np.concatenate([np.arange(min(last, every) + 1.0), later]))
