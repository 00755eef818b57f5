"""The model of `core.logistic` on polynomial features, with its input checked, in any units."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .. import logistic as taught
from ..errors import InputError
from .checks import Array, examples, finite_array, matrix, number, vector
from .kernel_sums import grid_axes
from .kernels import no_overflow
from .labels import Labels, labels, predicted, signs_of_both_classes
from .logistic_solver import minimise
from .monomials import (
    Exponents,
    monomial_exponents,
    monomials,
    polynomial_features,
    polynomial_grid,
    unscaling_matrix,
)


def sigmoid(z: ArrayLike) -> Array:
    """g(z) = 1 / (1 + e⁻ᶻ)."""
    return taught.sigmoid(finite_array(z, "z"))


def logistic_loss(z: ArrayLike) -> Array:
    """−log g(z): the cost of an example with y = 1. For y = 0, pass −z."""
    return taught.logistic_loss(finite_array(z, "z"))


def logistic_cost(X: ArrayLike, y: ArrayLike, theta: ArrayLike, degree: int = 1, lam: float = 0) -> float:
    with np.errstate(over="ignore", invalid="ignore"):
        return float(no_overflow(np.array(taught.logistic_cost(*_checked(X, y, theta, degree, lam))), "the cost"))


def logistic_gradient(X: ArrayLike, y: ArrayLike, theta: ArrayLike, degree: int = 1, lam: float = 0) -> Array:
    """∂J/∂θⱼ = (1/m) Σ (h − y) fⱼ + (λ/m) θⱼ, without the last term for θ₀."""
    f, y, theta, lam = _checked(X, y, theta, degree, lam)
    with np.errstate(over="ignore", invalid="ignore"):
        no_overflow(f @ theta[1:], "θ·x")
        return no_overflow(taught.logistic_gradient(f, y, theta, lam), "the gradient")


@dataclass(frozen=True, eq=False)
class LogisticFit:
    """θⱼ multiplies the term whose powers are `exponents[j]`, in the data's own units.

    `separable` says that some boundary leaves no point on the wrong side, and that λ is 0 or too weak at the
    data's scale to hold θ back. θ is then where J came within tolerance of its lower limit, the same from
    every start. `converged` is False if J never came so near.
    """

    theta: Array
    cost: float
    exponents: Exponents
    converged: bool
    separable: bool
    # The same polynomial in (x − centre) / spread, which keeps its digits far from the origin.
    _weights: Array = field(repr=False)
    _centre: Array = field(repr=False)
    _spread: Array = field(repr=False)

    def decision(self, X: ArrayLike) -> Array:
        """z = θ·f(x)."""
        scaled = (matrix(X, columns=len(self._centre)) - self._centre) / self._spread
        return monomials(scaled, self.exponents) @ self._weights

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """z, shaped (len ys, len xs)."""
        axes = grid_axes(xs, ys, len(self._centre))
        across, up = ((axis - c) / s for axis, c, s in zip(axes, self._centre, self._spread, strict=True))
        return polynomial_grid(across, up, self.exponents, self._weights)

    def probability(self, X: ArrayLike) -> Array:
        return sigmoid(self.decision(X))

    def predict(self, X: ArrayLike) -> Labels:
        return predicted(self.decision(X))


def fit_logistic(
    X: ArrayLike, y: ArrayLike, degree: int = 1, lam: float = 0, start: LogisticFit | None = None
) -> LogisticFit:
    """Minimise J. `start` is any earlier result; it saves time and does not change the answer."""
    X, y = examples(X, y)
    sign, lam = signs_of_both_classes(y), number(lam, "lam", zero_allowed=True)
    exponents = monomial_exponents(X.shape[1], degree)
    if start is not None and not isinstance(start, LogisticFit):
        raise InputError("wrong_kind", f"start must be an earlier result of fit_logistic, not {type(start).__name__}")

    columns = np.ascontiguousarray(X.T)
    half_low, half_high = columns.min(axis=1) / 2, columns.max(axis=1) / 2
    centre = half_high + half_low
    spread = np.where(half_high > half_low, half_high - half_low, np.maximum(1, abs(centre)))
    features = monomials((columns.T - centre) / spread, exponents)

    guess = None
    if start is not None and lam:
        with suppress(InputError):  # a start with other features, or in other units, is no help
            guess = start.decision(X)
    best = minimise(features, sign, unscaling_matrix(exponents, centre, spread), lam, guess)
    return LogisticFit(best.theta, best.cost, exponents, best.converged, best.separable, best.weights, centre, spread)


def _checked(
    X: ArrayLike, y: ArrayLike, theta: ArrayLike, degree: int, lam: float
) -> tuple[Array, Array, Array, float]:
    X, y = examples(X, y)
    f = polynomial_features(X, degree)
    return f[:, 1:], labels(y), vector(theta, "theta", f.shape[1]), number(lam, "lam", zero_allowed=True)
