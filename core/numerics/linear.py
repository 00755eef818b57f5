"""The hypothesis, cost, gradient and descent of linear regression, with their input checked."""

from dataclasses import replace

from numpy.typing import ArrayLike

from .. import cost_function
from ..errors import InputError
from . import checks
from .bowl import bowl
from .checks import Array
from .descent import Descent
from .floats import finite, refuses_overflow
from .scaling import scale_features


@refuses_overflow
def hypothesis(X: ArrayLike, theta: ArrayLike) -> Array:
    """h(x) = θ₀ + θ₁x₁ + … + θₙxₙ for each row of X."""
    theta = checks.vector(theta, "theta")
    if theta.size == 0:
        raise InputError("empty", "theta is empty: at least θ₀ is needed")
    return cost_function.hypothesis(checks.matrix(X, columns=len(theta) - 1), theta)


@refuses_overflow
def cost(X: ArrayLike, y: ArrayLike, theta: ArrayLike, lam: float = 0) -> float:
    """J(θ) = [Σ(h − y)² + λΣθⱼ²] / (2m). θ₀ is not penalised."""
    return float(finite(cost_function.cost(*_checked(X, y, theta, lam))))


@refuses_overflow
def gradient(X: ArrayLike, y: ArrayLike, theta: ArrayLike, lam: float = 0) -> Array:
    """∂J/∂θⱼ = [Σ(h − y)xⱼ + λθⱼ] / m, with x₀ = 1 and no λ for θ₀."""
    return cost_function.gradient(*_checked(X, y, theta, lam))


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float,
    steps: int,
    scaling: str | None = None,
    start: ArrayLike | None = None,
) -> Descent:
    """Repeat θ := θ − α∇J(θ) from `start`, which is in the data's own units, or from 0."""
    if scaling is None:
        return bowl(X, y).descend(alpha, steps, start)
    scaler = scale_features(X, scaling)
    if start is not None:
        start = checks.vector(start, "start", len(scaler.mu) + 1)
    run = bowl(scaler.apply(X), y).descend(alpha, steps, None if start is None else scaler.to_scaled(start))
    history = scaler.to_raw(run.history)
    if start is not None:
        history[0] = start
    return replace(run, history=history, scaling=scaler, scaled_history=run.history)


def _checked(X: ArrayLike, y: ArrayLike, theta: ArrayLike, lam: float) -> tuple[Array, Array, Array, float]:
    X, y = checks.examples(X, y)
    return X, y, checks.vector(theta, "theta", X.shape[1] + 1), checks.number(lam, "lam", zero_allowed=True)
