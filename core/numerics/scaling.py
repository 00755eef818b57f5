"""Feature scaling, x ← (x − μ) / s, for features of any size and offset, and the same change of units for θ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array, parameters
from .floats import ROUNDING, refuses_overflow, zero_below


@dataclass(frozen=True, eq=False)
class Scaling:
    mu: Array
    s: Array
    constant: tuple[int, ...]
    """Columns of X that never vary. They have s = 1 and scale to exactly 0."""

    @classmethod
    def identity(cls, n: int) -> "Scaling":
        """Leaves n features as they are."""
        return cls(np.zeros(n), np.ones(n), ())

    @refuses_overflow
    def apply(self, X: ArrayLike) -> Array:
        centred = checks.matrix(X, columns=len(self.mu)) - self.mu
        for j in self.constant:
            centred[:, j] = zero_below(centred[:, j], 2 * ROUNDING * abs(self.mu[j]))
        centred /= self.s
        return centred

    @refuses_overflow
    def to_raw(self, theta: ArrayLike) -> Array:
        """θ for scaled features → θ in the data's own units. Shaped (..., n + 1)."""
        raw = parameters(theta, len(self.mu) + 1) / np.append(1.0, self.s)
        raw[..., 0] = zero_below(raw[..., 0] - raw[..., 1:] @ self.mu, ROUNDING * np.abs(raw[..., 0]))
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
    # Removing the offset first keeps the digits that tell timestamps apart.
    features = np.array(X, order="F")
    features -= X[0]
    ranges = np.ptp(features, axis=0)
    constant = ranges <= ROUNDING * np.abs(X[0])
    shift, s = np.where(constant, 0, features.mean(axis=0)), np.where(constant, 1, ranges)
    if method == "std":
        features -= shift
        # In units of the range, so that the squares cannot overflow or underflow.
        features /= s
        s = np.where(constant, 1, s * np.sqrt(np.vecdot(features.T, features.T) / max(m - 1, 1)))
    return Scaling(X[0] + shift, s, tuple(np.flatnonzero(constant).tolist()))
