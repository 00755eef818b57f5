"""The linear hypothesis, its cost and the cost's gradient, as the lectures write them."""

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array
from .floats import refuses_overflow


@refuses_overflow
def hypothesis(X: ArrayLike, theta: ArrayLike) -> Array:
    """h(x) = θ₀ + θ₁x₁ + … + θₙxₙ for each row of X."""
    theta = checks.vector(theta, "theta")
    if theta.size == 0:
        raise InputError("empty", "theta is empty: at least θ₀ is needed")
    return theta[0] + checks.matrix(X, columns=len(theta) - 1) @ theta[1:]


@refuses_overflow
def cost(X: ArrayLike, y: ArrayLike, theta: ArrayLike, lam: float = 0) -> float:
    """J(θ) = [Σ(h − y)² + λΣθⱼ²] / (2m). θ₀ is not penalised."""
    X, y, theta, lam = _checked(X, y, theta, lam)
    m = len(y)
    errors = hypothesis(X, theta) - y
    return float((np.sum(errors**2) + np.sum(lam * theta[1:] * theta[1:])) / (2 * m))


@refuses_overflow
def gradient(X: ArrayLike, y: ArrayLike, theta: ArrayLike, lam: float = 0) -> Array:
    """∂J/∂θⱼ = [Σ(h − y)xⱼ + λθⱼ] / m, with x₀ = 1 and no λ for θ₀."""
    X, y, theta, lam = _checked(X, y, theta, lam)
    m = len(y)
    errors = hypothesis(X, theta) - y
    return np.append(errors.sum(), errors @ X + lam * theta[1:]) / m


def parameters(thetas: ArrayLike, size: int) -> Array:
    """One θ or a stack of them, shaped (..., size)."""
    thetas = checks.finite_array(thetas, "theta")
    if thetas.shape[-1:] != (size,):
        raise InputError("wrong_shape", f"theta must have {size} values along its last axis, not shape {thetas.shape}")
    return thetas


def _checked(X: ArrayLike, y: ArrayLike, theta: ArrayLike, lam: float) -> tuple[Array, Array, Array, float]:
    X, y = checks.examples(X, y)
    return X, y, checks.vector(theta, "theta", X.shape[1] + 1), checks.number(lam, "lam", zero_allowed=True)
