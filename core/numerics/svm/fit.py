"""The SVM of `core.svm`, with its input checked: z(x) = b + Σ αᵢyᵢ K(x, xᵢ), with y = ±1; predict 1 where z ≥ 0."""

import math
from dataclasses import dataclass, field
from time import perf_counter

import numpy as np
from numpy.typing import ArrayLike

from ... import svm as taught
from ...errors import InputError
from ..checks import Array, count, examples, finite_array, matrix, number
from ..kernel_sums import gaussian_grid, grid_axes, kernel_sum
from ..kernels import MAX_DEGREE, width
from ..labels import Labels, predicted, signs_of_both_classes
from ..monomials import kernel_expansion, monomial_exponents, polynomial_grid
from .optimality import is_flat, tolerance
from .problem import Problem
from .solver import Indices, Solver
from .warm_start import first_guess

MAX_POINTS = 5000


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


def hinge_loss(z: ArrayLike) -> Array:
    """max(0, 1 − z): the SVM's cost₁(z). For cost₀, pass −z."""
    return taught.hinge_loss(finite_array(z, "z"))


def fit_svm(
    X: ArrayLike,
    y: ArrayLike,
    C: float,
    sigma: float | None = None,
    start: SvmFit | None = None,
    degree: int | None = None,
    seconds: float | None = None,
) -> SvmFit:
    """The kernel is Gaussian if σ is given, (x·l + 1)^degree if a degree is, and otherwise linear.

    `start` is any earlier result; it saves time and does not change the answer. When `seconds` run out, the
    result has `converged` False, and passing it as `start` resumes the work. With no time limit the fit
    converges or raises NumericalError.
    """
    deadline = perf_counter() + (math.inf if seconds is None else number(seconds, "seconds", zero_allowed=True))
    problem = _problem(X, y, C, sigma, degree)
    if start is not None and not isinstance(start, SvmFit):
        raise InputError("wrong_kind", f"start must be an earlier result of fit_svm, not {type(start).__name__}")

    if start is not None and problem.same_as(start.solver.problem):
        solver, progress = start.solver.paused(), start.progress
    else:
        solver, progress = first_guess(problem, start.solver if start else None), 0.0
    while not solver.converged:
        solver.advance()
        if perf_counter() >= deadline:
            break
    return _result(solver.paused(), progress)


def _problem(X: ArrayLike, y: ArrayLike, C: float, sigma: float | None, degree: int | None) -> Problem:
    X, y = examples(X, y)
    if len(X) > MAX_POINTS:
        raise InputError("too_many", f"the SVM takes at most {MAX_POINTS:,} points, not {len(X):,}")
    if X.shape[1] == 0:
        raise InputError("empty", "X has no columns: at least one feature is needed")
    if sigma is not None and degree is not None:
        raise InputError("wrong_kind", "give sigma for a Gaussian kernel or degree for a polynomial one, not both")
    C = number(C, "C")
    if not 1e-12 <= C <= 1e12:
        raise InputError("out_of_range", f"C must be from 1e-12 to 1e12, not {C:g}")
    return Problem(
        X.copy(order="F"),  # the caller may go on to move a point in place
        signs_of_both_classes(y),
        C,
        None if sigma is None else width(sigma),
        None if degree is None else count(degree, "degree", 1, MAX_DEGREE),
    )


def _result(solver: Solver, earlier_progress: float) -> SvmFit:
    problem, beta = solver.problem, solver.beta
    flat = solver.converged and is_flat(beta, solver.f, problem.lengths)
    f = np.zeros(len(beta)) if flat else solver.f
    b = taught.best_intercept(problem.y, f)
    margins = problem.y * (f + b)
    slack = max(1e-5, 2 * tolerance(beta, problem.lengths))
    alpha = _shared_evenly(abs(beta), problem, (abs(margins - 1) <= slack).nonzero()[0])
    w = None
    if problem.is_linear:
        w = np.zeros(problem.X.shape[1]) if flat else beta @ (problem.X - problem.centre)
        b -= float(w @ problem.centre)
    return SvmFit(
        alpha=alpha,
        b=b,
        w=w,
        flat=flat,
        support=alpha.nonzero()[0],
        margins=margins,
        violators=(margins < 1 - slack).nonzero()[0],
        gap=solver.gap,
        converged=solver.converged,
        progress=1.0 if solver.converged else _progress(solver.gap, earlier_progress),
        solver=solver,
    )


def _shared_evenly(alpha: Array, problem: Problem, on_margin: Indices) -> Array:
    """Copies of one example on the margin may split their α in any way. An even split hides the path."""
    if len(set(problem.X[on_margin, 0].tolist())) == len(on_margin):
        return alpha
    rows = np.column_stack([problem.X[on_margin], problem.y[on_margin]])
    _, group, copies = np.unique(rows, axis=0, return_inverse=True, return_counts=True)
    shared = alpha.copy()
    shared[on_margin] = np.minimum(np.bincount(group, alpha[on_margin]) / copies, problem.C)[group]
    return shared


def _progress(gap: float, earlier: float) -> float:
    """An estimate from the digits of the gap gained so far. It never stands still and never reaches 1."""
    by_gap = 0.95 * math.sqrt(min(1, -math.log10(max(gap, 1e-12)) / 7))
    return max(by_gap, earlier + (0.999 - earlier) / 1000)
