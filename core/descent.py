"""Batch gradient descent: find the θ with the least J(θ) by walking downhill.

    repeat:  θⱼ := θⱼ − α ∂J/∂θⱼ,  for every j at once

Too small a learning rate α crawls. Too large a one steps over the minimum to a higher J, and diverges.
"""

import numpy as np

from .cost_function import gradient


def gradient_descent(X: np.ndarray, y: np.ndarray, theta: np.ndarray, alpha: float, steps: int) -> np.ndarray:
    """θ after `steps` steps from the θ given."""
    for _ in range(steps):
        theta = theta - alpha * gradient(X, y, theta)
    return theta
