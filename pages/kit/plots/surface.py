"""A function of the plane as shading and iso-lines, such as a classifier's field and its boundary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import contourpy
import numpy as np

from ... import Array
from ..scene import Window
from ..stage.protocol import Layer, Trace
from ..words import Text, say
from .layers import field, line

DecisionGrid = Callable[[Array, Array], Array]  # xs and ys to values shaped (len ys, len xs)

SAMPLES = 100


@dataclass(frozen=True, eq=False)
class Surface:
    """Values on an even grid that reaches the window's edges."""

    values: Array
    window: Window

    @classmethod
    def of(cls, decision_grid: DecisionGrid, window: Window, samples: int = SAMPLES) -> Self:
        return cls(decision_grid(window.xs(samples), window.ys(samples)), window)

    @classmethod
    def blank(cls, window: Window) -> Self:
        """Draws nothing, but keeps the layers in place while there is no model."""
        return cls(np.zeros((2, 2)), window)

    def shading(
        self,
        squash: Callable[[Array], Array] = np.tanh,
        low: str = "class0",
        high: str = "class1",
        strength: float = 0.34,
    ) -> Layer:
        """`squash` takes the values to −1 for full `low`, 0 for clear and 1 for full `high`."""
        return field(squash(self.values), self.window, low, high, strength)

    def iso_lines(
        self,
        levels: Sequence[float],
        colour: str,
        width: float = 1.5,
        *,
        dash: str = "solid",
        opacity: float = 1,
        name: Text | str = "",
    ) -> Trace:
        """One layer for all the levels."""
        strokes = [np.empty((0, 2))]
        for level in levels:
            (points,) = self._tracer.lines(level)[0]
            if points is not None:
                strokes += [np.asarray(points), np.full((1, 2), np.nan)]
        x, y = np.concatenate(strokes).T
        return line(x, y, colour, width, dash=dash, opacity=opacity, name=name)

    def boundary(self) -> Layer:
        return self.iso_lines([0], "ink", 2.5, name=say("classifying.boundary"))

    @cached_property
    def _tracer(self) -> contourpy.ContourGenerator:
        rows, columns = self.values.shape
        xs, ys = self.window.xs(columns), self.window.ys(rows)
        return contourpy.contour_generator(xs, ys, self.values, line_type=contourpy.LineType.ChunkCombinedNan)
