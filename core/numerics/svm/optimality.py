"""How far β = αy is from the optimum. Throughout, f = Kβ is the decision value without b."""

import numpy as np

from ...errors import NumericalError
from ...svm import hinge_loss
from ..checks import Array
from .problem import TOLERANCE, Problem

# β this close to a bound, as a share of the largest β, is on it.
ROUNDING = 1e-12


def hidden_by_rounding() -> NumericalError:
    return NumericalError("rounding", "rounding hides the SVM's optimum: scale the features, or lower C or the degree")


def is_flat(beta: Array, f: Array, lengths: Array) -> bool:
    """Whether w = 0: the terms of f cancel at every example, and only the solver's tolerance is left."""
    uncancelled = float(abs(beta) @ lengths * lengths.max())
    return bool(np.ptp(f) <= min(4 * tolerance(beta, lengths), 1e-8 * uncancelled))


def pulls(residual: Array, beta: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """What the dual gains per unit by raising each β, and by lowering it; −∞ where a bound forbids that."""
    return np.where(beta < high, residual, -np.inf), np.where(beta > low, -residual, -np.inf)


def violation(residual: Array, beta: Array, low: Array, high: Array) -> float:
    """The most gained by raising one β and lowering another. The KKT conditions say it is at most 0."""
    up, down = pulls(residual, beta, low, high)
    return float(up.max() + down.max())


def snapped(beta: Array, low: Array, high: Array) -> Array:
    """Without this, a β left at 1e-17 by rounding would count as a support vector."""
    dust = ROUNDING * abs(beta).max()
    return np.where(beta < low + dust, low, np.where(beta > high - dust, high, beta))


def duality_gap(problem: Problem, beta: Array, f: Array, b: float) -> float:
    """(primal − dual) / primal: at most this share of the cost could still be saved."""
    y = problem.y
    norm = max(0.0, float(beta @ f))
    primal = norm / 2 + problem.C * hinge_loss(y * (f + b)).sum()
    dual = y @ beta - norm / 2
    return float(min(1, max(0, 1 - dual / primal)))


def tolerance(beta: Array, lengths: Array) -> float:
    """The violation to accept: TOLERANCE, or more where rounding in Kβ would hide so small a one."""
    terms = beta * lengths
    return max(TOLERANCE, float(1e-14 * lengths.max() * np.sqrt(terms @ terms)))
