"""Gradient descent on a quadratic, in closed form.

Along each eigenvector of XᵀX/m, a step multiplies the error by 1 − α·curvature and touches no other
direction. So step t costs the same as step 1, whatever t and m are.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..cost_function import hypothesis
from .checks import Array
from .floats import EPS, TINY, finite, lengths, refuses_overflow
from .scaling import Scaling

# Converged means both: J is this close to its least value, and θ this close to where it is heading.
COST_TOLERANCE = 1e-6
THETA_TOLERANCE = 1e-4
# A diverging run stops once its errors have grown this much (J by the square), and never passes the ceiling.
GROWTH_SHOWN = 1e6
ERROR_CEILING = 1e100

Axes = tuple[Array, Array, Array]
Status = Literal["converged", "running", "diverged"]


@dataclass(frozen=True, eq=False, kw_only=True)
class Verdict:
    status: Status
    steps_needed: int | None
    """To converge, however many were taken. None if the run diverges."""
    last_step: float
    """Where a diverging run is stopped; infinite if nothing grows."""
    overshoots: bool
    """Whether the steps cross the valley back and forth."""


@dataclass(frozen=True, eq=False)
class Descent(Verdict):
    history: Array
    """(steps + 1, n + 1) in the data's own units; row 0 is the start. A diverged run may be shorter."""
    costs: Array
    alpha_limit: float
    """For the features that descent saw: the scaled ones, if they were scaled."""
    scaling: Scaling
    scaled_history: Array

    @property
    def theta(self) -> Array:
        return self.history[-1]

    @property
    def converged_at(self) -> int | None:
        return self.steps_needed if self.status == "converged" else None

    @refuses_overflow
    def predict(self, X: ArrayLike) -> Array:
        """X is in the data's own units, scaled or not."""
        return hypothesis(self.scaling.apply(X), self.scaled_history[-1])


def principal_axes(A: Array) -> Axes:
    """U, sigma and Vt of the singular value decomposition. The curvatures are sigma²."""
    # LAPACK keeps the small singular values of a badly scaled matrix if it meets the large columns first.
    order = np.argsort(-lengths(A))
    Q, R = np.linalg.qr(A[:, order])
    U, _, Vt = np.linalg.svd(R, full_matrices=False)
    # Asked for values alone, it uses an algorithm that is accurate relative to each of them.
    sigma = np.linalg.svd(R, compute_uv=False)
    return Q @ U, np.maximum(finite(sigma), TINY), Vt[:, np.argsort(order)]


class Modes:
    """One run from `start`, where J = least + ½‖errors‖² and the errors lie along the axes."""

    def __init__(self, axes: Axes, start: Array, residuals: Array, least: float, alpha: float) -> None:
        U, self.sigma, self.Vt = axes
        self.start, self.errors, self.least = start, residuals @ U, least
        with np.errstate(over="ignore"):
            rates = np.clip(alpha * self.sigma**2, TINY, 1 / TINY)
        self.flips = rates > 1
        # log |1 − rate|, by log1p because a crawling mode's rate is far below the rounding of 1.
        self.log_factors = np.log1p(np.maximum(np.where(self.flips, rates - 2, -rates), EPS / 2 - 1))
        self.size = max(math.hypot(*self.errors, math.sqrt(2 * least)), TINY)

    def thetas(self, steps: Array) -> Array:
        travelled = -np.expm1(self.log_factors[:, None] * steps)
        if self.flips.any():
            travelled = np.where(self.flips[:, None] & (steps % 2 == 1), 2 - travelled, travelled)
        return self.start - travelled.T @ ((self.errors / self.sigma)[:, None] * self.Vt)

    def costs(self, steps: Array) -> Array:
        return self.least + np.sum(self._errors_left(steps) ** 2, axis=0) / 2

    def verdict(self, steps: float, stable: bool, cost_scale: float) -> Verdict:
        needed = self._steps_needed(cost_scale) if stable else None
        status: Status = "diverged" if needed is None else "converged" if needed <= steps else "running"
        visible = (np.abs(self.errors) > 64 * EPS * self.size) & (self.log_factors > math.log(64 * EPS))
        overshoots = bool(np.any(self.flips & visible))
        return Verdict(status=status, steps_needed=needed, last_step=self.last_step(), overshoots=overshoots)

    def last_step(self) -> float:
        growing = self.log_factors > 0
        if not growing.any():
            return math.inf
        shares = np.maximum(np.abs(self.errors[growing]) / self.size, EPS)
        shown = np.ceil(np.log(GROWTH_SHOWN / shares) / self.log_factors[growing]).min()
        finite = math.log(ERROR_CEILING / max(self.size, 1)) // self.log_factors.max()
        return float(max(min(shown, finite), 0))

    def _steps_needed(self, cost_scale: float) -> int:
        """For a stable α. Every mode only shrinks, so once converged a run stays so and can be searched."""
        sigma = self.sigma
        error_allowed = max(math.sqrt(2 * COST_TOLERANCE * cost_scale), TINY)
        destination = self.start - (self.errors / sigma) @ self.Vt
        # The second bound serves a destination of 0, to which nothing is relatively close.
        distance_allowed = max(THETA_TOLERANCE * math.hypot(*destination), error_allowed / sigma.max(initial=1))

        # Find the order of magnitude, then cut the gap that holds the answer into 64, and again.
        steps = np.append(0, 2.0 ** np.arange(0, 1000, 8))
        while True:
            left = self._errors_left(steps[:-1])
            too_early = (lengths(left) > error_allowed) | (lengths(left / sigma[:, None]) > distance_allowed)
            first = int(too_early.sum())
            low, high = steps[max(first - 1, 0)], steps[first]
            if high - low <= max(1, 1e-12 * high):
                return int(high)
            steps = np.ceil(low + (high - low) * np.arange(65) / 64)

    def _errors_left(self, steps: Array) -> Array:
        return self.errors[:, None] * np.exp(self.log_factors[:, None] * steps)
