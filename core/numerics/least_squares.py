"""Least squares from a triangular factor: the R of [X y] = QR stands in for any number of rows.

Solving with XᵀX, as the lecture does, would lose twice as many digits.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .checks import Array
from .floats import ROUNDING, finite, lengths, triangular_factor
from .tall import row_blocks


@dataclass(frozen=True, eq=False)
class Span:
    Q: Array
    """Orthonormal columns, one for each kept column of A."""
    W: Array
    """A W = Q, so W Qᵀb is a least-squares solution that uses the kept columns alone."""
    kept: list[int]
    null: Array
    """A null = 0: a column for each redundant one, non-zero only there and at the columns it repeats."""


def centred_factor(X: Array, y: Array) -> tuple[Array, Array]:
    """The means of [X y], and the R of it centred and divided by √m, with no copy of the whole."""
    m, first, parts = len(y), np.append(X[0], y[0]), row_blocks(len(y))

    def from_first(part: slice) -> Array:
        """Removing the offset before the mean keeps the digits that tell timestamps apart."""
        return np.subtract(np.vstack([X[part].T, y[part]]).T, first, order="F")

    shift = sum(from_first(part).sum(axis=0) for part in parts) / m
    R = triangular_factor(np.vstack([triangular_factor(from_first(part) - shift) for part in parts])) / np.sqrt(m)
    varies = lengths(R) > ROUNDING / 2 * np.abs(first)
    return first + shift * varies, R * varies


def ridge(A: Array, b: Array, lam: ArrayLike) -> tuple[Array, Array]:
    """The w with the least ‖Aw − b‖² + λ‖w‖², and the factor of that sum. Stacks of A, b and λ broadcast."""
    m, n = A.shape[-2:]
    rows = np.zeros((*np.broadcast_shapes(A.shape[:-2], np.shape(lam)), m + n, n + 1))
    rows[..., :m, :n], rows[..., :m, n] = A, b
    # The penalty is n more examples, each asking that one weight be 0.
    rows[..., m:, :n] = np.sqrt(lam)[..., None, None] * np.eye(n)
    R = triangular_factor(rows)
    return finite(np.linalg.solve(R[..., :n, :n], R[..., :n, n:]))[..., 0], R


def span(A: Array, noise: Array, max_rank: int) -> Span:
    """Gram–Schmidt from left to right, so that of two equal columns the later is the redundant one.

    NumPy has no factorisation that finds the rank in that order, and an SVD for each column takes far longer.
    `noise` is the length of each column's rounding error; a remainder that it can explain counts as 0.
    """
    rows, columns = A.shape
    sizes = lengths(A)
    sizes[sizes == 0] = 1
    A, noise = A / sizes, noise / sizes
    Q, W, null = np.zeros((rows, columns)), np.zeros((columns, columns)), np.zeros((columns, columns))
    kept: list[int] = []
    redundant: list[int] = []
    for j, recipe in enumerate(np.eye(columns)):
        remainder = A[:, j]
        # A second pass removes what rounding left of the first.
        for _ in range(2 if kept else 0):
            overlap = remainder @ Q
            remainder, recipe = remainder - Q @ overlap, recipe - W @ overlap
        length, doubt = np.sqrt(remainder @ remainder), float(noise @ np.abs(recipe))
        if length > doubt and len(kept) < max_rank:
            Q[:, j], W[:, j] = remainder / length, recipe / length
            kept.append(j)
        else:
            needed = np.abs(recipe) > doubt * np.linalg.norm(W, axis=1)
            null[:, j] = _simplified(A, j, recipe, needed, doubt)
            redundant.append(j)
    return Span(Q[:, kept], W[:, kept] / sizes[:, None], kept, null[:, redundant] / sizes[:, None])


def shortest(theta: Array, null: Array) -> Array:
    """The point of least norm among θ + null·c."""
    if null.shape[1] == 0:
        return theta
    Q, R = np.linalg.qr(null)
    return theta - null @ finite(np.linalg.solve(R, theta @ Q))


def _simplified(A: Array, j: int, recipe: Array, needed: NDArray[np.bool_], doubt: float) -> Array:
    """The recipe that cancels column j, without the columns that only rounding put in it."""
    needed[j] = False
    if np.count_nonzero(needed) + 1 == np.count_nonzero(recipe):
        return recipe
    simple = np.zeros_like(recipe)
    simple[j] = 1
    simple[needed] = -np.linalg.lstsq(A[:, needed], A[:, j])[0]
    return simple if np.linalg.norm(A @ simple) <= 2 * doubt else recipe
