"""Newton's method for the weights w that minimise

    Σᵢ log(1 + exp(−yᵢ fᵢ·w)) + (λ/2) Σ_{j≥1} θⱼ²,    θ = T w,    yᵢ = ±1.

The rows fᵢ are features of a moderate size, whatever the data's units; T takes their weights to the θ that
the lecture penalises. Steps: choose a well-conditioned basis, then repeat direction, line search, stop test.
"""

from dataclasses import dataclass

import numpy as np

from .checks import Array

MAX_STEPS = 300
# Stop when a step would gain less than this share of the cost. That last step squares the error again.
TOLERANCE = 1e-11
# Separable data has no optimum at λ = 0. The weights stop growing once the summed loss is this small.
SEPARATED_LOSS = 1e-4


@dataclass(frozen=True, eq=False)
class Optimum:
    weights: Array
    theta: Array
    cost: float
    converged: bool
    separable: bool


def softplus(z: Array) -> Array:
    """log(1 + eᶻ), which neither overflows nor rounds small values to 0."""
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def minimise(features: Array, y: Array, T: Array, lam: float, guess: Array | None) -> Optimum:
    """`guess` holds earlier values of fᵢ·w. At λ = 0 it is ignored, since where no optimum exists the place
    at which the solver stops would depend on it."""
    penalty = np.sqrt(lam) * T[1:]
    basis = None
    gram = features.T @ features + penalty.T @ penalty
    if not _well_conditioned(gram):
        features, penalty, basis = _orthonormal(features, penalty) if lam else _independent(features)
        gram = np.eye(features.shape[1])
    A = features.T * y  # w @ A gives the margins yᵢ fᵢ·w

    w, converged, separable = np.zeros(len(A)), False, False
    if guess is not None and lam:
        warm = np.linalg.solve(gram - (1 - 1e-6) * penalty.T @ penalty, guess @ features)
        if _objective(warm @ A, penalty @ warm) < len(y) * np.log(2):
            w, converged, separable = _newton(A, penalty, warm)
    if not converged:
        w, converged, separable = _newton(A, penalty, np.zeros(len(A)))

    weights = w if basis is None else basis @ w
    theta = T @ weights
    if lam:
        theta[1:] = penalty @ w / np.sqrt(lam)  # the same values, without the cancellation in T @ weights
    return Optimum(weights, theta, _objective(w @ A, penalty @ w) / len(y), converged, separable)


def _objective(margins: Array, penalised: Array) -> float:
    return float(softplus(-margins).sum() + penalised @ penalised / 2)


def _newton(A: Array, penalty: Array, w: Array) -> tuple[Array, bool, bool]:
    """The weights, whether they converged, and whether the data proved separable with no penalty."""
    ridge = penalty.T @ penalty
    unpenalised = not penalty.any()
    margins = w @ A
    cost = _objective(margins, penalty @ w)
    for _ in range(MAX_STEPS):
        if unpenalised and cost < SEPARATED_LOSS:
            return w, True, True
        step, gain = _direction(A, ridge, w, margins)
        change = step @ A
        if gain <= TOLERANCE * cost:
            # Points on the boundary itself keep the cost above 0 while all the others still move outwards.
            receding = unpenalised and change.max() > 0.5 and change.min() > -1e-6
            return w + step * (change.min() > -0.5), True, bool(receding)
        for halvings in range(50):
            length = 0.5**halvings
            trial, moved = w + length * step, margins + length * change
            lower = _objective(moved, penalty @ trial)
            if lower <= cost - 1e-4 * length * gain:
                break
        else:
            break
        w, margins, cost = trial, moved, lower
    return w, False, False


def _direction(A: Array, ridge: Array, w: Array, margins: Array) -> tuple[Array, float]:
    """Newton's step −H⁻¹∇, and twice the fall in cost that it promises."""
    root = np.exp(-0.5 * np.minimum(np.abs(margins), 300))
    small = root * root
    larger = 1 / (1 + small)
    downhill = A @ (np.where(margins > 0, small, 1) * larger) - ridge @ w
    weighted = A * (root * larger)  # √(h(1 − h))
    hessian = weighted @ weighted.T + ridge
    hessian.flat[:: len(w) + 1] *= 1 + 1e-14  # solvable even when few points still carry weight
    step = np.linalg.solve(hessian, downhill)
    return step, abs(float(step @ downhill))


def _well_conditioned(gram: Array) -> bool:
    """Whether every eigenvalue exceeds 1e-8 once the diagonal is scaled to 1."""
    diagonal = gram.diagonal()
    try:
        np.linalg.cholesky(gram - np.diag(1e-8 * np.maximum(diagonal, 1e-8)))
    except np.linalg.LinAlgError:
        return False
    return True


def _orthonormal(features: Array, penalty: Array) -> tuple[Array, Array, Array]:
    """Features and penalty in a basis where the two, stacked, have orthonormal columns; and that basis."""
    m, terms = features.shape
    # The last rows bound any weight that neither the data nor the penalty can resolve.
    stack = np.vstack([features, penalty, 1e-8 * np.eye(terms)])
    # Unscaled data makes sizes differ by 1e20. QR keeps the small entries only if the large ones come first.
    size = np.abs(stack)
    rows, columns = np.argsort(-size.max(axis=1)), np.argsort(-size.max(axis=0))
    Q, R = np.linalg.qr(stack[rows][:, columns])
    Q = Q[np.argsort(rows)]
    return Q[:m], Q[m:-terms], np.linalg.inv(R)[np.argsort(columns)]


def _independent(features: Array) -> tuple[Array, Array, Array]:
    """The same with no penalty: directions that the data cannot tell apart get no weight."""
    U, singular, Vt = np.linalg.svd(features, full_matrices=False)
    kept = singular > 1e-11 * singular[0]
    return U[:, kept], np.zeros((0, kept.sum())), Vt[kept].T / singular[kept]
