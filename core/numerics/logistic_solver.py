"""Newton's method for the weights w that minimise

    Σᵢ log(1 + exp(−yᵢ fᵢ·w)) + (λ/2) Σ_{j≥1} θⱼ²,    θ = T w,    yᵢ = ±1.

The rows fᵢ are features of a moderate size, whatever the data's units; T takes their weights to the θ that
the lecture penalises. Steps: choose a well-conditioned basis, then repeat direction, line search, stop test.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..logistic import logistic_loss, sigmoid
from .checks import Array
from .conditioning import independent, orthonormal, well_conditioned
from .tall import row_blocks

MAX_STEPS = 300
# A fit that needs more steps than this is nearly separable, and its Hessian nearly singular.
QUICK_STEPS = 25
# Stop when a step would gain less than this share of the cost. That last step squares the error again.
TOLERANCE = 1e-10
# Separable data has no optimum at λ = 0. The weights stop growing once the summed loss is this small.
SEPARATED_LOSS = 1e-4
# With large unscaled features a tiny θ separates the data, and the penalty can be as good as absent too.
NEGLIGIBLE_COST = 1e-7
# A margin beyond this counts as this, because arithmetic near underflow is many times slower.
SURE = 300


@dataclass(frozen=True, eq=False)
class Optimum:
    weights: Array
    theta: Array
    cost: float
    converged: bool
    separable: bool


def minimise(features: Array, y: Array, T: Array, lam: float, guess: Array | None) -> Optimum:
    """`guess` holds earlier values of fᵢ·w. At λ = 0 it is ignored, since where no optimum exists the place
    at which the solver stops would depend on it. `features` may be large, so it is overwritten and not copied."""
    penalty = np.sqrt(lam) * T[1:]
    basis = None
    gram = features.T @ features + penalty.T @ penalty
    if not well_conditioned(gram):
        features, penalty, basis = orthonormal(features, penalty) if lam else independent(features)
        gram = np.eye(features.shape[1])
    A = features.T
    A *= y  # w @ A gives the margins yᵢ fᵢ·w

    w, converged, separable = np.zeros(len(A)), False, False
    if guess is not None and lam:
        warm = np.linalg.solve(gram - (1 - 1e-6) * penalty.T @ penalty, A @ (guess * y))
        if _cost(warm @ A, penalty @ warm) < len(y) * np.log(2):
            w, converged, separable = _newton(A, penalty, warm)
    if separable or not converged:
        w, converged, separable = _newton(A, penalty, np.zeros(len(A)))

    weights = w if basis is None else basis @ w
    theta = T @ weights
    if lam:
        theta[1:] = penalty[: len(T) - 1] @ w / np.sqrt(lam)  # without the cancellation in T @ weights
    cost = float(logistic_loss(w @ A).sum() + lam / 2 * theta[1:] @ theta[1:]) / len(y)
    return Optimum(weights, theta, cost, converged, separable)


def _cost(margins: Array, penalised: Array) -> float:
    return float(logistic_loss(np.minimum(margins, SURE)).sum() + penalised @ penalised / 2)


def _newton(A: Array, penalty: Array, w: Array) -> tuple[Array, bool, bool]:
    """The weights, whether they converged, and whether the data proved separable with no penalty to speak of."""
    ridge = penalty.T @ penalty
    unpenalised = not penalty.any()
    margins, penalised, parts = w @ A, penalty @ w, row_blocks(A.shape[1])
    cost = _cost(margins, penalised)
    for steps in range(MAX_STEPS):
        if cost < (SEPARATED_LOSS if unpenalised else NEGLIGIBLE_COST):
            return w, True, True
        smaller = sigmoid(-np.minimum(abs(margins), SURE))  # of h and 1 − h
        downhill = A @ np.where(margins > 0, smaller, 1 - smaller) - penalised @ penalty
        weights = np.sqrt(smaller * (1 - smaller))
        weighted = (A[:, part] * weights[part] for part in parts)  # the loss's Hessian is Σ block · blockᵀ
        if steps < QUICK_STEPS:
            step = _quick_direction(weighted, ridge, downhill)
        else:
            step = _careful_direction(weighted, penalty, downhill)
        gain = abs(float(step @ downhill))  # twice the fall in cost that the step promises
        change, penalised_change = step @ A, penalty @ step
        if gain <= TOLERANCE * cost:
            # Points on the boundary itself keep the cost above 0 while all the others still move outwards.
            receding = unpenalised and change.max() > 0.5 and change.min() > -1e-6
            return w + step * (change.min() > -0.5), True, bool(receding)
        for length in 0.5 ** np.arange(50):
            there = margins + length * change, penalised + length * penalised_change
            if (lower := _cost(*there)) <= cost - 1e-4 * length * gain:
                w, (margins, penalised), cost = w + length * step, there, lower
                break
        else:
            if steps >= QUICK_STEPS:
                break
    return w, False, False


def _quick_direction(weighted: Iterable[Array], ridge: Array, downhill: Array) -> Array:
    """Newton's step, −H⁻¹∇."""
    hessian = sum((block.dot(block.T) for block in weighted), ridge)
    hessian.ravel()[:: len(hessian) + 1] *= 1 + 1e-14  # solvable even when few points still carry weight
    return np.asarray(np.linalg.solve(hessian, downhill))


def _careful_direction(weighted: Iterable[Array], penalty: Array, downhill: Array) -> Array:
    """The same through H = RᵀR, which keeps twice the digits because H is never formed."""
    factors, sizes = zip(*((np.linalg.qr(block.T, mode="r"), np.abs(block).max()) for block in weighted), strict=True)
    floor = 1e-12 * max(sizes) * np.eye(len(downhill))
    R = np.asarray(np.linalg.qr(np.vstack([*factors, penalty, floor]), mode="r"))
    return np.linalg.solve(R, np.linalg.solve(R.T, downhill))
