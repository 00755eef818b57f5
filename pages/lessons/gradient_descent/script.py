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
    return Script(
        settings={"theta": np.array(scene.start[0]), "alpha": scene.alpha, "steps": facts["step"]},
        numpy=[
            *([scale, *descent, say("code.unscale"), unscale] if scene.scaled else [leave_unscaled, *descent]),
            print_line,
            *[print_held_out_costs] * (scene.data.m < scene.data.size),
        ],
        sklearn=minimum_steps(scene.data, scene.scaled),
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


def unscale(theta: Array, mu: Array, s: Array) -> Array:
    theta = core.scaling.unscale_theta(theta, mu, s)
    return theta


def print_line(theta: Array) -> None:
    print("theta =", theta)
