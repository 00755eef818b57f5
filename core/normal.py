"""The normal equation: set every ∂J/∂θⱼ to 0 and solve for θ, with no α and no steps.

    θ = (XᵀX + λL)⁻¹ Xᵀy

Here X has a first column of ones, and L is the identity with a 0 for θ₀, which is not penalised.
With λ = 0, XᵀX has no inverse if a feature is redundant or m ≤ n. The pseudo-inverse then picks the shortest θ.
"""

import numpy as np


def design_matrix(X: np.ndarray) -> np.ndarray:
    """X with x₀ = 1 before each row."""
    return np.column_stack([np.ones(len(X)), X])


def normal_equation(X: np.ndarray, y: np.ndarray, lam: float = 0) -> np.ndarray:
    """The θ with the least J."""
    X = design_matrix(X)
    L = np.eye(X.shape[1])
    L[0, 0] = 0
    return np.linalg.pinv(X.T @ X + lam * L) @ (X.T @ y)
