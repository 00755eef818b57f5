"""The steps of the exported code."""

import numpy as np

from ... import Array, core
from ...kit.picture import Facts
from ...kit.regression.steps import descent_steps, minimum_steps, print_held_out_costs
from ...kit.script import Script, Step
from ...kit.words import say
from .scene import DescentScene


def script(scene: DescentScene, facts: Facts) -> Script:
    descent: list[Step] = [*descent_steps(scene.data, facts["step"]), measure]
    if scene.one_parameter:
        descent = [descend_slope, measure_cost]
    return Script(
        settings={"theta": np.array(scene.start[0]), "alpha": scene.alpha, "steps": facts["step"]}
        | ({"intercept": scene.start[0][0]} if scene.one_parameter else {}),
        numpy=[
            *([scale, *descent, say("code.unscale"), unscale] if scene.scaled else [leave_unscaled, *descent]),
            print_line,
            *[print_held_out_costs] * (scene.data.m < scene.data.size),
        ],
        sklearn=[say("code.straight_to_minimum"), print_best_slope]
        if scene.one_parameter
        else minimum_steps(scene.data, scene.scaled),
    )


def leave_unscaled(X: Array) -> Array:
    Z = X  # no feature scaling
    return Z


def scale(X: Array) -> Array:
    mu, s = core.scaling.mean_and_std(X)
    Z = (X - mu) / s
    return Z


def measure(Z: Array, y: Array, theta: Array) -> None:
    print("J =", core.cost_function.cost(Z, y, theta), " alpha_limit =", core.descent.largest_alpha(Z))


def descend_slope(Z: Array, y: Array, theta: Array, alpha: float, steps: int) -> None:
    for _ in range(steps):
        theta[1] -= alpha * core.cost_function.gradient(Z, y, theta)[1]


def measure_cost(Z: Array, y: Array, theta: Array) -> None:
    print("J =", core.cost_function.cost(Z, y, theta))


def print_best_slope(Z: Array, y: Array, intercept: float) -> None:
    from sklearn.linear_model import LinearRegression

    model = LinearRegression(fit_intercept=False).fit(Z, y - intercept)
    print("least =", np.mean((intercept + model.predict(Z) - y) ** 2) / 2)


def unscale(theta: Array, mu: Array, s: Array) -> Array:
    theta = core.scaling.unscale_theta(theta, mu, s)
    return theta


def print_line(theta: Array) -> None:
    print("theta =", theta)
