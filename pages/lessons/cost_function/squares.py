"""Residuals as squares, in a plot of fixed shape so that they look square in any units."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ... import core
from ...kit.picture import named
from ...kit.plots import Layer, Plot, area, line, segments
from ...kit.scene import Scene, Window
from ...kit.words import say

_WIDTH_OVER_HEIGHT = 1.35
_MOST_SQUARES = 100


def _ratio(window: Window) -> float:
    return window.width / window.height / _WIDTH_OVER_HEIGHT


def in_fixed_shape(plot: Plot, window: Window) -> Plot:
    return replace(plot, y=replace(plot.y, ratio=_ratio(window)), equal=True)


def residual_squares(scene: Scene, theta: ArrayLike) -> list[Layer]:
    """Each on the side of its residual that is clear of the line; for a sample where there are very many."""
    window, rows = scene.window, scene.data.drawn_training
    x, y, _ = rows[:: len(rows) // _MOST_SQUARES + 1].T
    # Browsers misdraw far coordinates, and a square this tall already reaches across the plot.
    h = np.clip(core.hypothesis(x, theta), y - 2 * window.height, y + 2 * window.height)
    far = x + (h - y) * np.copysign(_ratio(window), np.asarray(theta)[1])
    outlines = segments(x, y, x, h, far, h, far, y, x, y)
    inside = area(*outlines, "cost", 0.16, name=say("cost_function.square"))
    return named("squares", inside, line(*outlines, "cost", 1, opacity=0.55))
