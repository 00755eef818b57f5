"""Polynomial regression: fit a curve by linear regression, with the powers of x as the features.

    h(x) = θ₀ + θ₁x + θ₂x² + … + θₙxⁿ

The powers have very different ranges, so they are scaled first. λ then holds each of them back alike.
Any other function of x, such as √x, can be a feature in the same way.
"""

import numpy as np

from .normal import normal_equation
from .scaling import mean_and_std, unscale_theta


def powers_of(x: np.ndarray, degree: int) -> np.ndarray:
    """The columns x, x², … up to the degree."""
    return x[:, None] ** np.arange(1.0, degree + 1)


def terms_of(x: np.ndarray, terms: tuple[str, ...]) -> np.ndarray:
    """A column for each term named: a power of x, or another function of it."""
    powers = {"x": 1, "x2": 2, "x3": 3, "sqrt": 0.5, "reciprocal": -1.0}
    functions = {"log": np.log, "exp": np.exp, "sin": np.sin}
    return np.column_stack([x ** powers[term] if term in powers else functions[term](x) for term in terms])


def fit_curve(features: np.ndarray, y: np.ndarray, lam: float = 0) -> np.ndarray:
    """θ for features such as `powers_of(x, 3)`, in their own units. λ acts on the scaled ones."""
    mu, s = mean_and_std(features)
    theta = normal_equation((features - mu) / s, y, lam)
    return unscale_theta(theta, mu, s)
