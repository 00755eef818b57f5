"""The steps of the exported code."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import Array, core
from ...kit.picture import Facts
from ...kit.regression.steps import HeldOut, formula_gives, least_squares, print_held_out_costs, pseudo_inverse
from ...kit.script import Script, Step
from ...kit.words import say
from .design import COPY_FACTOR, with_copy
from .scene import EquationScene


def script(scene: EquationScene, facts: Facts) -> Script:
    data, remedy, parameters = scene.data, facts["remedy"], facts["parameters"]
    settings: dict[str, object] = {"lam": scene.lam}
    kept = [j - 1 for j in parameters[1:]]

    def is_right(step: Callable[[Array, Array, Any], Array], setting: float) -> bool:
        def theta() -> Array:
            used = slice(data.n + scene.redundant if scene.few else None)
            X, y = with_copy(data.X[used], scene.redundant)[:, kept], data.y[used]
            return step(X, y, setting)

        return formula_gives(facts["theta"][parameters], theta, data.m * data.n)

    solve: list[Step]
    report: list[Step] = [print_fit]
    if is_right(solve_by_formula, scene.lam):
        solve = [solve_by_formula]
    elif remedy == "pseudo":
        settings["rank"] = facts["rank"]
        if is_right(solve_by_svd, facts["rank"]):
            solve = [say("code.stable"), solve_by_svd]
        else:
            solve = [say("normal_equation.code_centred"), solve_centred]
            if not is_right(solve_centred, facts["rank"]):
                report = [say("normal_equation.code_another"), print_one_best_fit]
    else:
        solve = [say("code.stable"), solve_by_qr]
    if remedy == "drop":
        solve, settings["kept"] = [drop_redundant, *solve, restore_dropped], kept
    if "prediction" in facts:
        settings["x"] = with_copy(facts["x"][None], scene.redundant)[0]
        report.append(print_prediction)
    held_out = print_held_out_costs_with_copy if scene.redundant else print_held_out_costs
    return Script(
        settings,
        numpy=[
            *[add_copy] * scene.redundant,
            *[use_few] * scene.few,
            *solve,
            *report,
            *[held_out] * (data.m < data.size),
        ],
        sklearn=[say("normal_equation.same_fit"), print_least_cost]
        if facts["singular"] and not scene.lam
        else [print_ridge],
    )


def add_copy(X: Array) -> Array:
    X = np.column_stack([X, COPY_FACTOR * X[:, 0]])
    return X


def use_few(X: Array, y: Array) -> tuple[Array, Array]:
    n = X.shape[1]
    X, y = X[:n], y[:n]
    return X, y


def drop_redundant(X: Array, kept: list[int]) -> tuple[Array, Array]:
    every_feature, X = X, X[:, kept]
    return every_feature, X


def solve_by_formula(X: Array, y: Array, lam: float) -> Array:
    theta = core.normal.normal_equation(X, y, lam)
    return theta


def solve_by_qr(X: Array, y: Array, lam: float) -> Array:
    theta = least_squares(X, y, lam)
    return theta


def solve_by_svd(X: Array, y: Array, rank: int) -> Array:
    theta = pseudo_inverse(core.normal.design_matrix(X), rank) @ y
    return theta


def solve_centred(X: Array, y: Array, rank: int) -> Array:
    mu, s = core.scaling.mean_and_std(X)
    Z = (X - mu) / s
    inverse = pseudo_inverse(Z, rank - 1)
    theta = core.scaling.unscale_theta(np.append(y.mean(), inverse @ (y - y.mean())), mu, s)
    # The directions in which the weights can move without changing J, and what θ₀ must do meanwhile.
    free = np.linalg.svd(inverse @ Z)[2][rank - 1 :] / s
    shifts = np.where(abs(free @ mu) > 1e-6 * (abs(free) @ abs(mu)), -free @ mu, 0)
    trough = np.linalg.qr(np.column_stack([shifts, free]).T)[0]
    slopes = (theta - trough @ (trough.T @ theta))[1:]
    theta = np.append(y.mean() - slopes @ mu, slopes)
    return theta


def restore_dropped(every_feature: Array, theta: Array, kept: list[int]) -> tuple[Array, Array]:
    X, slopes = every_feature, np.zeros(every_feature.shape[1])
    slopes[kept] = theta[1:]
    theta = np.append(theta[0], slopes)
    return X, theta


def print_fit(X: Array, y: Array, theta: Array, lam: float) -> None:
    print("theta =", theta, " J =", core.cost_function.cost(X, y, theta, lam))


def print_one_best_fit(X: Array, y: Array, theta: Array) -> None:
    print("one of the best theta =", theta, " J =", core.cost_function.cost(X, y, theta))


def print_prediction(x: Array, theta: Array) -> None:
    print("prediction =", core.cost_function.hypothesis(x, theta))


def print_held_out_costs_with_copy(theta: Array, held_out: HeldOut) -> None:
    for role, (X_held, y_held) in held_out.items():
        with_its_copy = np.column_stack([X_held, COPY_FACTOR * X_held[:, 0]])
        print(f"J_{role} =", core.cost_function.cost(with_its_copy, y_held, theta))


def print_ridge(X: Array, y: Array, lam: float) -> None:
    from sklearn.linear_model import Ridge

    model = Ridge(alpha=lam, solver="svd").fit(X, y)
    print("theta =", np.append(model.intercept_, model.coef_))


def print_least_cost(X: Array, y: Array) -> None:
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = make_pipeline(StandardScaler(), LinearRegression()).fit(X, y)
    print("J =", np.mean((model.predict(X) - y) ** 2) / 2)
