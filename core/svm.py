"""The support vector machine: the boundary with the widest margin, at a price C for each violation of it.

    minimise  J = C Σᵢ max(0, 1 − y⁽ⁱ⁾ z(x⁽ⁱ⁾)) + ½‖w‖²,  with z(x) = wᵀx + b

Here y is −1 or +1. The best w is a mix of the examples, Σᵢ αᵢ y⁽ⁱ⁾ x⁽ⁱ⁾, so x matters only through inner
products, and any kernel can take their place:

    z(x) = Σᵢ αᵢ y⁽ⁱ⁾ K(x, x⁽ⁱ⁾) + b
    α maximises  Σᵢ αᵢ − ½‖w‖²,  with 0 ≤ αᵢ ≤ C  and  Σᵢ αᵢ y⁽ⁱ⁾ = 0

The examples with αᵢ > 0 are the support vectors. K is (m, m), the kernel of every pair of examples.
"""

import numpy as np


def hinge_loss(z: np.ndarray) -> np.ndarray:
    """max(0, 1 − z), the lecture's cost₁(z). For cost₀, pass −z."""
    return np.maximum(0, 1 - z)


def svm_cost(K: np.ndarray, y: np.ndarray, alpha: np.ndarray, b: float, C: float) -> float:
    """J."""
    beta = alpha * y
    return float(C * hinge_loss(y * (K @ beta + b)).sum() + beta @ K @ beta / 2)


def smo(K: np.ndarray, y: np.ndarray, C: float, steps: int = 1_000_000) -> np.ndarray:
    """α by sequential minimal optimisation: improve two at a time, until no pair can be improved."""
    beta = np.zeros(len(y))  # αy, whose sum must stay 0: what one gains, another loses
    low, high = np.minimum(C * y, 0), np.maximum(C * y, 0)
    residual = y.astype(float)  # y − Kβ, the gain from raising each β
    for _ in range(steps):
        i = np.where(beta < high, residual, -np.inf).argmax()  # the best to raise
        gain = np.where(beta > low, residual[i] - residual, 0).clip(min=0)
        if gain.max() < 1e-12:
            return beta * y
        curvature = (K[i, i] + K.diagonal() - 2 * K[i]).clip(min=1e-12)
        j = (gain**2 / curvature).argmax()  # the best to lower with it
        step = min(gain[j] / curvature[j], high[i] - beta[i], beta[j] - low[j])
        beta[i] += step
        beta[j] -= step
        residual -= step * (K[i] - K[j])
    raise RuntimeError("SMO did not converge: lower C or scale the features")


def best_intercept(y: np.ndarray, f: np.ndarray) -> float:
    """The b with the least hinge loss, given f = z − b at each example; the middle one if several tie."""
    # The loss has a corner at each b = y − f. Its slope is the corners passed minus the positive examples.
    corners, positives = np.sort(y - f), np.count_nonzero(y > 0)
    return float(corners[positives - 1] + corners[positives]) / 2
