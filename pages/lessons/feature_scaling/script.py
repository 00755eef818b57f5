"""The steps of the exported code."""

from collections.abc import Callable

import numpy as np

from ... import Array, core
from ...kit.picture import Facts
from ...kit.regression.steps import descent_steps, minimum_steps, print_held_out_costs
from ...kit.script import Script
from ...kit.words import say
from .scene import ScalingScene


def script(scene: ScalingScene, facts: Facts) -> Script:
    data = scene.data
    mean_and_spread = core.scaling.mean_and_std if scene.scaling == "std" else core.scaling.mean_and_range
    settings = {"mean_and_spread": mean_and_spread, "alpha": scene.alpha, "steps": facts["step"]}
    asked = "prediction" in facts
    return Script(
        settings=settings | ({"x": facts["x"]} if asked else {}),
        numpy=[
            scale,
            *descent_steps(data, facts["step"]),
            print_scaled,
            say("feature_scaling.scale_input") * asked,
            *[predict_scaled] * asked,
            say("code.unscale"),
            print_unscaled,
            *[predict_unscaled] * asked,
            *[print_held_out_costs] * (data.m < data.size),
        ],
        sklearn=minimum_steps(data),
    )


def scale(X: Array, mean_and_spread: Callable[[Array], tuple[Array, Array]]) -> tuple[Array, Array]:
    mu, s = mean_and_spread(X)
    Z = (X - mu) / s
    print("raw_alpha_limit =", core.descent.largest_alpha(X), " alpha_limit =", core.descent.largest_alpha(Z))
    theta = np.zeros(len(mu) + 1)
    return Z, theta


def predict_scaled(theta: Array, x: Array, mu: Array, s: Array) -> None:
    print("prediction =", core.cost_function.hypothesis((x - mu) / s, theta))


def print_scaled(Z: Array, y: Array, theta: Array) -> None:
    print("scaled_theta =", theta, " J =", core.cost_function.cost(Z, y, theta))


def print_unscaled(theta: Array, mu: Array, s: Array) -> None:
    theta = core.scaling.unscale_theta(theta, mu, s)
    print("theta =", theta)


def predict_unscaled(theta: Array, x: Array) -> None:
    print("raw_prediction =", core.cost_function.hypothesis(x, theta))
