"""The cost of linear regression as the exact quadratic that it is: nothing here depends on m."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array
from .contours import level_sets
from .floats import EPS, TINY, lengths, refuses_overflow
from .least_squares import reduce
from .linear import parameters
from .modes import COST_TOLERANCE, Axes, Modes, principal_axes
from .run import Descent, Status
from .span import Span, shortest, span

MAX_STEPS = 1_000_000


@dataclass(frozen=True, eq=False)
class Bowl:
    """J(θ) = least + ½‖Aθ − b‖², where AᵀA = XᵀX/m. A sum of squares, so it is never negative."""

    A: Array
    b: Array
    least: float
    theta: Array
    """A minimiser; in a trough, the one nearest to 0."""
    y_variance: float

    @property
    def rank(self) -> int:
        """The number of directions in which J curves: all of them when λ > 0."""
        return len(self.A)

    @property
    @refuses_overflow
    def curvatures(self) -> Array:
        """The eigenvalues of XᵀX/m (plus the penalty's), largest first; exactly 0 along a trough."""
        return np.append(self._axes.sigma**2, np.zeros(len(self.theta) - self.rank))

    @property
    def alpha_limit(self) -> float:
        """Descent is stable below this α. Infinite only for a slice or profile that is level everywhere."""
        steepest = float(self.curvatures[0])
        return 2 / steepest if steepest else math.inf

    @property
    def condition(self) -> float:
        """The largest curvature over the smallest; infinite for a trough."""
        steepest, flattest = self.curvatures[[0, -1]].tolist()
        return steepest / flattest if flattest else math.inf

    @refuses_overflow
    def cost(self, thetas: ArrayLike) -> Array:
        """J at each θ of a stack shaped (..., n + 1)."""
        errors = parameters(thetas, len(self.theta)) @ self.A.T - self.b
        return self.least + np.sum(errors**2, axis=-1) / 2

    @refuses_overflow
    def gradient(self, theta: ArrayLike) -> Array:
        return (parameters(theta, len(self.theta)) @ self.A.T - self.b) @ self.A

    @refuses_overflow
    def step(self, theta: ArrayLike, alpha: float) -> Array:
        """The lecture's update, θⱼ := θⱼ − α ∂J/∂θⱼ for every j at once."""
        theta, alpha = parameters(theta, len(self.theta)), checks.number(alpha, "alpha")
        return theta - alpha * self.gradient(theta)

    @refuses_overflow
    def descend(self, alpha: float, steps: int, start: ArrayLike | None = None) -> Descent:
        """`step`, repeated. Any α from `alpha_limit` up has diverged, however slowly J grows."""
        alpha, steps = checks.number(alpha, "alpha"), checks.count(steps, "steps", 0, MAX_STEPS)
        modes = self._modes(alpha, start)
        limit = self.alpha_limit
        converged_at = modes.first_converged(self._cost_scale(modes), steps) if alpha < limit else None
        status: Status = "diverged" if alpha >= limit else "running" if converged_at is None else "converged"
        taken = np.arange(min(steps, modes.last_step()) + 1.0)
        history, costs = modes.thetas(taken), modes.costs(taken)
        return Descent(history, costs, status, limit, modes.overshoots(), converged_at)

    @refuses_overflow
    def theta_at(self, alpha: float, step_numbers: ArrayLike, start: ArrayLike | None = None) -> Array:
        """θ after each number of steps, shaped (..., n + 1). A diverged run stays where `descend` stops."""
        steps = checks.finite_array(step_numbers, "step_numbers")
        if np.any((steps < 0) | (steps != np.floor(steps))):
            raise InputError("out_of_range", "step_numbers must be whole numbers from 0")
        modes = self._modes(checks.number(alpha, "alpha"), start)
        thetas = modes.thetas(np.minimum(steps.ravel(), modes.last_step()))
        return thetas.reshape(*steps.shape, len(self.theta))

    @refuses_overflow
    def steps_to_converge(self, alpha: float, start: ArrayLike | None = None) -> int | None:
        """The first step at which `descend` says "converged"; None if it diverges."""
        alpha = checks.number(alpha, "alpha")
        modes = self._modes(alpha, start)
        return modes.first_converged(self._cost_scale(modes), math.inf) if alpha < self.alpha_limit else None

    @refuses_overflow
    def last_step(self, alpha: float, start: ArrayLike | None = None) -> float:
        """Where `descend` stops a diverging run; infinite for a stable one."""
        return self._modes(checks.number(alpha, "alpha"), start).last_step()

    @refuses_overflow
    def surface(self, theta0s: ArrayLike, theta1s: ArrayLike) -> Array:
        """J on a grid, shaped (len theta1s, len theta0s)."""
        self._require_two_parameters("surface")
        theta0s, theta1s = checks.vector(theta0s, "theta0s"), checks.vector(theta1s, "theta1s")
        J = np.full((len(theta1s), len(theta0s)), self.least)
        for (a0, a1), b in zip(self.A / math.sqrt(2), self.b / math.sqrt(2), strict=True):
            errors = (a1 * theta1s - b)[:, None]
            # A triangular A has θ₀ in its first row only, which spares the second a pass over the grid.
            J += np.square(errors + a0 * theta0s if a0 else errors)
        return J

    @refuses_overflow
    def contours(self, levels: ArrayLike, window: ArrayLike) -> tuple[Array, Array]:
        """NaN-separated (xs, ys) of J = level in and just around the window (x0, x1, y0, y1)."""
        self._require_two_parameters("contours")
        heights = checks.vector(levels, "levels") - self.least
        return level_sets(self.A, self.theta, np.sqrt(2 * heights[heights > TINY]), window)

    @refuses_overflow
    def slice(self, i: int, j: int, through: ArrayLike | None = None) -> "Bowl":
        """J over (θᵢ, θⱼ) with the others held at `through`, by default the minimiser."""
        pair, others = self._split(i, j)
        held = self.theta if through is None else checks.vector(through, "through", len(self.theta))
        return self._part(self.A[:, pair], self.b - self.A[:, others] @ held[others])

    @refuses_overflow
    def profile(self, i: int, j: int) -> "Bowl":
        """J over (θᵢ, θⱼ) with the others at their best for each pair."""
        pair, others = self._split(i, j)
        columns = _span(self.A[:, others + pair])
        kept = np.array(columns.kept, dtype=int)
        # Only the directions that the other parameters cannot reach still cost anything.
        beyond = columns.Q[:, kept >= len(others)].T
        A = beyond @ self.A[:, pair]
        A[np.abs(A) <= _noise(self.A[:, pair])] = 0
        if len(others) not in columns.kept:
            A[:, 0] = 0
        return self._part(A, beyond @ self.b)

    @cached_property
    def _axes(self) -> Axes:
        return principal_axes(self.A)

    def _modes(self, alpha: float, start: ArrayLike | None) -> Modes:
        size = len(self.theta)
        theta = np.zeros(size) if start is None else checks.vector(start, "start", size)
        return Modes(self._axes, theta, (self.A @ theta - self.b) @ self._axes.U, self.least, alpha)

    def _cost_scale(self, modes: Modes) -> float:
        # An exact fit has no least J to be relative to: use y's spread, or for a constant y its size.
        spread = self.y_variance or max(float(self.b @ self.b), modes.size**2)
        return max(self.least, COST_TOLERANCE * spread / 2)

    def _split(self, i: int, j: int) -> tuple[list[int], list[int]]:
        n = len(self.theta) - 1
        pair = [checks.count(i, "i", 0, n), checks.count(j, "j", 0, n)]
        if i == j:
            raise InputError("out_of_range", f"i and j must be different parameters, not both {i}")
        return pair, [k for k in range(n + 1) if k not in pair]

    def _part(self, A: Array, b: Array) -> "Bowl":
        columns = _span(A)
        reachable = b @ columns.Q
        least = self.least + float(np.sum((b - columns.Q @ reachable) ** 2)) / 2
        theta = shortest(columns.W @ reachable, columns.null)
        return Bowl(columns.Q.T @ A, reachable, least, theta, self.y_variance)

    def _require_two_parameters(self, name: str) -> None:
        if len(self.theta) != 2:
            raise InputError(
                "wrong_shape", f"{name} needs 2 parameters, not {len(self.theta)}: take a slice or a profile"
            )


@refuses_overflow
def bowl(X: ArrayLike, y: ArrayLike, lam: float = 0) -> Bowl:
    """The J of `cost`, reduced once in O(mn²)."""
    X, y = checks.examples(X, y)
    problem = reduce(X, y, checks.number(lam, "lam", zero_allowed=True))
    A = np.zeros((len(problem.R) + 1, X.shape[1] + 1))
    A[0, 0], A[0, 1:], A[1:, 1:] = 1, problem.mu, problem.R
    return Bowl(A, np.append(problem.y_mean, problem.z), problem.least, problem.theta, problem.y_variance)


def _noise(A: Array) -> Array:
    return 16 * EPS * lengths(A)


def _span(A: Array) -> Span:
    return span(A, _noise(A), max_rank=len(A))
