"""Batch gradient descent for linear regression, with or without feature scaling."""

from dataclasses import replace

from numpy.typing import ArrayLike

from . import checks
from .quadratic import bowl
from .run import Descent
from .scaling import scale_features


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float,
    steps: int,
    scaling: str | None = None,
    start: ArrayLike | None = None,
) -> Descent:
    """Repeat θ := θ − α∇J(θ) (`Bowl.step`) from `start`, which is in the data's own units, or from 0."""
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
