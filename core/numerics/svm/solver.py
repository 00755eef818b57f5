"""The SVM's dual problem, in β = αy with y = ±1:

    maximise yᵀβ − ½ βᵀKβ    with    0 ≤ αᵢ ≤ C    and    Σβ = 0.

SMO improves two of the β at a time. Each round here improves hundreds, a `working_set`, and then updates f = Kβ,
until the KKT conditions hold. The first round after an edit walks a `path`, which usually ends at the optimum.
The others solve a `subproblem`. Only a block of K is ever stored.
The work comes in short steps, and between any two the solver can be put aside and taken up again.
"""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ...errors import NumericalError
from ...svm import best_intercept
from ..checks import Array
from ..kernel_sums import gaussian_sum, grid_pays, kernel_sum
from . import path, working_set
from .optimality import duality_gap, hidden_by_rounding, pulls, tolerance
from .problem import MARGIN, Problem
from .subproblem import Subproblem

Indices = NDArray[np.intp]

KERNEL_VALUES_PER_STEP = 500_000
MAX_STEPS = 60_000
# Sound problems stall about once for every 40 points at worst. Where rounding swamps the margin, they would for ever.
FREE_STALLS, POINTS_PER_STALL = 60, 16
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
    slack: Array | None = None  # each point's distance from the margin before an edit
    working: Indices = field(default_factory=lambda: np.arange(0))
    subproblem: Subproblem | None = None
    K: Array | None = None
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
        b = best_intercept(problem.y, self.f)
        self.gap = duality_gap(problem, beta, self.f, b)
        if worst <= enough or (crowded and max(worst, self.gap) <= CROWDED_TOLERANCE):
            if self.gap > MAX_GAP:
                raise hidden_by_rounding()
            self.converged = True
            return

        self.slack, slack = None, self.slack
        if slack is not None and not crowded:
            # After an edit, a large C makes every point look like a violator. The old slack is a better guide.
            watched, self.beta = working_set.for_path(free, slack), beta.copy()
            with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
                self.beta[watched] = path.walk(problem, watched, beta, residual - b, slack)
            return

        if crowded:
            b = float(residual[free].mean())
        up, down = up - b, down + b
        chosen = working_set.for_subproblem(up, down, free, problem.X)
        self.working = W = chosen.nonzero()[0]
        self.K = problem.kernel_matrix(problem.X[W])
        more_to_come = (np.maximum(up, down)[~chosen] > enough).any()  # precision would then be wasted
        goal = 0.3 * min(worst, 2) if more_to_come else 0
        target = residual[W] + self.K @ beta[W]
        self.subproblem = Subproblem(target, low[W], high[W], problem.lengths[W], beta[W], beta[W], b, enough, goal)
        self.subproblem.start(residual[W])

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
