"""The rectangle that a plot shows."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ... import Array


def round_range(values: ArrayLike, margin: float = 0.08) -> tuple[float, float]:
    """A range around `values` on round numbers, so that small edits leave an axis where it is."""
    array = np.asarray(values, dtype=float)
    array = array[np.isfinite(array)]
    if array.size == 0:
        return 0.0, 10.0
    low, high = float(array.min()), float(array.max())
    span = high - low
    if span <= max(1e-12 * abs(high), 1e-100):
        span, margin = max(abs(high), 1.0), 0.5
    unit = 10.0 ** math.floor(math.log10(span)) / 2
    if span < 5 * unit:
        unit /= 2.5
    return math.floor((low - margin * span) / unit) * unit, math.ceil((high + margin * span) / unit) * unit


class Window(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, x: ArrayLike, y: ArrayLike, margin: float = 0.08) -> Self:
        return cls(*round_range(x, margin), *round_range(y, margin))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def holds(self, x: Array, y: Array) -> bool:
        return bool(((x >= self.left) & (x <= self.right) & (y >= self.bottom) & (y <= self.top)).all())

    def holding(self, x: float, y: float) -> Self:
        """This window, widened if the place is outside it."""
        if self.left <= x <= self.right and self.bottom <= y <= self.top:
            return self
        return self.around([*self[:2], x], [*self[2:], y], margin=0.03)

    def xs(self, count: int) -> Array:
        return np.linspace(self.left, self.right, count)

    def ys(self, count: int) -> Array:
        return np.linspace(self.bottom, self.top, count)
