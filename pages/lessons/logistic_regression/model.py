"""The θ on screen, whether it is the best, set by hand or on its way down; and how well it does."""

import time
from dataclasses import dataclass, replace
from functools import cached_property
from math import log

import numpy as np
from numpy.typing import ArrayLike

from ... import Array, core
from ...kit.classification.classifying import Prepared, prepared
from ...kit.classification.fitting import fitted, is_large
from ...kit.workspace import Workspace
from .scene import LogisticScene


@dataclass(frozen=True, eq=False)
class Model:
    examples: Prepared
    weights: Array  # θ for the features as they are fitted: scaled, if the scene says so
    theta: Array  # in the data's own units

    @classmethod
    def of(cls, examples: Prepared, weights: Array) -> "Model":
        return cls(examples, weights, examples.scaling.to_raw(weights))

    def decision(self, X: ArrayLike) -> Array:
        """z, for X in the data's own units."""
        return core.cost_function.hypothesis(self.examples.to_model(X), self.weights)

    @cached_property
    def z(self) -> Array:
        """Of each training example."""
        return core.cost_function.hypothesis(self.examples.X, self.weights)

    @cached_property
    def cost(self) -> float:
        return float(losses(self.z, self.examples.y).mean())


@dataclass(frozen=True, eq=False)
class Solution:
    model: Model | None  # to show
    best: Model | None  # None for one class, and while it is being fitted
    separable: bool  # so `best` is only where the fit stopped
    path: Array  # the weights at each step of a descent
    progress: float | None


def losses(z: Array, y: Array) -> Array:
    """−ln h where y = 1, and −ln(1 − h) where y = 0."""
    return core.logistic_loss(z * (2 * y - 1))


def least_z(threshold: float) -> float:
    """g(z) reaches the threshold where z reaches this."""
    return log(threshold / (1 - threshold))


def by_hand(scene: LogisticScene) -> Model:
    examples, theta = prepared(scene), np.array(scene.theta[0][: scene.data.n + 1])
    return Model(examples, examples.scaling.to_scaled(theta), theta)


def solve(scene: LogisticScene, work: Workspace) -> Solution:
    examples = prepared(scene)
    large = is_large(len(examples.y), scene.data.n + 1)
    outcome = fitted(scene, work, (), lambda _start: core.fit_logistic(examples.X, examples.y), large)
    best = Model.of(examples, outcome.fit.theta) if outcome.fit else None
    separable = bool(outcome.fit and outcome.fit.separable)
    solution = Solution(best, best, separable, np.empty((0, scene.data.n + 1)), outcome.progress)
    if scene.method == "best":
        return solution
    if scene.method == "hand":
        return replace(solution, model=by_hand(scene))
    path = _descent(scene, work)
    progress = len(path) / (scene.step + 1) if len(path) <= scene.step else outcome.progress
    return replace(solution, model=Model.of(examples, path[-1]), path=path, progress=progress)


def _descent(scene: LogisticScene, work: Workspace) -> Array:
    """Up to the scene's step, or as far as there is time to go. The steps taken are kept for the next picture."""
    examples = prepared(scene)
    key = examples, scene.theta, scene.alpha
    if work.kept.get("descent", (None,))[0] != key:
        work.kept["descent"] = key, [by_hand(scene).weights]
    path, deadline = work.kept["descent"][1], time.perf_counter() + work.seconds
    while len(path) <= scene.step:
        path.append(core.logistic.logistic_descent(examples.X, examples.y, path[-1], scene.alpha, steps=1))
        if time.perf_counter() > deadline:
            break
    return np.array(path[: scene.step + 1])
