"""The dual over a working set, the other β held fixed:

    minimise ½ βᵀKβ − targetᵀβ    with    low ≤ β ≤ high    and    Σβ unchanged.

K is often singular, so each *stage* adds (ε/2)‖β − anchor‖², the anchor being the previous stage's answer
(the proximal point method), and ε shrinks from one stage to the next. A stage is solved once it is known
which points are free, that is, on the margin: their β and b then follow from one linear system.

1. *Pivot*: guess the free points, solve, and move every point that turns out misplaced. Quick, but may cycle.
2. *Descend*, if pivoting stalls. In the primal, ε rounds the hinge's corner over a band of width εC:

       minimise ½ uᵀKu + b Σanchor + Σ hᵢ(rᵢ),    r = target − Ku − b,    hᵢ′(r) = clip(anchorᵢ + r/ε).

   That is piecewise quadratic, so Newton's method with an exact line search ends at its minimum, u = β.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..kernel_sums import blocks
from .optimality import ROUNDING, snapped, tolerance, violation

Mask = NDArray[np.bool_]

# The first band's share of the KKT violation, and the factor on ε after a hard stage and after an easy one.
FIRST_BAND, SHRINK, SHRINK_FAST = 0.1, 0.2, 1e-3
# A stage that takes more steps than this starts again with a wider band.
PATIENCE = 50


@dataclass(eq=False)
class Subproblem:
    """Every array is replaced, never changed in place, so a shallow copy can be resumed on its own."""

    target: Array
    low: Array
    high: Array
    lengths: Array
    anchor: Array
    u: Array
    b: float
    least_tolerance: float
    goal: float  # a violation at which to stop early
    solved: bool = False

    # The current stage.
    epsilon: float = 0.0
    tolerance: float = 0.0
    steps: int = 0
    guess: tuple[Mask, Array] | None = None  # the free points, and where the others are held
    fewest_misplaced: float = math.inf

    def start(self, residual: Array) -> None:
        """Match the band to the violation, and guess that every violator becomes free."""
        worst = violation(residual, self.anchor, self.low, self.high)
        self._begin_stage(self._epsilon_for(worst), self._pull(self.anchor, residual - self.b) > 0)

    @property
    def stalled(self) -> bool:
        return self.steps >= PATIENCE

    def advance(self, K: Array) -> None:
        """Solve one linear system."""
        stalled = self.stalled
        self.steps += 1
        if stalled:
            self._begin_stage(30 * self.epsilon)
        elif self.guess is not None:
            self._pivot(K, *self.guess)
        else:
            self._descend(K)

    def _begin_stage(self, epsilon: float, also_free: Mask | bool = False) -> None:
        self.epsilon, self.steps, self.fewest_misplaced = epsilon, 0, math.inf
        self.tolerance = self._tolerance()
        self.guess = (self.low < self.anchor) & (self.anchor < self.high) | also_free, self.anchor

    def _pivot(self, K: Array, free: Mask, held: Array) -> None:
        u, b = self._solve_margin(K, free, held)
        residual = self.target - K @ u - b
        misplaced = self._misplaced(u, residual, free)
        how_many = int(np.count_nonzero(misplaced))
        if how_many == 0:
            self._finish_stage(u, b, residual)
            return
        self.guess = None
        if how_many < self.fewest_misplaced:
            self.u, self.b, self.fewest_misplaced = u, b, how_many
            if (free := free ^ misplaced).any():
                self.guess = free, np.where(free, self.anchor, self._clip(u))

    def _descend(self, K: Array) -> None:
        residual = self.target - K @ self.u - self.b
        wanted = self.anchor + residual / self.epsilon
        beta = self._clip(wanted)
        free = beta == wanted
        if not free.any() and abs(excess := (beta - self.anchor).sum()) > 10 * ROUNDING * abs(beta).max():
            # Only b can mend Σβ: slide it until some point enters the band.
            u, b = self.u, self.b + 2 * np.sign(excess) * self.epsilon * abs(wanted - beta).max()
            bend = np.zeros(len(u))
        else:
            u, b = self._solve_margin(K, free, np.where(free, self.anchor, beta))
            bend = K @ (u - self.u)
            if not self._misplaced(u, after := residual - bend - (b - self.b), free).any():
                self._finish_stage(u, b, after)
                return
        fall = bend + (b - self.b)  # of r, over a whole step
        rate = np.where(abs(fall) < 1e-100, 1e-100, fall) / self.epsilon
        to_low, to_high = (wanted - self.low) / rate, (wanted - self.high) / rate
        enters, leaves = np.minimum(to_low, to_high), np.maximum(to_low, to_high)
        slope, curvature = float(fall @ (self.u - beta)), abs(float((u - self.u) @ bend))
        t = _best_length(slope, curvature, enters, leaves, fall * rate)
        self.u, self.b = self.u + t * (u - self.u), self.b + t * (b - self.b)

    def _finish_stage(self, u: Array, b: float, residual: Array) -> None:
        beta = snapped(u, self.low, self.high)
        self.anchor, self.u, self.b = beta, beta, b
        worst = violation(residual, beta, self.low, self.high)
        self.solved = worst <= max(self._tolerance() / 2, self.goal)
        if not self.solved:
            shrink = SHRINK_FAST if self.steps == 1 else SHRINK
            self._begin_stage(max(shrink * min(self.epsilon, worst / self._size()), self._epsilon_for(0)))

    def _solve_margin(self, K: Array, free: Mask, held: Array) -> tuple[Array, float]:
        """u and b with rᵢ = ε(uᵢ − anchorᵢ) at the free points and Σu = Σanchor."""
        index = free.nonzero()[0]
        n = len(index)
        if n == 0:
            return held, self.b
        system = np.empty((n + 1, n + 1))
        for part in blocks(n, len(K)):
            system[:n][part, :n] = K.take(index[part], axis=0).take(index, axis=1)
        system[n] = system[:, n] = 1
        system.ravel()[:: n + 2] += self.epsilon
        system[n, n] = 0
        right = np.empty(n + 1)
        right[:n], right[n] = (self.target - K @ held)[index], (self.anchor - held).sum()
        solution = np.linalg.solve(system.T, right)  # symmetric, and the transpose is in LAPACK's order
        u = held.copy()
        u[index] += solution[:n] + (right[n] - solution[:n].sum()) / n  # rounding must not build up in Σβ
        return u, float(solution[n])

    def _misplaced(self, u: Array, residual: Array, free: Mask) -> Mask:
        """Free points beyond a bound, and held points that want to leave theirs."""
        pull = self._pull(u, residual - self.epsilon * (u - self.anchor))
        return np.where(free, self._overshoot(u) > ROUNDING * abs(u).max(), pull > self.tolerance / 8)

    def _pull(self, u: Array, residual: Array) -> Array:
        return np.where(u == self.low, residual, -residual)

    def _overshoot(self, u: Array) -> Array:
        return np.maximum(self.low - u, u - self.high)

    def _clip(self, u: Array) -> Array:
        return np.minimum(np.maximum(u, self.low), self.high)

    def _epsilon_for(self, worst: float) -> float:
        return FIRST_BAND * max(min(worst, 2), self._tolerance()) / self._size()

    def _tolerance(self) -> float:
        return max(self.least_tolerance, tolerance(self.anchor, self.lengths))

    def _size(self) -> float:
        """The scale of β: C once a point has reached it, and often far less on separable data."""
        C = self.high[0] - self.low[0]
        return float(abs(self.anchor).max() or C / max(1, C * self.lengths.max() ** 2 / 10))


def _best_length(slope: float, curvature: float, enters: Array, leaves: Array, added: Array) -> float:
    """The t in [0, 1] at which the cost stops falling.

    It starts with `slope` and `curvature`, and piece i adds `added[i]` curvature from `enters[i]` to
    `leaves[i]`. The slope is then linear between those times, so its zero is found by interpolation.
    """
    enters, leaves = np.maximum(enters, 0), np.minimum(leaves, 1)
    met = (enters < leaves).nonzero()[0]
    times = np.concatenate([[0.0, 1.0], enters[met], leaves[met]])
    order = times.argsort(kind="stable")
    times = times[order]
    curvatures = np.concatenate([[curvature, 0.0], added[met], -added[met]])[order].cumsum()
    rise = np.zeros(len(times))
    rise[1:] = (np.maximum(curvatures[:-1], 0) * (times[1:] - times[:-1])).cumsum()
    return float(np.interp(-slope, rise, times))
