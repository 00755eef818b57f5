"""A fitted SVM: z(x) = b + Σ αᵢyᵢ K(x, xᵢ), with y = ±1; predict 1 where z ≥ 0."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, matrix
from ..kernels import gaussian_grid, grid_axes, kernel_sum
from ..labels import Labels, predicted
from ..monomials import kernel_expansion, monomial_exponents, polynomial_grid
from .solver import Indices, Solver


@dataclass(frozen=True, eq=False)
class SvmFit:
    """While `converged` is False, only `progress` has a meaning: pass the result as `start` to go on.

    z is unique. α, and so `support`, is not when more points lie on the margin than it takes to fix it;
    `margins` ≤ 1 marks every point that could be a support vector.
    """

    alpha: Array  # (m,), from 0 to C
    b: float
    w: Array | None  # z = b + w·x for the linear kernel
    flat: bool  # the best w is 0, so z = b everywhere and there is no margin
    support: Indices  # the examples with α > 0, ascending
    margins: Array  # (m,): y z(x)
    violators: Indices  # the examples inside the margin or beyond it
    gap: float  # relative duality gap
    converged: bool
    progress: float
    solver: Solver = field(repr=False)

    def decision(self, X: ArrayLike) -> Array:
        problem = self.solver.problem
        X = matrix(X, columns=problem.X.shape[1])
        if self.w is not None:
            return self.b + X @ self.w
        return self.b + kernel_sum(problem.kernel, X, *self._support_vectors())

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """z, shaped (len ys, len xs)."""
        problem = self.solver.problem
        if problem.sigma is not None:
            return self.b + gaussian_grid(xs, ys, *self._support_vectors(), problem.sigma)
        across, up = grid_axes(xs, ys, problem.X.shape[1])
        if self.w is not None:
            return np.add.outer(self.b + self.w[1] * up, self.w[0] * across)
        exponents = monomial_exponents(2, problem.degree or 1)
        weights = kernel_expansion(*self._support_vectors(), exponents)
        return self.b + polynomial_grid(across, up, exponents, weights)

    def predict(self, X: ArrayLike) -> Labels:
        return predicted(self.decision(X))

    def _support_vectors(self) -> tuple[Array, Array]:
        problem = self.solver.problem
        weights = (self.alpha * problem.y)[self.support]
        return problem.X[self.support], 0 * weights if self.flat else weights
