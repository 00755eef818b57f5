"""From a β that is nearly right, as after a small edit, to the optimum, one point at a time.

Any feasible β is the optimum for some other targets than y. Slide those targets to the true ones, and the
optimum moves in a straight line until a free β meets a bound or a held point meets the margin. There that
point changes sides and the path turns. A turn costs a few matrix-vector products, not a new linear system.

Each point has one *value* that moves between limits: its β if it is free, and its residual if it is held.
The other of the two is its *input*.
"""

import numpy as np

from ..checks import Array
from ..kernel_sums import blocks
from .optimality import ROUNDING, snapped
from .problem import Problem
from .subproblem import Mask

MAX_TURNS = 300
# Added to K's diagonal, as a share of it, so that copies of a point can be free together.
RIDGE = 1e-11


def walk(problem: Problem, watched: Mask, beta: Array, residual: Array, slack: Array) -> Array:
    """The β of the watched points. Set out by pretending that each held one is `slack` clear of the margin."""
    low, high, beta, residual, slack = (values[watched] for values in (*problem.bounds, beta, residual, slack))
    free, at_low = (low < beta) & (beta < high), beta == low
    if not free.any():
        free[slack.argmin()] = True  # some point must fix b
    value, held = np.where(free, beta, np.where(at_low, -slack, slack)), beta.copy()
    floor = np.where(free, low, np.where(at_low, -np.inf, 0))
    ceiling = np.where(free, high, np.where(at_low, 0, np.inf))
    responses = _Responses(problem, np.asfortranarray(problem.X[watched]), free)
    rate, left = responses.to_residuals(residual - value * ~free), 1.0
    for _ in range(MAX_TURNS):
        urgency = abs(rate) / np.maximum(np.where(rate > 0, ceiling - value, value - floor), 1e-100)
        i = int(urgency.argmax())
        if not urgency[i] * left > 1:
            value += left * rate
            break
        value += rate / urgency[i]
        left -= 1 / urgency[i]
        speed, rate[i] = rate[i], 0
        if free[i]:
            held[i], floor[i], ceiling[i] = (high[i], 0, np.inf) if speed > 0 else (low[i], -np.inf, 0)
            value[i] = 0
        else:
            value[i], floor[i], ceiling[i] = held[i], low[i], high[i]
        rate += speed * responses.swap(i, 1 if free[i] else -1)
        free[i] = not free[i]
    end = snapped(np.where(free, value, held), low, high)
    inside = (low < end) & (end < high)
    end = snapped(end + inside * (beta - end).sum() / max(1, inside.sum()), low, high)  # Σβ must not drift
    return end if abs((beta - end).sum()) <= ROUNDING * abs(end).max() else beta  # rounding may have won


class _Responses:
    """How the values answer the inputs, with Σβ unchanged: one linear system, plus an outer product for each turn."""

    def __init__(self, problem: Problem, X: Array, free: Mask) -> None:
        self.kernel, self.X, self.first_free = problem.kernel, X, free.copy()
        n, self.ridge = int(free.sum()), RIDGE * (problem.lengths.max() ** 2 or 1)
        self.rows = np.ones((n + 1, len(X)))  # the last unknown is b
        for part in blocks(n, len(X)):
            self.rows[:n][part] = self.kernel(X[free][part], X)
        system = np.column_stack([self.rows[:, free] + self.ridge * np.eye(n + 1, n), np.arange(n + 1) < n])
        self.inverse = np.linalg.inv(system)
        self.vectors, self.weights, self.turns = np.empty((MAX_TURNS, len(X))), np.empty(MAX_TURNS), 0
        self.diagonal = np.zeros(len(X))

    def to_residuals(self, residual: Array, total: float = 0) -> Array:
        """Before any turn, the answer to adding these residuals, and `total` to the sum of the free β."""
        step = self.inverse @ np.append(residual[self.first_free], total)
        response = residual - step @ self.rows
        response[self.first_free] = step[:-1]
        return response

    def swap(self, i: int, sign: int) -> Array:
        """Hold point i (sign 1) or free it (−1). Returns what makes up for a unit of its old value's rate."""
        unit, done = np.arange(len(self.X)) == i, slice(self.turns)
        if self.first_free[i]:
            response = self.to_residuals(1.0 * unit)
        else:
            response = self.to_residuals(-self.kernel(self.X[i : i + 1], self.X)[0] - self.ridge * unit, -1)
        response += (self.weights[done] * self.vectors[done, i]) @ self.vectors[done] + self.diagonal * unit
        pivot = response[i]
        self.vectors[self.turns], self.weights[self.turns] = response - sign * unit, -1 / pivot
        self.diagonal[i] -= 2 * sign
        self.turns += 1
        response[i] = -sign
        return -response / pivot
