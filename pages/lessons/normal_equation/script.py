"""The steps of the exported code."""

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

    def formula() -> Array:
        used = slice(data.n + scene.redundant if scene.few else None)
        return core.normal.normal_equation(with_copy(data.X[used], scene.redundant)[:, kept], data.y[used], scene.lam)

    solve: list[Step]
    if formula_gives(facts["theta"][parameters], formula, data.m * data.n):
        solve = [solve_by_formula]
    elif remedy == "pseudo":
        solve, settings["rank"] = [say("code.stable"), solve_by_svd], facts["rank"]
    else:
        solve = [say("code.stable"), solve_by_qr]
    if remedy == "drop":
        solve, settings["kept"] = [drop_redundant, *solve, restore_dropped], kept
    held_out = print_held_out_costs_with_copy if scene.redundant else print_held_out_costs
    return Script(
        settings,
        numpy=[
            *[add_copy] * scene.redundant,
            *[use_few] * scene.few,
            *solve,
            print_fit,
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


def restore_dropped(every_feature: Array, theta: Array, kept: list[int]) -> tuple[Array, Array]:
    X, slopes = every_feature, np.zeros(every_feature.shape[1])
    slopes[kept] = theta[1:]
    theta = np.append(theta[0], slopes)
    return X, theta


def print_fit(X: Array, y: Array, theta: Array, lam: float) -> None:
    print("theta =", theta, " J =", core.cost_function.cost(X, y, theta, lam))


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
