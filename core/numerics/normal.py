"""The normal equation, θ = (XᵀX + λL)⁻¹Xᵀy, solved without forming XᵀX, which would halve the digits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .floats import exact_product, precise_sum, refuses_overflow
from .least_squares import Reduced, reduce

# Refinement makes some forty passes over X, too slow for a frame on larger tables.
MAX_REFINED_CELLS = 20_000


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
    constant: tuple[int, ...]
    mu: Array
    y_mean: float

    @refuses_overflow
    def predict(self, X: ArrayLike) -> Array:
        """θᵀx, measured from the mean example so that a huge θ₀ has nothing to cancel."""
        return self.y_mean + (checks.matrix(X, columns=len(self.mu)) - self.mu) @ self.theta[1:]


@refuses_overflow
def normal_equation(X: ArrayLike, y: ArrayLike, lam: float = 0) -> LinearFit:
    """λ penalises the raw θ₁…θₙ. Where XᵀX is singular and λ = 0, θ is the pseudo-inverse's answer."""
    X, y = checks.examples(X, y)
    lam = checks.number(lam, "lam", zero_allowed=True)
    problem = reduce(X, y, lam)
    redundant = tuple(map(_redundancy, problem.columns.redundant, problem.null.T))
    refinable = lam == 0 and not redundant and X.size <= MAX_REFINED_CELLS
    theta = _refined(X, y, problem) if refinable else problem.theta
    rank = len(problem.columns.kept) + 1
    return LinearFit(theta, problem.least, rank, redundant, problem.constant, problem.mu, problem.y_mean)


def _redundancy(column: int, direction: Array) -> Redundancy:
    recipe = direction / -direction[column + 1]
    earlier = np.flatnonzero(recipe[1 : column + 1])
    weights = tuple(recipe[earlier + 1].tolist())
    return Redundancy(column, tuple(earlier.tolist()), weights, float(recipe[0]) + 0.0)


def _refined(X: Array, y: Array, problem: Reduced) -> Array:
    """One Newton step on a gradient of doubled precision: it restores the digits large residuals cost."""
    m, theta, mu, W = len(y), problem.theta, problem.mu, problem.columns.W
    design = np.vstack([np.ones(m), X.T])
    errors, errors_lost = precise_sum(*exact_product(design, theta[:, None]), -y[None])
    centred, centred_lost = precise_sum(design[None], np.broadcast_to(np.append(0, -mu)[:, None], (1, *design.shape)))
    products, products_lost = exact_product(centred, errors)
    small_terms = products_lost + centred * errors_lost + centred_lost * errors
    slope = precise_sum(products.T, small_terms.T)[0] / m
    # μ is rounded, so the centred columns keep a trace of the column of ones.
    step = W @ ((slope[1:] - slope[0] * centred[1:].mean(axis=1)) @ W)
    return theta - np.append(slope[0] - mu @ step, step)
