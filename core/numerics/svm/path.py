"""From a β that is nearly right to the optimum, one point at a time.

Any feasible β is the optimum for some other targets than y. Slide those targets to the true ones, and the
optimum moves in a straight line until a free β meets a bound or a held point meets the margin. There that
point changes sides and the path turns. A turn costs a few matrix-vector products, not a new linear system.
"""

from dataclasses import dataclass

import numpy as np

from ..checks import Array
from .margin_system import MarginSystem
from .optimality import ROUNDING, snapped
from .problem import Problem
from .subproblem import Mask

# Rounding builds up in the inverse, so after this many turns the next leg starts with a new one.
TURNS = 100


@dataclass(frozen=True, eq=False)
class Leg:
    """Where a stretch of the path ended, for the points that were watched."""

    beta: Array
    rise: Array  # of f
    slack: Array
    covered: float  # the share of the way, 1 on arrival


def walk(problem: Problem, watched: Mask, beta: Array, residual: Array, slack: Array) -> Leg | None:
    """Set out by pretending that each held point is `slack` clear of the margin. None if rounding wins."""
    low, high = problem.bounds
    low, high, beta, residual, slack = (values[watched] for values in (low, high, beta, residual, slack))
    free = (low < beta) & (beta < high)
    if not free.any():
        free[slack.argmin()] = True  # some point must fix b
    turns = TURNS if watched.all() else 2 * TURNS  # a stop then costs more: f must catch up at the other points
    try:
        system = MarginSystem(problem.kernel, np.asfortranarray(problem.X[watched]), free, turns)
    except np.linalg.LinAlgError:
        return None
    with np.errstate(all="ignore"):
        end, slack, covered = _follow(system, beta, low, high, residual, slack)
        if covered == 1:  # take out the rounding of all the turns
            end += system.free * system.response(residual - system.rise(end - beta))
        end = snapped(end, low, high)
        inside = (low < end) & (end < high)
        end[inside] += (beta - end).sum() / max(1, np.count_nonzero(inside))  # rounding must not build up in Σβ
        end = snapped(end, low, high)
        if not abs((beta - end).sum()) <= ROUNDING * abs(end).max():
            return None
    return Leg(end, system.rise(end - beta), slack, covered)


def _follow(
    system: MarginSystem, beta: Array, low: Array, high: Array, residual: Array, slack: Array
) -> tuple[Array, Array, float]:
    """β, the slack and the share of the way covered, on arrival or when the turns run out."""
    free, at_low = system.free, beta == low
    pretended = np.where(free, 0, np.where(at_low, -slack, slack))
    # Each point has one value that moves between limits: its β if it is free, and its residual if it is held.
    value, held = np.where(free, beta, pretended), beta.copy()
    floor = np.where(free, low, np.where(at_low, -np.inf, 0))
    ceiling = np.where(free, high, np.where(at_low, 0, np.inf))
    rate = system.response(residual - pretended)

    covered = 0.0
    while system.changes_left:
        room = np.where(rate > 0, ceiling - value, value - floor)
        urgency = abs(rate) / np.maximum(room, 1e-100)
        i = int(urgency.argmax())
        if urgency[i] * (1 - covered) <= 1:
            value += (1 - covered) * rate
            covered = 1
            break
        value += rate / urgency[i]
        covered += 1 / urgency[i]
        speed, rate[i] = rate[i], 0
        if free[i]:
            held[i], floor[i], ceiling[i] = (high[i], 0, np.inf) if speed > 0 else (low[i], -np.inf, 0)
            value[i] = 0
            rate += speed * system.hold(i)
        else:
            value[i], floor[i], ceiling[i] = held[i], low[i], high[i]
            rate += speed * system.release(i)
    return np.where(free, value, held), np.where(free, 0, abs(value)), covered
