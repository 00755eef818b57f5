"""The linear system that keeps the free points on the margin and Σβ unchanged, as points come and go.

    [ K   1 ] [ Δβ ]   [ residual ]
    [ 1ᵀ  0 ] [ Δb ] = [    0     ]    over the free points.

Each unknown has a *slot*: its row of K and its row of the inverse. A point that is held again leaves its
slot idle. Freeing a point and holding one each add one outer product to the inverse.
"""

from collections.abc import Callable

import numpy as np

from ..checks import Array
from ..kernels import blocks
from .inverse import Inverse
from .subproblem import Mask

# Added to K's diagonal, as a share of it, so that copies of a point can be free together.
RIDGE = 1e-10
# A newcomer with less curvature than this, as a share of K's diagonal, is nearly a mix of the other free points.
NEARLY_DEPENDENT = 1e-5


class MarginSystem:
    """A *response* holds one number a point: the change in its β if it is free, and in its residual if not."""

    def __init__(self, kernel: Callable[[Array, Array], Array], X: Array, free: Mask, changes: int) -> None:
        index = free.nonzero()[0]
        n, capacity = len(index), len(index) + 1 + changes
        self.kernel, self.X, self.free, self.changes_left = kernel, X, free.copy(), changes
        self.b_slot, self.slots = n, n + 1
        self.slot_of = dict(zip(index.tolist(), range(n), strict=True))
        self.point, self.active = np.zeros(capacity, np.intp), np.zeros(capacity)
        self.point[:n], self.active[:n] = index, 1
        self.rows = np.empty((capacity, len(X)))
        for part in blocks(n, len(X)):
            self.rows[:n][part] = kernel(X[index[part]], X)
        self.rows[n] = 1

        K = self.rows[:n].take(index, axis=1)
        # A constant added to K cancels because ΣΔβ = 0, and makes a linear kernel's block invertible.
        self.constant = float(K.trace()) / n or 1.0
        self.ridge = RIDGE * self.constant
        K += self.constant
        K.ravel()[:: n + 1] += self.ridge
        self.inverse = Inverse(K, changes + 1)
        weights = self.inverse.times(np.ones(n))
        self.inverse.add(np.append(-weights, 1), -1 / weights.sum())

    def response(self, residual: Array) -> Array:
        """To adding this to the residuals."""
        step = self.inverse.times(self._by_slot(residual))
        return np.where(self.free, self._by_point(step), residual - step @ self.rows[: self.slots])

    def release(self, i: int) -> Array:
        """Free point i, and return the response to a unit residual there."""
        slot = self.slot_of.setdefault(i, self.slots)
        if slot == self.slots:
            self.rows[slot], self.point[slot], self.slots = self.kernel(self.X[i : i + 1], self.X), i, slot + 1
        column = self._by_slot(self.rows[slot] + self.constant)
        column[self.b_slot] = 1
        step = self.inverse.times(-column)
        step[slot], self.active[slot], self.free[i] = 1, 1, True
        change, rise, curvature = self._effect(step)
        if curvature < NEARLY_DEPENDENT * self.constant:  # dividing by it would magnify the step's error
            error = self._by_slot(rise + self.ridge * change + self.constant * change.sum())
            error[slot], error[self.b_slot] = 0, change.sum()
            step -= self.inverse.times(error)
            change, rise, curvature = self._effect(step)
        self.inverse.add(step, 1 / curvature)
        self.changes_left -= 1
        return np.where(self.free, change, -rise) / curvature

    def hold(self, i: int) -> Array:
        """Hold point i, and return the response to taking a unit from its β."""
        slot = self.slot_of[i]
        unit = np.zeros(self.slots)
        unit[slot] = 1
        step = self.inverse.times(unit)
        self.inverse.add(step, -1 / step[slot])
        self.active[slot], self.free[i] = 0, False
        self.changes_left -= 1
        return np.where(self.free, -self._by_point(step), step @ self.rows[: self.slots]) / step[slot]

    def rise(self, change: Array) -> Array:
        """KΔβ, where only points that have a slot have changed."""
        step = change[self.point[: self.slots]]
        step[self.b_slot] = 0
        return step @ self.rows[: self.slots]

    def _effect(self, step: Array) -> tuple[Array, Array, float]:
        """Δβ, KΔβ + Δb, and the curvature ΔβᵀKΔβ."""
        change, rise = self._by_point(step), step @ self.rows[: self.slots]
        return change, rise, float(abs(change @ rise) + self.ridge * (change @ change))

    def _by_slot(self, values: Array) -> Array:
        return values[self.point[: self.slots]] * self.active[: self.slots]

    def _by_point(self, step: Array) -> Array:
        return np.asarray(np.bincount(self.point[: self.slots], step * self.active[: self.slots], len(self.X)), float)
