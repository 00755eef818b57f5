"""The SVM's dual problem, in β = αy with y = ±1:

    maximise yᵀβ − ½ βᵀKβ    with    0 ≤ αᵢ ≤ C    and    Σβ = 0.

Each round chooses a working set, solves for its β with the rest held fixed, and updates f = Kβ, until the
KKT conditions hold. Only the working set's block of K is ever stored. The work comes in short steps, and
between any two the solver can be put aside and taken up again.
"""

from copy import copy
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..kernels import blocks, kernel_sum
from .optimality import duality_gap, intercept, pulls, tolerance
from .problem import MARGIN, Problem
from .subproblem import P, Subproblem

Indices = NDArray[np.intp]

Q = dict(new=96, local=400)
MAX_WORKING_SET = 1100
KERNEL_VALUES_PER_STEP = 500_000
MAX_ROUNDS = 3000
# With more free points than one working set holds, the error shrinks by a steady factor and never vanishes.
PIECEWISE_TOLERANCE = 1e-6


@dataclass(eq=False)
class Solver:
    """Every array is replaced, never changed in place, so a paused copy is unharmed by being resumed."""

    problem: Problem
    beta: Array
    f: Array
    counted: Array  # the β that f belongs to
    hint: Array | None  # earlier margins, which choose the first working set
    working: Indices
    subproblem: Subproblem | None = None
    K: Array | None = None
    rounds: int = 0
    gap: float = 1.0
    converged: bool = False

    @classmethod
    def starting_at(cls, problem: Problem, beta: Array, hint: Array | None) -> "Solver":
        zeros = np.zeros(len(beta))
        return cls(problem, beta, zeros, zeros, hint, np.arange(0))

    def paused(self) -> "Solver":
        """A copy that takes O(m) memory."""
        return replace(self, subproblem=copy(self.subproblem), K=None)

    def advance(self) -> None:
        if self.subproblem is not None:
            self._solve_working_set(self.subproblem)
        elif len(changed := (self.beta != self.counted).nonzero()[0]):
            self._update_f(changed[: KERNEL_VALUES_PER_STEP // len(self.f)])
        else:
            self._begin_round()

    def _update_f(self, changed: Indices) -> None:
        X = self.problem.X
        self.f = self.f + kernel_sum(self.problem.kernel, X, X[changed], (self.beta - self.counted)[changed])
        self.counted = self.counted.copy()
        self.counted[changed] = self.beta[changed]

    def _begin_round(self) -> None:
        """Stop if the KKT conditions hold, and otherwise pose the next subproblem."""
        problem, beta = self.problem, self.beta
        low, high = problem.bounds
        residual = MARGIN * problem.y - self.f
        up, down = pulls(residual, beta, low, high)
        worst = up.max() + down.max()
        free = (low < beta) & (beta < high)
        crowded = np.count_nonzero(free) > MAX_WORKING_SET - Q["new"]
        enough = tolerance(beta, problem.lengths)
        self.gap = duality_gap(problem, beta, self.f)
        if worst <= enough or (crowded and max(worst, self.gap) <= PIECEWISE_TOLERANCE):
            self.converged = True
            return
        self.rounds += 1
        if self.rounds > MAX_ROUNDS:
            raise ValueError("the SVM did not converge: lower C or scale the features")

        b = float(np.median(residual[free])) if crowded else intercept(problem.y, self.f)
        up, down = up - b, down + b
        self.working = W = self._neighbourhood(up, down, free) if crowded else self._choose(up, down, free)
        self.K = self._kernel_block()
        target = residual[W] + self.K @ beta[W]
        self.subproblem = Subproblem(target, low[W], high[W], problem.lengths[W], beta[W], beta[W], b, enough)
        if self.hint is None and np.count_nonzero(np.maximum(up, down) > enough) > len(W):
            self.subproblem.goal = P["ease"] * min(worst, 2)  # more rounds will follow, so precision can wait
        self.hint = None

    def _choose(self, up: Array, down: Array, free: NDArray[np.bool_]) -> Indices:
        """The free points, and the worst violators in each direction; failing those, the nearest misses."""
        n_free = np.count_nonzero(free)
        room = min(max(Q["new"], n_free), MAX_WORKING_SET - n_free)
        if n_free + room >= len(free):
            return np.arange(len(free))
        if self.hint is not None:
            nearness = -abs(self.hint - 1)
            up, down = np.where(up > -np.inf, nearness, up), np.where(down > -np.inf, nearness, down)
        chosen = free.copy()
        for pull in (up, down):
            chosen[_largest(np.where(chosen, -np.inf, pull), room // 2)] = True
        return chosen.nonzero()[0]

    def _neighbourhood(self, up: Array, down: Array, free: NDArray[np.bool_]) -> Indices:
        """For too many free points, which means a narrow kernel: those around the worst violator."""
        X, pull = self.problem.X, np.maximum(up, down)
        distance = ((X - X[pull.argmax()]) ** 2).sum(axis=1)
        nearest = _largest(np.where(free | (pull > -0.1), -distance, -np.inf), Q["local"])
        return np.unique(
            np.concatenate([nearest, _largest(up, Q["new"] // 2), _largest(down, Q["new"] // 2)])
        )

    def _solve_working_set(self, subproblem: Subproblem) -> None:
        if self.K is None:
            self.K = self._kernel_block()
        subproblem.advance(self.K)
        if subproblem.solved:
            self.beta = self.beta.copy()
            self.beta[self.working] = subproblem.anchor
            self.subproblem = self.K = None

    def _kernel_block(self) -> Array:
        points = self.problem.X[self.working]
        K = np.empty((len(points), len(points)))
        for part in blocks(*K.shape):
            # The tiny constant cancels because Σβ is fixed, and spares elimination from slow underflows.
            np.add(self.problem.kernel(points[part], points), 1e-30, out=K[part])
        return K


def _largest(values: Array, how_many: int) -> Indices:
    return np.argpartition(-values, how_many - 1)[:how_many]
