"""Turn an earlier solution into a feasible first guess for a problem that has since been edited."""

import numpy as np

from ...svm import best_intercept
from ..checks import Array
from ..kernel_sums import kernel_sum
from .optimality import snapped
from .problem import Problem
from .solver import Indices, Solver
from .subproblem import Mask

# Mending f pays from this many examples, and fits in one short step up to this many edits.
WORTH_MENDING, MAX_MENDED = 300, 100


def first_guess(problem: Problem, earlier: Solver | None) -> Solver:
    zeros = np.zeros(len(problem.y))
    if earlier is None or not _comparable(problem, earlier.problem):
        return Solver(problem, zeros, zeros, zeros)
    old = earlier.problem
    twin = _twins(problem.X, old.X)
    known = (twin >= 0) & (old.y[twin] == problem.y)
    alpha = np.where(known, abs(earlier.beta[twin]), 0)
    largest = alpha.max()
    if problem.C != old.C and largest >= min(old.C, problem.C):  # points at the old bound go to the new one
        alpha = alpha / largest * problem.C
    unmoved = known & (old.X[twin] == problem.X).all(axis=1)
    f, counted = _carried_over(problem, earlier, twin, unmoved) or (zeros, zeros)
    beta = snapped(_balanced(alpha, problem.y), *problem.bounds)
    margins = old.y * (earlier.f + best_intercept(old.y, earlier.f))
    return Solver(problem, beta, f, counted, slack=np.where(known, abs(margins[twin] - 1), 0))


def _carried_over(problem: Problem, earlier: Solver, twin: Indices, kept: Mask) -> tuple[Array, Array] | None:
    """f = Kβ over the points that were kept, and that β, if mending the old f beats making a new one."""
    old, X = earlier.problem, problem.X
    if problem.is_linear or (problem.sigma, problem.C) != (old.sigma, old.C) or len(X) < WORTH_MENDING:
        return None
    # What the old f holds of each old point that the new one must not.
    surplus = earlier.counted * (1 - np.bincount(twin[kept], minlength=len(old.X)))
    gone = surplus.nonzero()[0]
    if len(gone) + np.count_nonzero(~kept) > MAX_MENDED:
        return None
    counted = np.where(kept, earlier.counted[twin], 0)
    f = earlier.f[twin] - kernel_sum(problem.kernel, X, old.X[gone], surplus[gone])
    f[~kept] = kernel_sum(problem.kernel, X[~kept], X, counted)
    return f, counted


def _balanced(alpha: Array, y: Array) -> Array:
    """β with Σβ = 0: the heavier class gives up the excess, smallest α first."""
    excess = alpha @ y
    heavy = (y * excess > 0).nonzero()[0]
    heavy = heavy[alpha[heavy].argsort()]
    lighter = alpha.copy()
    lighter[heavy] = np.minimum(np.maximum(alpha[heavy].cumsum() - abs(excess), 0), alpha[heavy])
    return lighter * y


def _comparable(new: Problem, old: Problem) -> bool:
    """After a large jump, the old solution is a worse start than none."""
    return (
        (new.X.shape[1], new.degree, new.is_linear) == (old.X.shape[1], old.degree, old.is_linear)
        and 1 / 2 <= (new.sigma or 1) / (old.sigma or 1) <= 2
        and 1 / 30 <= new.C / old.C <= 30
        and 1 / 2 <= (new.lengths.max() or 1) / (old.lengths.max() or 1) <= 2
    )


def _twins(X: Array, old_X: Array) -> Indices:
    """For each example its earlier row, or −1. A wrong match costs only time."""
    if len(X) == len(old_X) and 2 * np.count_nonzero(old_X == X) >= X.size:
        return np.arange(len(X))
    mix = np.cos(np.arange(X.shape[1])) / X.shape[1]
    keys, old_keys = (X * mix).sum(axis=1), (old_X * mix).sum(axis=1)
    order = old_keys.argsort()
    nearest = order[np.searchsorted(old_keys[order], keys).clip(max=len(order) - 1)]
    return np.where(old_keys[nearest] == keys, nearest, -1)
