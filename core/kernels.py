"""Kernels: how similar is an example x to a landmark l?

    Gaussian     K(x, l) = exp(−‖x − l‖² / (2σ²))
    Laplacian    K(x, l) = exp(−‖x − l‖ / σ)
    polynomial   K(x, l) = (xᵀl + 1)^degree
    linear       K(x, l) = xᵀl

The first two are 1 at the landmark and fall towards 0 with distance, more slowly for a larger σ.
A and B hold a point in each row. Each result has a row for each point of A and a column for each point of B.
"""

import numpy as np


def squared_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """‖a − b‖² = Σⱼ (aⱼ − bⱼ)²."""
    total = np.zeros((len(A), len(B)))
    for j in range(A.shape[1]):
        total += np.subtract.outer(A[:, j], B[:, j]) ** 2
    return total


def gaussian_kernel(A: np.ndarray, B: np.ndarray, sigma: float) -> np.ndarray:
    return np.exp(-squared_distances(A, B) / (2 * sigma**2))


def laplacian_kernel(A: np.ndarray, B: np.ndarray, sigma: float) -> np.ndarray:
    return np.exp(-np.sqrt(squared_distances(A, B)) / sigma)


def polynomial_kernel(A: np.ndarray, B: np.ndarray, degree: int) -> np.ndarray:
    return (A @ B.T + 1) ** degree


def linear_kernel(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    return A @ B.T
