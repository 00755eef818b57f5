"""The steps of exported code that the lessons on classification share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import Array, core
from ..picture import Facts
from ..script import Script, Step
from ..words import say
from .classifying import MAX_POINTS, ClassifierScene, Prepared, SampledScene, sample
from .fitting import is_large

HeldOut = dict[str, tuple[Array, Array]]
Decision = Callable[[Array], Array]

_WORST_CONDITION = 1e10  # of FᵀF + λI, beyond which scikit-learn's solvers may stall


def preparation(scene: ClassifierScene) -> list[Step]:
    """They leave the examples as the screen's model sees them."""
    steps: list[Step] = [say("classifying.code_scaling"), scale] if is_scaled(scene) else []
    if isinstance(scene, SampledScene) and max(scene.data.counts) > MAX_POINTS:
        steps += [say("classifying.code_sample"), take_sample]
    return steps


def is_scaled(scene: ClassifierScene) -> bool:
    return scene.scaled and scene.data.m > 0


def logistic_regression(examples: Prepared, features: Callable[[Array], Array], lam: float, facts: Facts) -> Script:
    """Steps that learn `theta` from the features F, or else copy the screen's, if Newton's method ends elsewhere."""
    X, y, shown = examples.X, examples.y, facts["weights"]
    large = is_large(len(y), len(shown))  # a trial would then take too long
    F = features(X[:: len(y) // 500 + 1] if large else X)  # of many rows, a few tell F's size
    is_learnable = not facts["separable"] if large else _newton_gives(shown, F, y, lam)
    numpy: list[Step] = [learn] if is_learnable else [say("classifying.code_no_single_theta"), take_shown]
    is_firm = np.vdot(F, F) * len(y) / len(F) < _WORST_CONDITION * lam
    fit: list[Step] = [print_sklearn_fit] if is_firm else [say("classifying.code_rotated"), print_rotated_fit]
    return Script(
        settings={"lam": lam} if is_learnable else {"lam": lam, "shown": shown},
        numpy=[*numpy, print_logistic_cost],
        sklearn=[say("classifying.code_c"), make_sklearn_model, *fit],
    )


def _newton_gives(shown: Array, F: Array, y: Array, lam: float) -> bool:
    """With digits to spare for another machine's rounding."""
    try:
        with np.errstate(all="raise", under="ignore"):
            theta = core.logistic.newtons_method(F, y, lam)
    except (FloatingPointError, RuntimeError, np.linalg.LinAlgError):
        return False
    return bool(abs(theta - shown).max() <= 1e-7 * abs(shown).max() + 1e-12)


def scale(X: Array, held_out: HeldOut) -> tuple[Array, HeldOut]:
    mu, s = core.scaling.mean_and_std(X)
    X = (X - mu) / s
    held_out = {role: ((X_held - mu) / s, y_held) for role, (X_held, y_held) in held_out.items()}
    return X, held_out


def take_sample(X: Array, y: Array, m: int, held_out: HeldOut) -> tuple[Array, Array, int]:
    X, y, m = X[sample(m)], y[sample(m)], min(m, MAX_POINTS)
    for role, (X_held, y_held) in held_out.items():
        held_out[role] = X_held[sample(len(y_held))], y_held[sample(len(y_held))]
    return X, y, m


def learn(F: Array, y: Array, lam: float) -> Array:
    theta = core.logistic.newtons_method(F, y, lam)
    return theta


def take_shown(shown: Array) -> Array:
    theta = shown
    return theta


def print_logistic_cost(F: Array, y: Array, theta: Array, lam: float) -> None:
    print("J =", core.logistic.logistic_cost(F, y, theta, lam))


def print_accuracy(X: Array, y: Array, held_out: HeldOut, decision: Decision) -> None:
    print("accuracy =", np.mean((decision(X) >= 0) == y))
    for role, (X_held, y_held) in held_out.items():
        print(f"{role}_accuracy =", np.mean((decision(X_held) >= 0) == y_held))


def make_sklearn_model(lam: float) -> Any:
    from sklearn.linear_model import LogisticRegression

    penalty = {"alpha": lam} if "alpha" in LogisticRegression().get_params() else {"C": 1 / lam if lam else np.inf}
    model = LogisticRegression(**penalty)
    return model


def print_sklearn_fit(model: Any, F: Array, y: Array) -> None:
    model.set_params(solver="newton-cholesky", tol=1e-10).fit(F, y)
    print("weights =", np.append(model.intercept_, model.coef_), " accuracy =", model.score(F, y))


def print_rotated_fit(model: Any, F: Array, y: Array, lam: float) -> None:
    U, sizes, _ = np.linalg.svd(F - F.mean(axis=0), full_matrices=False)
    rotated = U * (np.minimum(sizes, 1e4 * np.sqrt(lam)) if lam else sizes > 1e-11 * sizes[0])
    model.set_params(solver="newton-cg", tol=1e-6, max_iter=1000).fit(rotated, y)
    print("accuracy =", model.score(rotated, y))
