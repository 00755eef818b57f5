"""The scene's descent, up to the step that it shows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ... import Array, core
from ...kit.regression.bowls import bowl_of, step_stops
from ...kit.scene import Dataset
from .scene import DescentScene
from .units import as_descent_sees
from .verdict import Ending, judge

EARLY_STEPS = 8  # drawn one by one


@dataclass(frozen=True, eq=False)
class Walk:
    scaler: core.Scaling
    seen: Dataset  # scaled, if the scene says so
    bowl: core.Bowl
    stops: Array  # the steps worth drawing
    path: Array  # θ at each of them
    step: int
    last: int  # less than the scene's steps if the run diverged and was stopped
    theta: Array
    ending: Ending
    pinned: list[Array]  # the path of each pinned run

    @cached_property
    def cost(self) -> float:
        return float(self.bowl.cost(self.theta))

    @property
    def diverges(self) -> bool:
        return self.ending.status == "diverged"

    @cached_property
    def behind(self) -> Array:
        """The path so far. Of a diverging one, more than its early steps would only hatch the plot."""
        return np.vstack([self.path[self.stops < self.step], self.theta])[: EARLY_STEPS if self.diverges else None]

    @cached_property
    def slopes(self) -> Array:
        """∇J here, with rounding error read as 0."""
        A, slopes = self.bowl.A, self.bowl.gradient(self.theta)
        rounding = 1e-14 * np.abs(A).sum(axis=0) * (np.abs(A) @ np.abs(self.theta) + np.abs(self.bowl.b)).max()
        return np.where(np.abs(slopes) < rounding, 0, slopes)


def bowl_for(scene: DescentScene) -> core.Bowl:
    bowl = as_descent_sees(scene)[1].once(bowl_of)
    return bowl.holding(0, scene.start[0][0]) if scene.one_parameter else bowl


def walk_of(scene: DescentScene, bowl: core.Bowl) -> Walk:
    alpha, start, stops = scene.alpha, scene.start[0], step_stops(scene.steps)
    last = int(min(scene.steps, bowl.last_step(alpha, start)))
    step = min(scene.step, last)
    thetas = bowl.theta_at(alpha, np.append(stops, step), start)
    ending = judge(bowl, alpha, step, scene.steps, start)
    pinned = [bowl.theta_at(rate, stops, origin) for rate, origin in scene.pinned_runs]
    return Walk(*as_descent_sees(scene), bowl, stops, thetas[:-1], step, last, thetas[-1], ending, pinned)
