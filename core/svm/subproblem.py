"""The dual over a working set, the other β held fixed:

    minimise ½ βᵀKβ − targetᵀβ    with    low ≤ β ≤ high    and    Σβ unchanged.

K is often singular, so each stage adds (ε/2)‖β − anchor‖², the anchor being the previous stage's answer (the
proximal point method). Seen from the primal, that rounds the hinge's corner over a band of width εC:

    minimise ½ uᵀKu + b Σanchor + Σ hᵢ(rᵢ),    r = target − Ku − b,    hᵢ′(r) = clip(anchorᵢ + r/ε).

This cost is piecewise quadratic, so Newton's method with an exact line search ends at its minimum, where
u = β. Then ε shrinks and the next stage begins.
"""

from dataclasses import dataclass

import numpy as np

from ..checks import Array
from .optimality import tolerance, violation

P = dict(first=0.3, shrink=0.1, ease=0.03)
# A stage that takes more Newton steps than this is retried with a wider band.
PATIENCE = 40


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
    goal: float = 0.0
    epsilon: float = 0.0
    steps: int = 0
    solved: bool = False

    def advance(self, K: Array) -> None:
        """One Newton step."""
        if not self.epsilon:
            return self._first_stage(K)
        residual = self.target - K @ self.u - self.b
        wanted = self.anchor + residual / self.epsilon
        beta = np.minimum(np.maximum(wanted, self.low), self.high)
        free = beta == wanted
        if not free.any() and abs(excess := beta.sum() - self.anchor.sum()) > 1e-12 * abs(beta).max():
            # Only b can mend Σβ: slide it until some point enters the band.
            u, b = self.u, self.b + np.sign(excess) * self.epsilon * abs(wanted - beta).max() * 2
            change = np.full(len(u), b - self.b)
            length = self._line_search(wanted, beta, change, 0.0)
        else:
            u, b = self._newton_point(K, free, np.where(free, self.anchor, beta))
            bend = K @ (u - self.u)
            change = bend + (b - self.b)
            if self._finish_stage(u, b, residual - change, free):
                return None
            length = self._line_search(wanted, beta, change, max(0.0, (u - self.u) @ bend))
        self.u, self.b = self.u + length * (u - self.u), self.b + length * (b - self.b)
        self.steps += 1
        if self.steps > PATIENCE:
            self.epsilon, self.steps = self.epsilon * 30, 0
        return None

    def _first_stage(self, K: Array) -> None:
        """Match the band to the violation, so that the points about to change lie inside it."""
        residual = self.target - K @ self.u
        worst = violation(residual, self.anchor, self.low, self.high)
        free = (self.low < self.anchor) & (self.anchor < self.high)
        if free.any() and np.ptp(residual[free]) > 0.01 * worst:
            # A warm start: often the same points stay on the margin, and putting them back there is enough.
            self.epsilon = self._tolerance() / self._size() / 10
            u, b = self._newton_point(K, free, self.anchor)
            residual = self.target - K @ u - b
            held = np.where(self.anchor == self.low, residual, -residual)[~free].max(initial=0)
            overshoot = np.maximum(self.low - u, u - self.high).max() / self._size()
            if held <= self._tolerance() and self._finish_stage(u, b, residual, free):
                return
            if overshoot < 10 and held < worst:
                self.u, self.b, worst = u, b, max(held, 0.03 * overshoot)
        self.epsilon = max(P["first"] * min(worst, 2), self._tolerance()) / self._size()

    def _newton_point(self, K: Array, free: np.ndarray, base: Array) -> tuple[Array, float]:
        """Solve rᵢ = ε(uᵢ − anchorᵢ) for the free points and b, with the others at their values in `base`."""
        index = free.nonzero()[0]
        n = len(index)
        if n == 0:
            return base, self.b
        rows = K[index]
        system = np.ones((n + 1, n + 1))
        system[:n, :n] = rows.take(index, axis=1)
        system.flat[:: n + 2] += self.epsilon
        system[n, n] = 0
        right = np.empty(n + 1)
        right[:n], right[n] = self.target[index] - rows @ base, (self.anchor - base).sum()
        solution = np.linalg.solve(system, right)
        u = base.copy()
        u[index] += solution[:n]
        return u, float(solution[n])

    def _finish_stage(self, u: Array, b: float, residual: Array, free: np.ndarray) -> bool:
        """Accept Newton's point if it is within the bounds and no point held at one wants to leave it."""
        dust = 1e-13 * abs(u).max()
        if np.maximum(self.low - u, u - self.high).max() > dust:
            return False
        pull = residual - self.epsilon * (u - self.anchor)
        if np.where(u == self.low, pull, -pull)[~free].max(initial=0) > self._tolerance() / 8:
            return False
        beta = np.where(u < self.low + dust, self.low, np.where(u > self.high - dust, self.high, u))
        self.anchor, self.u, self.b, self.steps = beta, beta, b, 0
        worst, enough = violation(residual, beta, self.low, self.high), self._tolerance() / 2
        self.solved = worst <= max(enough, self.goal)
        self.epsilon = max(P["shrink"] * min(self.epsilon, worst / self._size()), enough / self._size() / 5)
        return True

    def _line_search(self, wanted: Array, beta: Array, change: Array, curvature: float) -> float:
        """The best share of a step that lowers r by `change`: where the cost's slope passes through 0."""
        rate = np.where(change == 0, 1e-100, change) / self.epsilon
        to_low, to_high = (wanted - self.low) / rate, (wanted - self.high) / rate
        # A point adds curvature from when it enters the band until it leaves.
        times = np.concatenate([[0.0, 1.0], np.minimum(to_low, to_high), np.maximum(to_low, to_high)])
        times = np.minimum(np.maximum(times, 0), 1)
        added = change * rate * (times[2 : 2 + len(rate)] < times[2 + len(rate) :])
        order = times.argsort(kind="stable")
        times = times[order]
        curvatures = np.concatenate([[curvature, 0.0], added, -added])[order].cumsum()
        rise = np.zeros(len(times))
        rise[1:] = (np.maximum(curvatures[:-1], 0) * (times[1:] - times[:-1])).cumsum()
        return float(np.interp(change @ (beta - self.u), rise, times))

    def _tolerance(self) -> float:
        return max(self.least_tolerance, tolerance(self.anchor, self.lengths))

    def _size(self) -> float:
        """The scale of β: C once a point has reached it, and often far less on separable data."""
        C = self.high[0] - self.low[0]
        return float(abs(self.anchor).max() or min(C, 10 / (self.lengths.max() ** 2 or 1)))
