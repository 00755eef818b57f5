"""Gradient descent on a quadratic, in closed form.

Along each eigenvector of XᵀX/m, a step multiplies the error by 1 − α·curvature and touches no other
direction. So step t costs the same as step 1, whatever t and m are.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .checks import Array
from .floats import EPS, TINY, finite, lengths

# Converged means both: J is this close to its least value, and θ this close to where it is heading.
COST_TOLERANCE = 1e-6
THETA_TOLERANCE = 1e-4
# A diverging run stops once its errors have grown this much (J by the square), and never passes the ceiling.
GROWTH_SHOWN = 1e6
ERROR_CEILING = 1e100


@dataclass(frozen=True, eq=False)
class Axes:
    """The singular value decomposition A = U·diag(sigma)·Vt; the curvatures are sigma²."""

    U: Array
    sigma: Array
    Vt: Array


def principal_axes(A: Array) -> Axes:
    """LAPACK keeps the small singular values of a badly scaled matrix if it meets the large columns first."""
    order = np.argsort(-lengths(A))
    Q, R = np.linalg.qr(A[:, order])
    U, _, Vt = np.linalg.svd(R, full_matrices=False)
    # Asked for values alone, it uses an algorithm that is accurate relative to each of them.
    sigma = np.linalg.svd(R, compute_uv=False)
    return Axes(Q @ U, np.maximum(finite(sigma), TINY), Vt[:, np.argsort(order)])


class Modes:
    """One run from `start`, where J = least + ½‖errors‖² and the errors lie along the axes."""

    def __init__(self, axes: Axes, start: Array, errors: Array, least: float, alpha: float) -> None:
        self.axes, self.start, self.errors, self.least = axes, start, errors, least
        with np.errstate(over="ignore"):
            rates = np.clip(alpha * axes.sigma**2, TINY, 1 / TINY)
        self.flips = rates > 1
        # log |1 − rate|, by log1p because a crawling mode's rate is far below the rounding of 1.
        self.log_factors = np.log1p(np.maximum(np.where(self.flips, rates - 2, -rates), EPS / 2 - 1))
        self.size = max(math.hypot(*errors, math.sqrt(2 * least)), TINY)

    def thetas(self, steps: Array) -> Array:
        travelled = -np.expm1(self.log_factors[:, None] * steps)
        if self.flips.any():
            travelled = np.where(self.flips[:, None] & (steps % 2 == 1), 2 - travelled, travelled)
        return self.start - travelled.T @ ((self.errors / self.axes.sigma)[:, None] * self.axes.Vt)

    def costs(self, steps: Array) -> Array:
        return self.least + np.sum(self._errors_left(steps) ** 2, axis=0) / 2

    def overshoots(self) -> bool:
        visible = (np.abs(self.errors) > 64 * EPS * self.size) & (self.log_factors > math.log(64 * EPS))
        return bool(np.any(self.flips & visible))

    def last_step(self) -> float:
        """Where a diverging run is stopped; infinite if nothing grows."""
        growing = self.log_factors > 0
        if not growing.any():
            return math.inf
        shares = np.maximum(np.abs(self.errors[growing]) / self.size, EPS)
        shown = np.ceil(np.log(GROWTH_SHOWN / shares) / self.log_factors[growing]).min()
        finite = math.log(ERROR_CEILING / max(self.size, 1)) // self.log_factors.max()
        return float(max(min(shown, finite), 0))

    def first_converged(self, cost_scale: float, within: float) -> int | None:
        """For a stable α. Every mode only shrinks, so once converged a run stays so and can be searched."""
        sigma = self.axes.sigma
        error_allowed = max(math.sqrt(2 * COST_TOLERANCE * cost_scale), TINY)
        destination = self.start - (self.errors / sigma) @ self.axes.Vt
        # The second bound serves a destination of 0, to which nothing is relatively close.
        distance_allowed = max(THETA_TOLERANCE * math.hypot(*destination), error_allowed / sigma.max(initial=1))

        def converged(steps: Array) -> NDArray[np.bool_]:
            left = self._errors_left(steps)
            return (lengths(left) <= error_allowed) & (lengths(left / sigma[:, None]) <= distance_allowed)

        at_start, at_end = converged(np.array([0.0, within]))
        if at_start or not at_end:
            return 0 if at_start else None
        # The answer is between the steps that bring each mode within the whole bound and within its share.
        allowed = np.maximum(np.minimum(error_allowed, distance_allowed * sigma), TINY)
        excess = np.log(np.maximum(np.abs(self.errors), TINY)) - np.log(allowed)
        decay = np.maximum(-self.log_factors, TINY)
        low = max(np.floor((excess / decay).max()) - 1, 0)
        high = np.ceil(((excess + math.log(2 * len(sigma))) / decay).max()) + 1
        while high - low > max(1, 1e-12 * high):
            steps = np.ceil(low + (high - low) * np.arange(1, 65) / 64)
            first = min(int(np.count_nonzero(~converged(steps))), 63)
            low, high = steps[first - 1] if first else low, steps[first]
        return int(high)

    def _errors_left(self, steps: Array) -> Array:
        return self.errors[:, None] * np.exp(self.log_factors[:, None] * steps)
