"""Polynomial regression and its validation curves, all from one factorisation of the data."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array
from .curve import PolynomialFit
from .floats import refuses_overflow
from .powers import plain_fits, resolved_inverse, ridge_fits, squared_errors, z_scores
from .prefixes import Prefixes
from .scaling import ROUNDING

MAX_DEGREE = 30


@dataclass(frozen=True, eq=False)
class Errors:
    """J without the penalty at each degree, λ or training size in `at`."""

    at: Array
    training: Array
    held_out: Array | None
    """None when no example is held out."""


class PolynomialFamily:
    """Every polynomial fit to one data set. Once it is built, no method's time depends on m."""

    @refuses_overflow
    def __init__(
        self, x: ArrayLike, y: ArrayLike, x_held: ArrayLike = (), y_held: ArrayLike = (), max_degree: int = 15
    ) -> None:
        x, x_held = checks.vector(x, "x"), checks.vector(x_held, "x_held")
        y, y_held = checks.vector(y, "y", len(x)), checks.vector(y_held, "y_held", len(x_held))
        if len(x) == 0:
            raise InputError("empty", "x is empty: at least one example is needed")
        self.m, self.m_held = len(x), len(x_held)
        self.max_degree = checks.count(max_degree, "max_degree", 0, MAX_DEGREE)

        if np.ptp(x) <= ROUNDING * abs(x[0]):
            x = np.full_like(x, x[0])
        values, self._first_seen = np.unique(x, return_index=True)
        self._first_seen.sort()
        # The median, not the middle of the range: one outlier must not squeeze the rest against u = −1.
        self._centre = float(values[len(values) // 2])
        self._half_width = float(max(values[-1] - self._centre, self._centre - values[0])) or 1.0
        self._y_mean = y.mean()
        self._training = self._factorise(x, y)
        self._held_out = self._factorise(x_held, y_held) if self.m_held else None

    @refuses_overflow
    def fit(self, degree: int, lam: float = 0) -> PolynomialFit:
        """See `fit_polynomial`."""
        R, degree = self._training.whole, self._degree(degree)
        coefficients = self._fits(R, degree, lam, self.m)[:, -1].copy()
        cost = float(squared_errors(R, coefficients)) / (2 * self.m)
        coefficients[0] += self._y_mean
        rank = int(resolved_inverse(R, degree, len(self._first_seen))[1].sum())
        return PolynomialFit(self._centre, self._half_width, coefficients, rank, cost)

    @refuses_overflow
    def errors_by_degree(self, lam: float = 0) -> Errors:
        """For degrees 1…max_degree."""
        R = self._training.whole
        fits = self._fits(R, self.max_degree, lam, self.m)
        return self._errors(np.arange(1.0, self.max_degree + 1), R, fits.T[1:], self.m)

    @refuses_overflow
    def errors_by_lambda(self, degree: int, lams: ArrayLike) -> Errors:
        R, degree, lams = self._training.whole, self._degree(degree), checks.vector(lams, "lams")
        if np.any(lams < 0):
            raise InputError("out_of_range", f"lams must be at least 0, not {lams.min()}")
        fits = ridge_fits(R, degree, self._z_scores, lams)[..., -1]
        if np.any(lams == 0):
            fits[lams == 0] = self._fits(R, degree, 0, self.m)[:, -1]
        return self._errors(lams, R, fits, self.m)

    @refuses_overflow
    def learning_curve(self, degree: int, lam: float, sizes: ArrayLike) -> Errors:
        """Trains on the first `size` examples, so shuffle sorted data. The z-scores are the whole set's."""
        sizes = checks.vector(sizes, "sizes")
        if np.any((sizes < 1) | (sizes > self.m) | (sizes != np.floor(sizes))):
            raise InputError("out_of_range", f"sizes must be whole numbers from 1 to {self.m:,}")
        R = self._training.factors(sizes.astype(np.intp))
        return self._errors(sizes, R, self._fits(R, self._degree(degree), lam, sizes)[..., -1], sizes)

    @cached_property
    def _z_scores(self) -> Array:
        return z_scores(self._training.whole, self.m, self._centre, self._half_width)

    def _factorise(self, x: Array, y: Array) -> Prefixes:
        return Prefixes((x - self._centre) / self._half_width, y - self._y_mean, self.max_degree)

    def _degree(self, degree: int) -> int:
        return checks.count(degree, "degree", 0, self.max_degree)

    def _fits(self, R: Array, degree: int, lam: float, m: Array | int) -> Array:
        lam = checks.number(lam, "lam", zero_allowed=True)
        if lam > 0:
            return ridge_fits(R, degree, self._z_scores, lam)
        return plain_fits(R, degree, distinct=np.searchsorted(self._first_seen, m))

    def _errors(self, at: Array, R: Array, fits: Array, m: Array | int) -> Errors:
        training = squared_errors(R, fits) / (2 * m)
        if self._held_out is None:
            return Errors(at, training, None)
        return Errors(at, training, squared_errors(self._held_out.whole, fits) / (2 * self.m_held))


def fit_polynomial(x: ArrayLike, y: ArrayLike, degree: int, lam: float = 0) -> PolynomialFit:
    """Least squares in 1, x, …, xᵈ, with λ on the coefficients of the z-scored powers, as in exercise 5.

    Rescaling x never changes the curve. Shifting x does when λ > 0 and degree > 1, because the powers of
    x + c are other features. With λ = 0 and too few distinct x, the curve is the interpolant of least degree.
    """
    degree = checks.count(degree, "degree", 0, MAX_DEGREE)
    return PolynomialFamily(x, y, max_degree=degree).fit(degree, lam)
