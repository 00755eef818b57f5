"""The inverse of a symmetric matrix whose rows come and go, kept as a sum of outer products Σ wₖ vₖvₖᵀ."""

import numpy as np

from ..checks import Array


class Inverse:
    """Starts from a positive definite matrix, with room for `spare` more rows and as many more terms."""

    def __init__(self, matrix: Array, spare: int) -> None:
        self.terms = n = len(matrix)
        self.vectors, self.weights = np.zeros((n + spare, n + spare)), np.ones(n + spare)
        _invert_cholesky(matrix, self.vectors[:n, :n])

    def add(self, vector: Array, weight: float) -> None:
        self.vectors[self.terms, : len(vector)], self.weights[self.terms] = vector, weight
        self.terms += 1

    def times(self, vector: Array) -> Array:
        vectors = self.vectors[: self.terms, : len(vector)]
        return (self.weights[: self.terms] * (vectors @ vector)) @ vectors


def _invert_cholesky(A: Array, R: Array) -> None:
    """Fill in the lower triangle R with A⁻¹ = RᵀR. By halves, since NumPy's `inv` is slow and its products fast."""
    if len(A) <= 40:
        R[:] = np.linalg.inv(np.linalg.cholesky(A))
        return
    top, bottom = slice(len(A) // 2), slice(len(A) // 2, None)
    _invert_cholesky(A[top, top], R[top, top])
    L = A[bottom, top] @ R[top, top].T
    _invert_cholesky(A[bottom, bottom] - L @ L.T, R[bottom, bottom])
    R[bottom, top] = -R[bottom, bottom] @ L @ R[top, top]
