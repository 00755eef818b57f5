"""The steps of the exported code."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import Array, core
from ...kit.classification import steps
from ...kit.classification.classifying import prepared
from ...kit.picture import Facts
from ...kit.script import Script, Step
from ...kit.words import Refusal, say
from .scene import SvmScene

Kernel = Callable[..., Array]

_MOST_TRIED, _STEPS_TRIED = 1000, 10_000  # examples, and steps of SMO: some tenths of a second
# With αK the largest term of z, libsvm may crawl from this mαK on, and misplace a point from this αK on.
_MOST_WORK, _MOST_FOR_ACCURACY = 5e7, 1e4


def script(scene: SvmScene, facts: Facts) -> Script:
    if "J" not in facts:
        raise Refusal("code.nothing_fitted")
    kernels: dict[str, tuple[Kernel, dict[str, float], Step]] = {
        "gaussian": (core.kernels.gaussian_kernel, {"sigma": scene.sigma}, choose_rbf),
        "polynomial": (core.kernels.polynomial_kernel, {"degree": scene.degree}, choose_polynomial),
        "linear": (core.kernels.linear_kernel, {}, choose_linear),
    }
    kernel, shape, choose = kernels[scene.kernel]
    X, y, flat = prepared(scene).X, prepared(scene).y, facts["squared_norm"] == 0
    if tried := len(y) <= _MOST_TRIED:
        by_smo = _smo_reaches(facts["J"], kernel(X, X, **shape), 2 * y - 1, scene.C)
    else:  # each point on the margin slows the other method
        by_smo = scene.kernel == "gaussian" and (scene.C <= 1 or facts["support_count"] - facts["violator_count"] > 500)

    numpy: list[Step] = [*steps.preparation(scene), compare_examples]
    numpy += [solve_by_smo] if by_smo else [say("svm.code_active_set"), solve_by_active_set]
    numpy += [say("svm.code_flat"), drop_rounding] if flat else []
    numpy += [print_cost, steps.print_accuracy]
    if scene.kernel == "linear":
        numpy.append(print_unscaled_theta if scene.scaled else print_theta)

    farthest = X[[np.hypot(*X.T).argmax()]]
    sum_of_alpha = facts["J"] + facts["squared_norm"] / 2
    largest_term = min(scene.C, sum_of_alpha) * kernel(farthest, farthest, **shape).item()
    sklearn: list[Step] = [choose, say("svm.code_dual"), print_sklearn_cost]
    if len(y) * largest_term > _MOST_WORK and not (tried and by_smo):
        sklearn = [say("svm.code_bound"), print_bound]
    elif largest_term < _MOST_FOR_ACCURACY and not flat:
        sklearn.append(print_sklearn_accuracy)
    return Script({"C": scene.C, "kernel": kernel, "shape": shape}, numpy, sklearn)


def _smo_reaches(J: float, K: Array, sign: Array, C: float) -> bool:
    try:
        alpha = core.svm.smo(K, sign, C, _STEPS_TRIED)
    except RuntimeError:
        return False
    return abs(core.svm.svm_cost(K, sign, alpha, core.svm.best_intercept(sign, K @ (alpha * sign)), C) - J) <= 1e-7 * J


def compare_examples(X: Array, y: Array, kernel: Kernel, shape: dict[str, float]) -> tuple[Array, Array]:
    K = kernel(X, X, **shape)
    sign = 2 * y - 1  # the labels as −1 and +1
    return K, sign


def solve_by_smo(K: Array, sign: Array, C: float) -> Array:
    alpha = core.svm.smo(K, sign, C)
    return alpha


def solve_by_active_set(K: Array, sign: Array, C: float) -> Array:
    alpha = active_set(K, sign, C)
    return alpha


def active_set(K: Array, y: Array, C: float) -> Array:
    """The best α, for y = ±1. Each is held at 0 or C, or is free, and then its example lies on the margin."""
    low, high = np.minimum(C * y, 0), np.maximum(C * y, 0)
    beta, free = np.zeros(len(y)), [0]  # β is αy
    for _ in range(100 * len(y)):
        # One linear system gives b, and the step that puts every free example on the margin and keeps Σβ = 0.
        system = np.pad(K[np.ix_(free, free)] * (1 + 1e-14 * np.eye(len(free))), (0, 1), constant_values=1)
        system[-1, -1] = 0
        solution = np.linalg.solve(system, np.append(y[free] - K[free] @ beta, -beta.sum()))
        step, b = solution[:-1], solution[-1]
        bound = np.where(step > 0, high[free], low[free])
        share = abs(bound - beta[free]) / (abs(step) + 1e-100)
        if len(free) > 1 and share.min() < 1:  # a β meets its bound on the way: stop there, and hold it
            beta[free] += share.min() * step
            beta[free.pop(share.argmin())] = bound[share.argmin()]
            continue
        beta[free] = (beta[free] + step).clip(low[free], high[free])
        residual = y - K @ beta - b
        pull = np.where(beta == low, residual, -residual)  # how much each held β would gain by moving
        if pull.max() <= 1e-10 + 2 * abs(residual[free]).max():
            return beta * y
        free.append(int(pull.argmax()))
    raise RuntimeError("the active set did not settle: scale the features")


def drop_rounding(K: Array, sign: Array, alpha: Array) -> Array:
    if np.ptp(K @ (alpha * sign)) < 1e-6:
        alpha = 0 * alpha
    return alpha


def print_cost(
    X: Array, K: Array, sign: Array, alpha: Array, C: float, kernel: Kernel, shape: dict[str, float]
) -> None:
    b = core.svm.best_intercept(sign, K @ (alpha * sign))
    print("J =", core.svm.svm_cost(K, sign, alpha, b, C))

    def decision(points: Array) -> Array:
        return kernel(points, X, **shape) @ (alpha * sign) + b


def print_theta(X: Array, sign: Array, alpha: Array, b: float) -> None:
    print("theta =", np.append(b, (alpha * sign) @ X))


def print_unscaled_theta(X: Array, sign: Array, alpha: Array, b: float, mu: Array, s: Array) -> None:
    print("theta =", core.scaling.unscale_theta(np.append(b, (alpha * sign) @ X), mu, s))


def choose_rbf(shape: dict[str, float]) -> dict[str, Any]:
    options = {"kernel": "rbf", "gamma": 1 / (2 * shape["sigma"] ** 2)}
    return options


def choose_polynomial(shape: dict[str, float]) -> dict[str, Any]:
    options = {"kernel": "poly", "degree": shape["degree"], "gamma": 1, "coef0": 1}
    return options


def choose_linear() -> dict[str, Any]:
    options = {"kernel": "linear"}
    return options


def print_sklearn_cost(X: Array, y: Array, K: Array, C: float, options: dict[str, Any]) -> None:
    from sklearn.svm import SVC

    model = SVC(C=C, tol=1e-6, **options).fit(X, y)
    beta, support = model.dual_coef_[0], model.support_
    print("J =", abs(beta).sum() - beta @ K[np.ix_(support, support)] @ beta / 2)


def print_sklearn_accuracy(model: Any, X: Array, y: Array) -> None:
    print("accuracy =", model.score(X, y))


def print_bound(X: Array, K: Array, sign: Array, C: float, m: int, alpha: Array, decision: steps.Decision) -> None:
    from sklearn import metrics

    beta = alpha * sign
    print("J =", C * m * metrics.hinge_loss(sign, decision(X)) + beta @ K @ beta / 2)
    print("bound =", alpha.sum() - beta @ K @ beta / 2)
