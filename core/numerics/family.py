"""What polynomials and chosen terms share: one factorisation of the data, and J of any fit from it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array
from .floats import triangular_factor

# Rows factorised at a time: few enough to stay in cache.
BLOCK = 2048


@dataclass(frozen=True, eq=False)
class Errors:
    """J without the penalty at each degree, λ or training size in `at`."""

    at: Array
    training: Array
    held_out: Array | None
    """None when no example is held out."""


class Family(ABC):
    """Holds the R of [1, features, y − ȳ] for the held-out examples, and after each block of the training ones."""

    def __init__(self, x: ArrayLike, y: ArrayLike, x_held: ArrayLike, y_held: ArrayLike) -> None:
        x, x_held = checks.vector(x, "x"), checks.vector(x_held, "x_held")
        y, y_held = checks.vector(y, "y", len(x)), checks.vector(y_held, "y_held", len(x_held))
        if len(x) == 0:
            raise InputError("empty", "x is empty: at least one example is needed")
        self.m, self.m_held, self._y_mean = len(x), len(x_held), y.mean()
        self._choose_units(x)
        self._x, self._y = x.copy(), y.copy()
        self._running = self._factors(x, y)
        self._whole, self._held_out = self._running[-1], self._factors(x_held, y_held)[-1]
        self._remembered: dict[int, Array] = {}

    @abstractmethod
    def _choose_units(self, x: Array) -> None:
        """Settle from the training examples how `_features` centres and scales."""

    @abstractmethod
    def _features(self, x: Array) -> Array: ...

    def _rows(self, x: Array, y: Array) -> Array:
        return np.vstack([np.ones(len(x)), self._features(x).T, y - self._y_mean]).T

    def _factors(self, x: Array, y: Array) -> list[Array]:
        factors = [self._rows(x[:0], y[:0])]
        for start in range(0, len(x), BLOCK):
            block = slice(start, start + BLOCK)
            factors.append(triangular_factor(np.vstack([factors[-1], self._rows(x[block], y[block])])))
        return factors

    def _first(self, sizes: Array) -> Array:
        """The factor of the first so many examples, for each size. Remembered, as a slider asks for the same ones."""
        if np.any((sizes < 1) | (sizes > self.m) | (sizes != np.floor(sizes))):
            raise InputError("out_of_range", f"sizes must be whole numbers from 1 to {self.m:,}")
        for size in set(map(int, sizes)).difference(self._remembered):
            rest = slice(size - size % BLOCK, size)
            rows = np.vstack([self._running[size // BLOCK], self._rows(self._x[rest], self._y[rest])])
            self._remembered[size] = triangular_factor(rows)
        return np.reshape([self._remembered[int(size)] for size in sizes], (-1, *self._whole.shape))

    def _errors(self, at: Array, R: Array, fits: Array, m: Array | int) -> Errors:
        held_out = factor_cost(self._held_out, fits, self.m_held) if self.m_held else None
        return Errors(at, factor_cost(R, fits, m), held_out)


def factor_cost(R: Array, fits: Array, m: Array | int) -> Array:
    """J over the m rows behind R, for fits shaped (..., d + 1) in its first columns."""
    errors = (R[..., : fits.shape[-1]] @ fits[..., None])[..., 0] - R[..., -1]
    return np.sum(errors**2, axis=-1) / (2 * m)


def with_intercept(R: Array, slopes: Array) -> Array:
    """R's other rows are the centred problem. Its first is left to θ₀, which so goes unpenalised."""
    rest = R[..., 0, -1] - np.vecdot(R[..., 0, 1 : slopes.shape[-1] + 1], slopes)
    return np.concatenate([(rest / R[..., 0, 0])[..., None], slopes], axis=-1)


def lambdas(lams: ArrayLike) -> Array:
    lams = checks.vector(lams, "lams")
    if np.any(lams < 0):
        raise InputError("out_of_range", f"lams must be at least 0, not {lams.min()}")
    return lams
