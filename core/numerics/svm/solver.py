"""The SVM's dual problem, in β = αy with y = ±1:

    maximise yᵀβ − ½ βᵀKβ    with    0 ≤ αᵢ ≤ C    and    Σβ = 0.

Each round improves some of the β with the rest held fixed, and updates f = Kβ, until the KKT conditions hold.
Far from the optimum a round solves a `subproblem`, which moves many points at once. Near it, as after a small
edit, a round walks a `path`, which moves one at a time and far more cheaply. Only a block of K is ever stored.
The work comes in short steps, and between any two the solver can be put aside and taken up again.
"""

import math
from copy import copy
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ...errors import NumericalError
from ..checks import Array
from ..gaussian_sum import gaussian_sum, grid_pays
from ..kernels import kernel_sum
from . import cold_start, path, working_set
from .optimality import duality_gap, hidden_by_rounding, intercept, pulls, tolerance
from .problem import MARGIN, Problem
from .subproblem import Mask, Subproblem

Indices = NDArray[np.intp]

KERNEL_VALUES_PER_STEP = 500_000
MAX_STEPS = 60_000
# Sound problems stall about once for every 40 points at worst. Where rounding swamps the margin, they would for ever.
FREE_STALLS, POINTS_PER_STALL = 60, 16
# With more free points than one working set holds, the error shrinks by a steady factor and never vanishes.
CROWDED_TOLERANCE = 1e-6
# Where rounding leaves a larger duality gap than this, there is no answer worth showing.
MAX_GAP = 1e-3
# A violation below which walking beats subproblems.
NEAR = 0.1
# A walk is given up after a leg that covers less than this share of the way, and for good after so many legs.
LEAST_COVERED, MAX_LEGS = 0.07, 20


@dataclass(eq=False)
class Solver:
    """Every array is replaced, never changed in place, so a paused copy is unharmed by being resumed."""

    problem: Problem
    beta: Array
    f: Array
    counted: Array  # the β that f belongs to
    slack: Array | None = None  # each point's distance from the margin, where the next walk should start
    walk_below: float = NEAR
    legs: int = 0
    working: Indices = field(default_factory=lambda: np.arange(0))
    subproblem: Subproblem | None = None
    K: Array | None = None
    largest_epsilon: float = math.inf
    steps: int = 0
    stalls: int = 0
    gap: float = 1.0
    converged: bool = False

    def paused(self) -> "Solver":
        """A copy that takes O(m) memory."""
        return replace(self, subproblem=copy(self.subproblem), K=None)

    def advance(self) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise NumericalError(
                "no_convergence", f"the SVM did not converge in {MAX_STEPS:,} steps: lower C or scale the features"
            )
        if self.subproblem is not None:
            self._solve_working_set(self.subproblem)
        elif len(changed := (self.beta != self.counted).nonzero()[0]):
            self._update_f(changed)
        elif self.steps == 1 and self.slack is None and cold_start.suits(self.problem):
            self.beta = cold_start.rough_beta(self.problem)
        else:
            self._begin_round()

    def _begin_round(self) -> None:
        """Stop if the KKT conditions hold, and otherwise walk or pose the next subproblem."""
        problem, beta = self.problem, self.beta
        low, high = problem.bounds
        residual = MARGIN * problem.y - self.f
        up, down = pulls(residual, beta, low, high)
        worst, enough = up.max() + down.max(), tolerance(beta, problem.lengths)
        free = (low < beta) & (beta < high)
        crowded = working_set.is_crowded(free)
        b = intercept(problem.y, self.f)
        self.gap = duality_gap(problem, beta, self.f, b)
        if worst <= enough or (crowded and max(worst, self.gap) <= CROWDED_TOLERANCE):
            if self.gap > MAX_GAP:
                raise hidden_by_rounding()
            self.converged = True
            return

        if crowded:
            b = float(residual[free].mean())
        up, down = up - b, down + b
        self.slack, slack = None, self.slack
        if worst < self.walk_below and self.legs < MAX_LEGS and not crowded:
            arriving = self._walk(residual - b, np.maximum(up, down), free, slack)
            self.walk_below = math.inf if arriving else min(worst / 10, NEAR)
            return

        chosen = working_set.for_subproblem(up, down, free, problem.X)
        self.working = W = chosen.nonzero()[0]
        self.K = problem.kernel_matrix(problem.X[W])
        goal = min(worst, 2) * self._share_to_leave(np.maximum(up, down)[~chosen] > enough)
        target = residual[W] + self.K @ beta[W]
        self.subproblem = Subproblem(target, low[W], high[W], problem.lengths[W], beta[W], beta[W], b, enough, goal)
        self.subproblem.start(residual[W], self.largest_epsilon)

    def _walk(self, residual: Array, pull: Array, free: Mask, slack: Array | None) -> bool:
        """One leg of the path, and whether it went well enough to walk on."""
        self.legs += 1
        # After an edit, a large C makes every point look like a violator. The old slack is a better guide.
        watched = working_set.for_path(free, -pull if slack is None else slack)
        if slack is None:
            slack = np.where(pull < 0, -pull, pull.max() / 2)  # so the worst violators are met first
        leg = path.walk(self.problem, watched, self.beta, residual, slack)
        if leg is None:
            return False
        self.beta = self.beta.copy()
        self.beta[watched] = leg.beta
        if watched.all():
            self.f, self.counted = self.f + leg.rise, self.beta
        if LEAST_COVERED <= leg.covered < 1:
            self.slack = slack.copy()
            self.slack[watched] = leg.slack
        return leg.covered >= LEAST_COVERED

    def _share_to_leave(self, violating_outside: Mask) -> float:
        """How much of the violation this round may leave. Precision is wasted if more rounds follow."""
        if len(violating_outside) == 0 and self.walk_below < NEAR:  # every point is in, and walking has failed
            return 0
        return 0.3 if violating_outside.any() else 0.1

    def _solve_working_set(self, subproblem: Subproblem) -> None:
        if self.K is None:
            self.K = self.problem.kernel_matrix(self.problem.X[self.working])
        self.stalls += subproblem.stalled
        if self.stalls > FREE_STALLS + len(self.f) / POINTS_PER_STALL:
            raise hidden_by_rounding()
        subproblem.advance(self.K)
        if subproblem.solved:
            self.beta = self.beta.copy()
            self.beta[self.working] = subproblem.anchor
            if len(self.K) == len(self.f):
                self.f, self.counted = self.K @ self.beta, self.beta
            # A round that stopped early hands on its ε, or the next would undo its work.
            self.largest_epsilon = 2 * subproblem.epsilon if subproblem.goal else math.inf
            self.subproblem = self.K = None

    def _update_f(self, changed: Indices) -> None:
        X, sigma = self.problem.X, self.problem.sigma
        if sigma is not None and grid_pays(X, len(changed), sigma):
            self.f, self.counted = self.f + gaussian_sum(X, self.beta - self.counted, sigma), self.beta
            return
        changed = changed[: KERNEL_VALUES_PER_STEP // len(X)]
        self.f = self.f + kernel_sum(self.problem.kernel, X, X[changed], (self.beta - self.counted)[changed])
        self.counted = self.counted.copy()
        self.counted[changed] = self.beta[changed]
