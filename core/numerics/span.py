"""Which columns of a matrix add something new, and how the others repeat them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .checks import Array
from .floats import finite, lengths


@dataclass(frozen=True, eq=False)
class Span:
    Q: Array
    """Orthonormal columns, one for each kept column of A."""
    W: Array
    """A W = Q, so W Qᵀb is a least-squares solution that uses the kept columns alone."""
    kept: list[int]
    redundant: list[int]
    null: Array
    """A null = 0: a column for each redundant one, non-zero only there and at the columns it repeats."""


def span(A: Array, noise: Array, max_rank: int) -> Span:
    """Gram–Schmidt from left to right, so that of two equal columns the later is the redundant one.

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
    return Span(Q[:, kept], W[:, kept] / sizes[:, None], kept, redundant, null[:, redundant] / sizes[:, None])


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
