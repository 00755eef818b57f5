"""Landmarks: describe an example by how near it is to a few chosen points l⁽¹⁾, l⁽²⁾, …

    fᵢ = exp(−‖x − l⁽ⁱ⁾‖² / (2σ²))
    predict 1 where θ₀ + θ₁f₁ + θ₂f₂ + … ≥ 0

The sum is linear in f but not in x, so the boundary can curve round the landmarks. Set θ by hand, or learn it
by logistic regression on f. With a landmark on every example, these are the features of an SVM with a kernel.
X and `landmarks` hold a point in each row.
"""

import numpy as np

from .kernels import gaussian_kernel


def landmark_features(X: np.ndarray, landmarks: np.ndarray, sigma: float) -> np.ndarray:
    """f₁, f₂, … for each row of X."""
    return gaussian_kernel(X, landmarks, sigma)


def landmark_sum(X: np.ndarray, landmarks: np.ndarray, theta: np.ndarray, sigma: float) -> np.ndarray:
    """θ₀ + Σ θᵢfᵢ for each row of X."""
    return theta[0] + landmark_features(X, landmarks, sigma) @ theta[1:]
