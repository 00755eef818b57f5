"""The triangular factor of the first so many examples, at a price that does not grow with their number."""

import numpy as np
from numpy.typing import NDArray

from .checks import Array
from .powers import factor, power_rows

BLOCK = 512


class Prefixes:
    """Factorises block by block, which also keeps the work in cache, and remembers R after each block."""

    def __init__(self, u: Array, y: Array, degree: int) -> None:
        self._u, self._y, self._degree = u, y, degree
        self._checkpoints = [np.zeros((0, degree + 2))]
        for end in range(BLOCK, len(u) + BLOCK, BLOCK):
            self._checkpoints.append(factor(self._rows(end)))
        self.whole = self._checkpoints[-1]
        self._latest: tuple[bytes, Array] | None = None

    def factors(self, sizes: NDArray[np.intp]) -> Array:
        """One factor for each size. The latest answer is kept, since a slider asks for the same sizes."""
        latest = self._latest
        if latest is None or latest[0] != sizes.tobytes():
            latest = self._latest = sizes.tobytes(), self._factorise(sizes)
        return latest[1]

    def _factorise(self, sizes: NDArray[np.intp]) -> Array:
        factors = np.empty((len(sizes), *self.whole.shape))
        blocks = (sizes - 1) // BLOCK
        for block in set(blocks.tolist()):
            ends = sizes[blocks == block]
            rows = self._rows(ends.max())
            included = np.arange(len(rows)) < (len(rows) - ends.max() + ends)[:, None]
            factors[blocks == block] = factor(rows * included[..., None])
        return factors

    def _rows(self, end: int) -> Array:
        """A few rows that have the same factor as the first `end` examples."""
        block = (end - 1) // BLOCK
        rest = slice(block * BLOCK, end)
        return np.vstack([self._checkpoints[block], power_rows(self._u[rest], self._y[rest], self._degree)])
