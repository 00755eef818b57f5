"""A function of the plane as shading and iso-lines, such as a classifier's field and its boundary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import contourpy
import numpy as np

from ... import Array
from ..formulas import num
from ..protocol import Layer, Trace
from ..scene import Window
from ..words import Text, html, say
from .layers import field, line, scale
from .readings import reading, unsquashed

DecisionGrid = Callable[[Array, Array], Array]  # xs and ys to values shaped (len ys, len xs)

SAMPLES = 100


def class_scale(first: Text | str, second: Text | str) -> Text:
    return scale("class0", "class1", say("plots.predicts", name=first), second)


CLASS_SCALE = class_scale("y = 0", "y = 1")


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
        *,
        name: Text | str = "",
        read: Callable[[Array], Array] = np.asarray,
        ends: tuple[Text | str, Text | str] | None = None,
    ) -> Layer:
        """`squash` takes the values to −1 for full `low`, 0 for clear and 1 for full `high`.

        The tip shows `read` of the value under the pointer, as `name`. Both functions must rise.
        `ends` are for the legend's scale: by default the classes, or else the values that the colours stand for.
        """
        name, shades = name or say("plots.value"), read(unsquashed(squash, self.values))
        if ends is None and low != "class0":
            least, most = np.clip(read(np.array([self.values.min(), self.values.max()])), shades[1], shades[-2])
            ends = num(least, 2) if squash(self.values.min()) < 0 else "", html("{} = {}", name, num(most, 2))
        layer = field(squash(self.values), self.window, low, high, strength, ends=ends)
        layer["scale"] = layer["scale"] or CLASS_SCALE
        if self.values.any():
            layer["reading"] = reading(name, read(self.values), self.window)
            layer["reading"]["shades"] = [float(f"{shade:.4g}") for shade in shades.tolist()]
        return layer

    def iso_lines(
        self,
        levels: Sequence[float],
        colour: str,
        width: float = 1.5,
        *,
        dash: str = "solid",
        opacity: float = 1,
        name: Text | str = "",
        heights: bool = False,
        reads: Text | str = "",
    ) -> Trace:
        """One layer for all the levels. `heights` writes each on its line, so choose round ones.

        With `reads`, the tip shows the value under the pointer by that name.
        """
        strokes, written = [np.empty((0, 2))], []
        for level in levels:
            (points,) = self._tracer.lines(level)[0]
            if points is not None:
                strokes += [np.asarray(points), np.full((1, 2), np.nan)]
                written += [num(level)] * (1 + int(np.isnan(strokes[-2][:, 0]).sum()))
        x, y = np.concatenate(strokes).T
        layer = line(x, y, colour, width, dash=dash, opacity=opacity, name=name)
        if heights:
            layer["heights"] = written
        if reads:
            layer["reading"] = reading(reads, self.values, self.window, 5)
        return layer

    def boundary(self) -> Layer:
        return self.iso_lines([0], "ink", 2.5, name=say("classifying.boundary"))

    @cached_property
    def _tracer(self) -> contourpy.ContourGenerator:
        rows, columns = self.values.shape
        xs, ys = self.window.xs(columns), self.window.ys(rows)
        return contourpy.contour_generator(xs, ys, self.values, line_type=contourpy.LineType.ChunkCombinedNan)
