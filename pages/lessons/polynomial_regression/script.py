"""The steps of the exported code."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import Array, core
from ...kit.picture import Facts
from ...kit.regression.steps import HeldOut, formula_gives, least_squares, pseudo_inverse
from ...kit.scene import Dataset
from ...kit.script import Script, Step
from ...kit.words import say
from .scene import PolynomialScene

Features = Callable[[Array], Array]


def script(scene: PolynomialScene, facts: Facts) -> Script:
    data, lam, terms, rank = scene.data, scene.lam, facts["terms_used"], facts["rank"]
    degree = len(terms) if scene.model == "terms" else scene.degree
    powers = scene.model == "polynomial" or terms == core.numerics.terms.POWERS[:degree]
    settings: dict[str, object] = {"degree": degree, "lam": lam} if powers else {"terms": terms, "lam": lam}
    deficient = rank <= degree and not lam

    def formula() -> Array:
        x = data.X[:, 0]
        features = core.polynomial.powers_of(x, degree) if powers else core.polynomial.terms_of(x, terms)
        theta = core.polynomial.fit_curve(features, data.y, lam)
        return np.append(theta, core.cost_function.cost(features, data.y, theta))

    shown = facts["theta"]
    steps: list[Step]
    if shown is not None and not deficient and formula_gives(np.append(shown, facts["J"]), formula, data.m * degree):
        steps = [use_powers if powers else use_terms, fit_by_formula]
    elif powers:
        settings["highest"] = degree if lam else rank - 1
        # With λ > 0 the powers of a shifted x would be other features, and give another curve.
        steps = [shrink] if lam else [say("polynomial_regression.code_centre"), centre]
        steps += [say("polynomial_regression.code_lower") * deficient, use_powers_of_u, scale]
        steps += [say("code.stable"), solve_by_qr, predict_scaled, *[print_in_powers_of_x] * (shown is not None)]
    elif deficient:
        settings["rank"] = rank
        steps = [use_terms, scale, say("polynomial_regression.code_alike"), solve_by_svd]
        steps += [predict_scaled, print_unscaled]
    else:
        steps = [use_terms, scale, say("code.stable"), solve_by_qr, predict_scaled, print_unscaled]
    check = fit_mean if rank == 1 else fit_components if deficient and not powers else fit_ridge
    costs: list[Step] = [print_cost]
    if data.m < data.size:
        rough = powers and not lam and rank > 1 and _nearly_dependent(data, rank - 1)
        costs += [say("polynomial_regression.code_rough"), print_rough_costs] if rough else [print_held_out_costs]
    if "prediction" in facts:
        settings["x"] = facts["x"]
        costs.append(print_prediction)
    return Script(settings, numpy=[*steps, *costs], sklearn=[check, print_model_cost])


def _nearly_dependent(data: Dataset, degree: int) -> bool:
    """Whether the powers are so alike, even with x centred, that rounding shows between the training points."""
    x = data.X[:: data.m // 1000 + 1, 0]
    powers = core.polynomial.powers_of((x - np.median(x)) / (np.ptp(x) or 1), degree)
    sizes = np.linalg.svd(core.scale_features(powers).apply(powers), compute_uv=False)
    return sizes[0] > 1e9 * sizes[-1]


def use_powers(degree: int) -> Features:
    def features(X: Array) -> Array:
        return core.polynomial.powers_of(X[:, 0], degree)

    return features


def use_terms(terms: tuple[str, ...]) -> Features:
    def features(X: Array) -> Array:
        return core.polynomial.terms_of(X[:, 0], terms)

    return features


def fit_by_formula(X: Array, y: Array, lam: float, features: Features) -> Features:
    theta = core.polynomial.fit_curve(features(X), y, lam)
    print("theta =", theta)

    def h(X: Array) -> Array:
        return core.cost_function.hypothesis(features(X), theta)

    return h


def print_cost(X: Array, y: Array, h: Features) -> None:
    print("J =", np.mean((h(X) - y) ** 2) / 2)


def print_prediction(x: Array, h: Features) -> None:
    print("prediction =", h(x[None])[0])


def print_held_out_costs(h: Features, held_out: HeldOut) -> None:
    for role, (X_held, y_held) in held_out.items():
        print(f"J_{role} =", np.mean((h(X_held) - y_held) ** 2) / 2)


def print_rough_costs(h: Features, held_out: HeldOut) -> None:
    for role, (X_held, y_held) in held_out.items():
        print(f"J_{role} is about", np.mean((h(X_held) - y_held) ** 2) / 2)


def centre(X: Array) -> tuple[float, float]:
    middle, width = float(np.median(X)), np.ptp(X) or 1
    return middle, width


def shrink(X: Array) -> tuple[float, float]:
    middle, width = 0, abs(X).max() or 1  # so that no power overflows
    return middle, width


def use_powers_of_u(middle: float, width: float, highest: int) -> Features:
    def features(X: Array) -> Array:
        return core.polynomial.powers_of((X[:, 0] - middle) / width, highest)

    return features


def scale(X: Array, features: Features) -> Array:
    mu, s = core.scaling.mean_and_std(features(X))
    Z = (features(X) - mu) / s
    return Z


def solve_by_qr(Z: Array, y: Array, lam: float) -> Array:
    scaled_theta = least_squares(Z, y, lam)
    return scaled_theta


def solve_by_svd(Z: Array, y: Array, rank: int) -> Array:
    scaled_theta = np.append(y.mean(), pseudo_inverse(Z, rank - 1) @ (y - y.mean()))
    return scaled_theta


def predict_scaled(features: Features, mu: Array, s: Array, scaled_theta: Array) -> Features:
    def h(X: Array) -> Array:
        return core.cost_function.hypothesis((features(X) - mu) / s, scaled_theta)

    return h


def print_unscaled(scaled_theta: Array, mu: Array, s: Array) -> None:
    print("theta =", core.scaling.unscale_theta(scaled_theta, mu, s))


def print_in_powers_of_x(scaled_theta: Array, mu: Array, s: Array, middle: float, width: float, degree: int) -> None:
    in_u = np.polynomial.Polynomial(core.scaling.unscale_theta(scaled_theta, mu, s), [middle - width, middle + width])
    theta = in_u.convert().coef
    print("theta =", np.pad(theta, (0, degree + 1 - len(theta))))


def fit_ridge(X: Array, y: Array, m: int, lam: float, features: Features) -> Any:
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    ridge = Ridge(alpha=lam * m / (m - 1), solver="svd")  # StandardScaler divides by m, not m − 1
    model = make_pipeline(StandardScaler(), ridge).fit(features(X), y)
    return model


def fit_components(X: Array, y: Array, rank: int, features: Features) -> Any:
    from sklearn.decomposition import PCA
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    components = PCA(rank - 1, svd_solver="full")
    model = make_pipeline(StandardScaler(), components, StandardScaler(), LinearRegression()).fit(features(X), y)
    return model


def fit_mean(X: Array, y: Array) -> Any:
    from sklearn.dummy import DummyRegressor

    model = DummyRegressor().fit(X, y)
    return model


def print_model_cost(X: Array, y: Array, model: Any, features: Features) -> None:
    print("J =", np.mean((model.predict(features(X)) - y) ** 2) / 2)
