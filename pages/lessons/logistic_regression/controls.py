"""The controls for each way of getting θ, and the verdict on the θ that it gave."""

from itertools import pairwise

import numpy as np

from ...kit import panels
from ...kit.classification import classifying
from ...kit.classification.classifying import prepared, round_width
from ...kit.formulas import num, theta
from ...kit.picture import Item, named
from ...kit.regression.bowls import step_stops
from ...kit.scene.fields import linear_stops
from ...kit.scene.paths import cell_path
from ...kit.words import say
from .model import Model, Solution
from .scene import LAST_STEP, ZERO, LogisticScene

_ARRIVED = 5e-4  # above the least J
_STEPS = step_stops(LAST_STEP).tolist()


def controls(scene: LogisticScene, solution: Solution) -> list[Item]:
    methods = {name: say(f"logistic_regression.{name}") for name in ("hand", "descent", "best")}
    method = panels.options(scene, "method", say("logistic_regression.method"), methods)
    if scene.method == "hand":
        return [method, *_theta_sliders(scene)]
    if scene.method == "descent":
        restart = panels.button("set", say("logistic_regression.from_zero"), enabled=scene.theta != ZERO, theta=ZERO)
        return [
            method,
            panels.slider(scene, "alpha", colour="alpha", within=(1e-3, 10)),
            panels.player(scene, "step", _STEPS),
            panels.row(classifying.scaling_switch(), restart),
        ]
    if not solution.best:
        return [method]
    rounded = [float(f"{weight:.10g}") for weight in (*solution.best.theta, 0)][:3]
    return [method, panels.button("set", say("logistic_regression.adjust"), method="hand", theta=[rounded])]


def _theta_sliders(scene: LogisticScene) -> list[Item]:
    """Their reach follows the view, so it holds still while points are dragged."""
    sides = np.reshape(scene.view, (2, 2))[: scene.data.n]
    weights = [round_width(35 / (high - low)) for low, high in sides]
    intercept = round_width(max(10, 0.7 * float(np.abs(sides.mean(axis=1)) @ weights)))
    return [
        panels.slider(
            scene,
            cell_path("theta", 0, j),
            theta(j),
            "theta",
            stops=linear_stops(-reach, reach, reach / 100),
            control=f"theta{j}",
        )
        for j, reach in enumerate([intercept, *weights])
    ]


def status_of(scene: LogisticScene, solution: Solution) -> str:
    model, best = solution.model, solution.best
    if model is None or best is None:
        return "unfitted"
    if scene.method == "descent":
        costs = [Model.of(prepared(scene), weights).cost for weights in solution.path[-3:-1]] + [model.cost]
        if any(later > earlier + 1e-9 for earlier, later in pairwise(costs)):
            return "overshooting"
    if solution.separable:
        return "separable"
    return "least" if model.cost <= best.cost + _ARRIVED else "above"


def verdict(scene: LogisticScene, solution: Solution, status: str) -> list[Item]:
    if solution.progress is not None:
        return [panels.progress_bar(say("classifying.fitting", count=f"{scene.data.m:,}"), solution.progress)]
    if not (solution.model and solution.best):
        if scene.data.n == 1 and classifying.obstacle(scene):
            return [panels.verdict("plain", say("logistic_regression.one_class"))]
        return classifying.obstacle(scene) or classifying.out_of_reach(scene)
    tone = {"least": "good", "above": "plain"}.get(status, "warn")
    words = say(f"logistic_regression.{status}", cost=num(solution.model.cost), least=num(solution.best.cost))
    return named("verdict", panels.verdict(tone, words))
