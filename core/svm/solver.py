"""The SVM's dual problem, in β = αy with y = ±1:

    maximise yᵀβ − ½ βᵀKβ    with    0 ≤ αᵢ ≤ C    and    Σβ = 0.

Each round chooses a working set, solves for its β with the rest held fixed, and updates f = Kβ, until the
KKT conditions hold. Only the working set's block of K is ever stored. The work comes in short steps, and
between any two the solver can be put aside and taken up again.
"""

import math
from copy import copy
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..kernels import blocks, kernel_sum
from . import working_set
from .optimality import duality_gap, intercept, pulls, tolerance
from .problem import MARGIN, Problem
from .subproblem import Mask, Subproblem

Indices = NDArray[np.intp]

KERNEL_VALUES_PER_STEP = 500_000
MAX_STEPS = 60_000
# With more free points than one working set holds, the error shrinks by a steady factor and never vanishes.
CROWDED_TOLERANCE = 1e-6
# Where rounding leaves a larger duality gap than this, there is no answer worth showing.
MAX_GAP = 1e-3


@dataclass(eq=False)
class Solver:
    """Every array is replaced, never changed in place, so a paused copy is unharmed by being resumed."""

    problem: Problem
    beta: Array
    f: Array
    counted: Array  # the β that f belongs to
    old_margins: Array | None = None  # of a warm start, until they have chosen the first working set
    working: Indices = field(default_factory=lambda: np.arange(0))
    subproblem: Subproblem | None = None
    K: Array | None = None
    warm: bool = False
    largest_epsilon: float = math.inf
    steps: int = 0
    gap: float = 1.0
    converged: bool = False

    def paused(self) -> "Solver":
        """A copy that takes O(m) memory."""
        return replace(self, subproblem=copy(self.subproblem), K=None)

    def advance(self) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise ValueError(f"the SVM did not converge in {MAX_STEPS:,} steps: lower C or scale the features")
        if self.subproblem is not None:
            self._solve_working_set(self.subproblem)
        elif len(changed := (self.beta != self.counted).nonzero()[0]):
            self._update_f(changed[: KERNEL_VALUES_PER_STEP // len(self.f)])
        else:
            self._begin_round()

    def _begin_round(self) -> None:
        """Stop if the KKT conditions hold, and otherwise pose the next subproblem."""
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
                raise ValueError("rounding hides the SVM's optimum: scale the features, or lower C or the degree")
            self.converged = True
            return

        if crowded:
            b = float(residual[free].mean())
        up, down = up - b, down + b
        chosen = self._choose_working_set(up, down, free)
        self.working = W = chosen.nonzero()[0]
        self.K = self._kernel_block()
        goal = min(worst, 2) * self._share_to_leave(np.maximum(up, down)[~chosen] > enough)
        target = residual[W] + self.K @ beta[W]
        self.subproblem = Subproblem(target, low[W], high[W], problem.lengths[W], beta[W], beta[W], b, enough, goal)
        if self.old_margins is None:
            self.subproblem.start_cold(residual[W], self.largest_epsilon)
        else:
            self.subproblem.start_warm()
            self.warm, self.old_margins = True, None

    def _share_to_leave(self, violating_outside: Mask) -> float:
        """How much of the violation this round may leave. Precision is wasted if more rounds follow."""
        if self.old_margins is not None or len(violating_outside) == 0:
            return 0
        if violating_outside.any():
            return 0.3
        return 0 if self.warm else 0.1

    def _choose_working_set(self, up: Array, down: Array, free: Mask) -> Mask:
        if working_set.is_crowded(free):
            return working_set.neighbourhood(up, down, free, self.problem.X)
        if self.old_margins is not None:
            return working_set.near_old_margin(up, down, free, self.old_margins)
        return working_set.worst_violators(up, down, free)

    def _solve_working_set(self, subproblem: Subproblem) -> None:
        if self.K is None:
            self.K = self._kernel_block()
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
        X = self.problem.X
        self.f = self.f + kernel_sum(self.problem.kernel, X, X[changed], (self.beta - self.counted)[changed])
        self.counted = self.counted.copy()
        self.counted[changed] = self.beta[changed]

    def _kernel_block(self) -> Array:
        points = self.problem.X[self.working]
        K = np.empty((len(points), len(points)))
        for part in blocks(*K.shape):
            # The tiny constant cancels because Σβ is fixed, and spares elimination from slow underflows.
            strip = self.problem.kernel(points[part], points[part.start :]) + 1e-30
            K[part, part.start :], K[part.start :, part] = strip, strip.T
        return K
