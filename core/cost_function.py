"""Linear regression: how well does the hypothesis with parameters θ fit m examples?

    h(x)   = θ₀ + θ₁x₁ + … + θₙxₙ
    J(θ)   = [Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)² + λ Σⱼ θⱼ²] / 2m
    ∂J/∂θⱼ = [Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾ + λθⱼ] / m,  with x₀ = 1

X is (m, n), a row for each example and no column of ones. y is (m,) and θ is (n + 1,).
λ is 0 until the lecture on regularisation, and never applies to θ₀.
"""

import numpy as np


def hypothesis(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """h(x) for each row of X."""
    return theta[0] + X @ theta[1:]


def cost(X: np.ndarray, y: np.ndarray, theta: np.ndarray, lam: float = 0) -> float:
    """J(θ)."""
    m = len(y)
    errors = hypothesis(X, theta) - y
    return float(errors @ errors + lam * theta[1:] @ theta[1:]) / (2 * m)


def gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray, lam: float = 0) -> np.ndarray:
    """∂J/∂θ₀, then ∂J/∂θ₁ … ∂J/∂θₙ."""
    m = len(y)
    errors = hypothesis(X, theta) - y
    return np.append(errors.sum(), errors @ X + lam * theta[1:]) / m
