"""A fitted polynomial, held in the centred form that keeps its digits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .floats import refuses_overflow
from .powers import expansion


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    """h(x) = Σ coefficients[k]·uᵏ with u = (x − centre) / half_width, which is within ±1 on the data."""

    centre: float
    half_width: float
    coefficients: Array
    rank: int
    """How many of the powers 1…xᵈ the data determine, whatever λ is."""
    cost: float
    """Training J without the penalty."""

    @property
    @refuses_overflow
    def theta(self) -> Array:
        """The coefficients of 1, x, x², …. Far from x = 0 their terms cancel: show the centred form there."""
        degree = len(self.coefficients) - 1
        shifted = expansion(-self.centre / self.half_width, 1.0, degree) @ self.coefficients
        return shifted * self.half_width ** -np.arange(degree + 1.0)

    @refuses_overflow
    def predict(self, x: ArrayLike) -> Array:
        u = (checks.vector(x, "x") - self.centre) / self.half_width
        h = np.zeros_like(u)
        for coefficient in self.coefficients[::-1]:
            h *= u
            h += coefficient
        return h
