"""A descent from θ = 0 up to a chosen step, with a one-line verdict, for lessons that compare it with something."""

from dataclasses import dataclass

import numpy as np

from ... import Array, core
from .. import panels
from ..picture import Item
from ..words import say
from .bowls import DIVERGED_STEPS_DRAWN, step_stops
from .learning_rate import step_count

_LONGEST_DIVERGENCE = 1000


@dataclass(frozen=True, eq=False)
class Run:
    bowl: core.Bowl
    alpha: float
    path: Array  # the steps worth drawing
    theta: Array
    step: int  # less than was asked for if the run diverged and was stopped
    last_step: float  # where that happens
    steps_needed: int | None
    status: str

    @property
    def cost(self) -> float:
        return float(self.bowl.cost(self.theta))

    def costs_at(self, steps: Array) -> Array:
        return self.bowl.cost(self.bowl.theta_at(self.alpha, steps))

    def stops(self, every: list[float]) -> list[float]:
        """For a player: those of `every` that the run reaches."""
        return every if self.last_step > every[-1] else step_stops(int(self.last_step)).tolist()

    def verdict(self) -> Item:
        if self.steps_needed is None:
            return panels.verdict("bad", say("features.diverged", last=f"{self.last_step:,.0f}"))
        needed = step_count(self.steps_needed)
        if self.status == "converged":
            return panels.verdict("good", say("features.arrived", needed=needed))
        return panels.verdict("warn", say("features.under_way", needed=needed))


def run_to(bowl: core.Bowl, alpha: float, step: int) -> Run:
    verdict = bowl.verdict(alpha, step)
    needed = verdict.steps_needed
    last = min(verdict.last_step, _LONGEST_DIVERGENCE) if needed is None else np.inf
    step = int(min(step, last))
    path = bowl.theta_at(alpha, np.append(step_stops(step)[:-1], step))
    drawn = path[:DIVERGED_STEPS_DRAWN] if needed is None else path
    return Run(bowl, alpha, drawn, path[-1], step, last, needed, verdict.status)
