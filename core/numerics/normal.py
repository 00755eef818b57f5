"""The normal equation, θ = (XᵀX + λL)⁻¹Xᵀy, solved without forming XᵀX, which would halve the digits."""

import decimal
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..cost_function import hypothesis
from . import checks
from .bowl import Bowl, bowl, regularised
from .checks import Array
from .floats import ROUNDING, finite, refuses_overflow, zero_below

# Refinement works in Python's decimals, which are too slow for a frame on larger tables.
MAX_REFINED_CELLS = 1_000


@dataclass(frozen=True)
class Redundancy:
    """X[:, column] = offset + X[:, depends_on] · weights. A constant column depends on none."""

    column: int
    depends_on: tuple[int, ...]
    weights: tuple[float, ...]
    offset: float


@dataclass(frozen=True, eq=False)
class LinearFit:
    theta: Array
    cost: float
    """J at θ, penalty included."""
    rank: int
    """Of X with its column of ones, whatever λ is: XᵀX is singular when this is below n + 1."""
    redundant: tuple[Redundancy, ...]
    mu: Array
    y_mean: float

    @property
    def constant(self) -> tuple[int, ...]:
        return tuple(repeat.column for repeat in self.redundant if not repeat.depends_on)

    @refuses_overflow
    def predict(self, X: ArrayLike) -> Array:
        """θᵀx, measured from the mean example so that a huge θ₀ has nothing to cancel."""
        return self.y_mean + (checks.matrix(X, columns=len(self.mu)) - self.mu) @ self.theta[1:]


@refuses_overflow
def normal_equation(X: ArrayLike, y: ArrayLike, lam: float = 0) -> LinearFit:
    """λ penalises the raw θ₁…θₙ. Where XᵀX is singular and λ = 0, θ is the pseudo-inverse's answer."""
    X, y = checks.examples(X, y)
    plain = bowl(X, y)
    J, redundant = regularised(plain, lam, len(y)), tuple(map(_redundancy, plain.null.T))
    refinable = J is plain and not redundant and X.size <= MAX_REFINED_CELLS
    theta = _refined(X, y, J) if refinable else J.theta
    return LinearFit(theta, J.least, plain.rank, redundant, J.A[0, 1:], float(J.b[0]))


@refuses_overflow
def normal_matrices(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """XᵀX and Xᵀy, with the column of ones. They are for showing: solving with them would halve the digits."""
    X, y = checks.examples(X, y)
    sums = X.sum(axis=0)
    return np.block([[len(y), sums], [sums[:, None], X.T @ X]]), np.append(y.sum(), y @ X)


def inverse_gram(J: Bowl, m: int) -> Array:
    """(XᵀX + λL)⁻¹ for the bowl of m examples, or the pseudo-inverse if it is a trough."""
    # A has only the rows that curve J, so no singular value needs cutting off.
    half = np.linalg.inv(J.A) if J.rank == len(J.theta) else np.linalg.pinv(J.A, rcond=0)
    with np.errstate(over="ignore", invalid="ignore"):
        return half @ half.T / m


def _redundancy(direction: Array) -> Redundancy:
    column = int(np.flatnonzero(direction)[-1]) - 1
    recipe = direction / -direction[column + 1]
    earlier = np.flatnonzero(recipe[1 : column + 1])
    weights = tuple(recipe[earlier + 1].tolist())
    return Redundancy(column, tuple(earlier.tolist()), weights, float(recipe[0]) + 0.0)


def _refined(X: Array, y: Array, J: Bowl) -> Array:
    """One Newton step on a gradient worked to 60 digits: it restores those that large residuals cost."""
    exact = np.vectorize(decimal.Decimal, otypes=[object])
    with decimal.localcontext(decimal.Context(prec=60)):
        features = exact(X)
        errors = hypothesis(features, exact(J.theta)) - exact(y)
        mean_error = errors.mean()
        slope = ((errors - mean_error) @ features / len(y)).astype(float)
    R = J.A[1:, 1:]
    step = finite(np.linalg.solve(R, np.linalg.solve(R.T, slope)))
    intercept = zero_below(J.theta[0] - float(mean_error) + J.A[0, 1:] @ step, 4 * ROUNDING * abs(float(mean_error)))
    return np.append(intercept, J.theta[1:] - step)
