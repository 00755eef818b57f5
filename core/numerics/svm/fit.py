"""Fit a soft-margin SVM: minimise C Σ max(0, 1 − yᵢ z(xᵢ)) + ½‖w‖², with y = ±1."""

import math
from time import perf_counter

import numpy as np
from numpy.typing import ArrayLike

from ...errors import InputError
from ..checks import Array, count, examples, number
from ..kernels import MAX_DEGREE, width
from ..labels import signs_of_both_classes
from .optimality import intercept, is_flat, tolerance
from .problem import Problem
from .result import SvmFit
from .solver import Indices, Solver
from .warm_start import first_guess

MAX_POINTS = 5000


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
    b = intercept(problem.y, f)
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
