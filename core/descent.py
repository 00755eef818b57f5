"""Batch gradient descent: find the θ with the least J(θ) by walking downhill.

    repeat:  θⱼ := θⱼ − α ∂J/∂θⱼ,  for every j at once

Too small a learning rate α crawls. Too large a one steps over the minimum to a higher J, and diverges.
The eigenvalues of XᵀX/m say how sharply J curves. Along each one's direction, a step multiplies the distance
to the minimum by 1 − α·eigenvalue, so α must be less than 2 ÷ the largest.
"""

import numpy as np

from .cost_function import gradient
from .normal import design_matrix


def gradient_descent(X: np.ndarray, y: np.ndarray, theta: np.ndarray, alpha: float, steps: int) -> np.ndarray:
    """θ after `steps` steps from the θ given."""
    for _ in range(steps):
        theta = theta - alpha * gradient(X, y, theta)
    return theta


def largest_alpha(X: np.ndarray) -> float:
    """Descent converges for any α below this, and for none above."""
    X = design_matrix(X)
    return 2 / np.linalg.eigvalsh(X.T @ X / len(X)).max()
