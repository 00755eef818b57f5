"""Polynomial regression and its validation curves, all from one factorisation of the data."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .family import Errors, Family, factor_cost, lambdas, with_intercept
from .floats import ROUNDING, refuses_overflow
from .least_squares import ridge
from .powers import expansion, resolved_inverse, z_scores

MAX_DEGREE = 30
# Per example. A smaller λ would be lost in the rounding of the z-scores that it has to hold apart.
LEAST_LAMBDA = 1e-24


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
        return np.asarray(np.polyval(self.coefficients[::-1], u), dtype=float)


class PolynomialFamily(Family):
    """Every polynomial fit to one data set. Once it is built, no method's time depends on m."""

    @refuses_overflow
    def __init__(
        self, x: ArrayLike, y: ArrayLike, x_held: ArrayLike = (), y_held: ArrayLike = (), max_degree: int = 15
    ) -> None:
        self.max_degree = checks.count(max_degree, "max_degree", 0, MAX_DEGREE)
        super().__init__(x, y, x_held, y_held)

    @refuses_overflow
    def fit(self, degree: int, lam: float = 0) -> PolynomialFit:
        """See `fit_polynomial`."""
        R, degree, lam = self._whole, self._degree(degree), checks.number(lam, "lam", zero_allowed=True)
        coefficients = self._fits(R, degree, lam, self.m)
        cost = float(factor_cost(R, coefficients, self.m))
        coefficients[0] += self._y_mean
        rank = int(resolved_inverse(R, degree, len(self._first_seen))[1].sum())
        return PolynomialFit(self._centre, self._half_width, coefficients, rank, cost)

    @refuses_overflow
    def errors_by_degree(self, lam: float = 0) -> Errors:
        """For degrees 1…max_degree."""
        degrees, lam = np.arange(1.0, self.max_degree + 1), checks.number(lam, "lam", zero_allowed=True)
        return self._errors(degrees, self._whole, self._fits(self._whole, degrees, lam, self.m), self.m)

    @refuses_overflow
    def errors_by_lambda(self, degree: int, lams: ArrayLike) -> Errors:
        lams = lambdas(lams)
        return self._errors(lams, self._whole, self._fits(self._whole, self._degree(degree), lams, self.m), self.m)

    @refuses_overflow
    def learning_curve(self, degree: int, lam: float, sizes: ArrayLike) -> Errors:
        """Trains on the first `size` examples, so shuffle sorted data. The z-scores are the whole set's."""
        sizes, lam = checks.vector(sizes, "sizes"), checks.number(lam, "lam", zero_allowed=True)
        R = self._first(sizes)
        return self._errors(sizes, R, self._fits(R, self._degree(degree), lam, sizes), sizes)

    def _choose_units(self, x: Array) -> None:
        varies = np.ptp(x) > ROUNDING * abs(x[0])
        values, self._first_seen = np.unique(x if varies else x[:1], return_index=True)
        self._first_seen.sort()
        # The median, not the middle of the range: one outlier must not squeeze the rest against u = −1.
        self._centre = float(values[len(values) // 2])
        self._half_width = float(max(values[-1] - self._centre, self._centre - values[0])) or 1.0

    def _features(self, x: Array) -> Array:
        u = (x - self._centre) / self._half_width if len(self._first_seen) > 1 else np.zeros_like(x)
        powers = np.ones((self.max_degree + 1, len(x)))
        for k in range(self.max_degree):
            np.multiply(powers[k], u, out=powers[k + 1])
        return powers[1:].T

    @cached_property
    def _z_scores(self) -> Array:
        return z_scores(self._whole, self.m, self._centre, self._half_width)

    def _degree(self, degree: int) -> int:
        return checks.count(degree, "degree", 0, self.max_degree)

    def _fits(self, R: Array, degree: Array | int, lam: Array | float, m: Array | int) -> Array:
        """The coefficients of 1…uᵈ, for one of each or a stack of R and m, of degrees, or of λ."""
        d = int(np.max(degree, initial=0))
        wanted = np.arange(d + 1) <= np.expand_dims(degree, -1)
        inverse, determined = resolved_inverse(R, d, distinct=np.searchsorted(self._first_seen, m))
        plain = (inverse @ (R[..., : d + 1, -1] * (wanted & determined))[..., None])[..., 0]
        if not np.any(lam):
            return np.broadcast_to(plain, np.shape(lam) + plain.shape).copy()
        scores, least = self._z_scores[:d, :d] * wanted[..., None, 1:], LEAST_LAMBDA * m
        weights, _ = ridge(R[..., 1 : d + 1, 1 : d + 1] @ scores, R[..., 1 : d + 1, -1], np.maximum(lam, least))
        penalised = with_intercept(R, (scores @ weights[..., None])[..., 0])
        return np.where(np.expand_dims(lam, -1) > 0, penalised, plain)


def fit_polynomial(x: ArrayLike, y: ArrayLike, degree: int, lam: float = 0) -> PolynomialFit:
    """Least squares in 1, x, …, xᵈ, with λ on the coefficients of the z-scored powers, as in exercise 5.

    Rescaling x never changes the curve. Shifting x does when λ > 0 and degree > 1, because the powers of
    x + c are other features. With λ = 0 and too few distinct x, the curve is the interpolant of least degree.
    """
    degree = checks.count(degree, "degree", 0, MAX_DEGREE)
    return PolynomialFamily(x, y, max_degree=degree).fit(degree, lam)
