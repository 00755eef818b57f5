"""Feature scaling, x ← (x − μ) / s, and the same change of units for θ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array
from .floats import EPS, refuses_overflow
from .linear import parameters

# Values this close, relative to their size, differ by rounding alone, as 0.3 and 0.1 + 0.2 do.
ROUNDING = 4 * EPS


@dataclass(frozen=True, eq=False)
class Scaling:
    mu: Array
    s: Array
    constant: tuple[int, ...]
    """Columns of X that never vary. They have s = 1 and scale to exactly 0."""

    @refuses_overflow
    def apply(self, X: ArrayLike) -> Array:
        centred = checks.matrix(X, columns=len(self.mu)) - self.mu
        for j in self.constant:
            centred[np.abs(centred[:, j]) <= 2 * ROUNDING * abs(self.mu[j]), j] = 0
        centred /= self.s
        return centred

    @refuses_overflow
    def to_raw(self, theta: ArrayLike) -> Array:
        """θ for scaled features → θ in the data's own units. Shaped (..., n + 1)."""
        raw = parameters(theta, len(self.mu) + 1) / np.append(1.0, self.s)
        raw[..., 0] -= raw[..., 1:] @ self.mu
        return raw

    @refuses_overflow
    def to_scaled(self, theta: ArrayLike) -> Array:
        """The inverse of `to_raw`."""
        raw = parameters(theta, len(self.mu) + 1)
        scaled = raw * np.append(1.0, self.s)
        scaled[..., 0] += raw[..., 1:] @ self.mu
        return scaled


@refuses_overflow
def scale_features(X: ArrayLike, method: str = "std") -> Scaling:
    """s is the standard deviation, dividing by m − 1 ("std"), or max − min ("range")."""
    if not isinstance(method, str) or method not in ("std", "range"):
        raise InputError("wrong_kind", f'scaling must be "std" or "range", not {method!r}')
    X = checks.matrix(X)
    m = len(X)
    if m == 0:
        raise InputError("empty", "X is empty: at least one example is needed")
    features = X.T.copy()
    mu, ranges = centre_rows(features)
    constant = ranges == 0
    s = np.where(constant, 1.0, ranges)
    if method == "std":
        # In units of the range, so that the squares cannot overflow or underflow.
        features /= s[:, None]
        s = np.where(constant, 1.0, s * np.sqrt(np.vecdot(features, features) / max(m - 1, 1)))
    return Scaling(mu, s, tuple(np.flatnonzero(constant).tolist()))


def centre_rows(rows: Array) -> tuple[Array, Array]:
    """Subtract each row's mean in place; return the means and ranges. Constant rows become exactly 0."""
    first = rows[:, 0].copy()
    # Removing the offset first keeps the digits that tell timestamps apart.
    rows -= first[:, None]
    ranges = np.ptp(rows, axis=1)
    constant = ranges <= ROUNDING * np.abs(first)
    rows[constant] = ranges[constant] = 0
    shift = rows.mean(axis=1)
    rows -= shift[:, None]
    return first + shift, ranges
