"""QR of a matrix with very many rows, a block at a time. Given the whole, NumPy would copy it three times."""

import numpy as np
from numpy.typing import NDArray

from .checks import Array

BLOCK_ROWS = 8192


def row_blocks(m: int) -> list[slice]:
    """Of about equal length, so that none of several is short."""
    count = max(m // BLOCK_ROWS, 1)
    return [slice(m * k // count, m * (k + 1) // count) for k in range(count)]


def orthonormalise(A: Array, rows: NDArray[np.intp]) -> Array:
    """Overwrite A with its Q, and return R. It must be no wider than tall. `rows` is the order to take them in."""
    parts, factors = [rows[part] for part in row_blocks(len(A))], []
    for part in parts:
        A[part], R = np.linalg.qr(A[part])
        factors.append(R)
    if len(parts) > 1:
        Q, R = np.linalg.qr(np.vstack(factors))
        for part, turn in zip(parts, np.split(Q, len(parts)), strict=True):
            A[part] = A[part] @ turn
    return R
