"""Feature scaling: give the features similar ranges, so that J's bowl is round and descent is quick.

    xⱼ := (xⱼ − μⱼ) / sⱼ

μⱼ is the feature's mean, and sⱼ its standard deviation or its range. Both come from the training examples,
and every later x is scaled with the same two. A feature that never varies has sⱼ = 1.
"""

import numpy as np


def mean_and_std(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """μ and s of each column, with s² = Σ(x − μ)² / (m − 1)."""
    m, mu = len(X), X.mean(axis=0)
    s = np.sqrt(np.sum((X - mu) ** 2, axis=0) / max(m - 1, 1))
    return mu, np.where(np.ptp(X, axis=0) > 0, s, 1)


def mean_and_range(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """μ and s of each column, with s = max − min."""
    s = X.max(axis=0) - X.min(axis=0)
    return X.mean(axis=0), np.where(s > 0, s, 1)


def unscale_theta(theta: np.ndarray, mu: np.ndarray, s: np.ndarray) -> np.ndarray:
    """The θ that predicts from x what this θ predicts from (x − μ) / s."""
    slopes = theta[1:] / s
    return np.append(theta[0] - slopes @ mu, slopes)
