"""Logistic regression: how likely is it that an example has y = 1, and not y = 0?

    h(x)   = g(z),  with z = θ₀ + θ₁x₁ + … + θₙxₙ  and  g(z) = 1 / (1 + e⁻ᶻ)
    J(θ)   = [−Σᵢ (y log h + (1 − y) log(1 − h)) + (λ/2) Σⱼ θⱼ²] / m
    ∂J/∂θⱼ = [Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾ + λθⱼ] / m,  with x₀ = 1

Predict 1 where z ≥ 0. That boundary is straight, unless the features are powers of x₁ and x₂.
X is (m, n), with no column of ones. y is (m,) and θ is (n + 1,). λ never applies to θ₀.
"""

import numpy as np

from .normal import design_matrix


def map_features(X: np.ndarray, degree: int) -> np.ndarray:
    """x₁, x₂, x₁², x₁x₂, x₂², x₁³, … for each row (x₁, x₂) of X."""
    x1, x2 = X.T
    return np.column_stack([x1 ** (i - j) * x2**j for i in range(1, degree + 1) for j in range(i + 1)])


def sigmoid(z: np.ndarray) -> np.ndarray:
    """g(z)."""
    with np.errstate(over="ignore"):  # e⁻ᶻ may be infinite, and g is then 0
        return 1 / (1 + np.exp(-z))


def logistic_loss(z: np.ndarray) -> np.ndarray:
    """−log g(z), in a form that never takes the log of 0. For −log(1 − g(z)), pass −z."""
    return np.maximum(-z, 0) + np.log1p(np.exp(-abs(z)))


def logistic_cost(X: np.ndarray, y: np.ndarray, theta: np.ndarray, lam: float = 0) -> float:
    """J(θ)."""
    z = theta[0] + X @ theta[1:]
    return float(y @ logistic_loss(z) + (1 - y) @ logistic_loss(-z) + lam / 2 * theta[1:] @ theta[1:]) / len(y)


def logistic_gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray, lam: float = 0) -> np.ndarray:
    """∂J/∂θ₀, then ∂J/∂θ₁ … ∂J/∂θₙ."""
    errors = sigmoid(theta[0] + X @ theta[1:]) - y
    return np.append(errors.sum(), errors @ X + lam * theta[1:]) / len(y)


def logistic_descent(X: np.ndarray, y: np.ndarray, theta: np.ndarray, alpha: float, steps: int) -> np.ndarray:
    """θ after `steps` steps of θ := θ − α∇J from the θ given. It is linear regression's rule, with another h."""
    for _ in range(steps):
        theta = theta - alpha * logistic_gradient(X, y, theta)
    return theta


def logistic_hessian(X: np.ndarray, theta: np.ndarray, lam: float = 0) -> np.ndarray:
    """H, the second derivatives ∂²J/∂θⱼ∂θₖ."""
    X = design_matrix(X)
    h = sigmoid(X @ theta)
    return (X.T * (h * (1 - h)) @ X + np.diag([0] + [lam] * (len(theta) - 1))) / len(X)


def newtons_method(X: np.ndarray, y: np.ndarray, lam: float = 0) -> np.ndarray:
    """The θ with the least J, by repeating θ := θ − H⁻¹∇J. It needs no α, and far fewer steps than descent."""
    theta = np.zeros(X.shape[1] + 1)
    for _ in range(300):
        J, slope = logistic_cost(X, y, theta, lam), logistic_gradient(X, y, theta, lam)
        if lam == 0 and len(y) * J < 1e-4:  # the classes are separated, so θ would grow for ever
            return theta
        step = np.linalg.solve(logistic_hessian(X, theta, lam), slope)
        if abs(step @ slope) <= 1e-10 * J:  # nothing is left to gain
            return theta - step
        while logistic_cost(X, y, theta - step, lam) > J:  # the step overshoots
            step = step / 2
        theta = theta - step
    raise RuntimeError("Newton's method did not converge: scale the features")
