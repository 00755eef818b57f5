"""The cost of linear regression as the exact quadratic that it is: nothing here depends on m."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array, parameters
from .contours import level_sets
from .descent import COST_TOLERANCE, Axes, Descent, Modes, Verdict, principal_axes
from .floats import EPS, ROUNDING, TINY, lengths, refuses_overflow, zero_below
from .least_squares import Span, centred_factor, ridge, shortest, span
from .scaling import Scaling

MAX_STEPS = 1_000_000


@dataclass(frozen=True, eq=False)
class Bowl:
    """J(θ) = least + ½‖Aθ − b‖², where AᵀA = XᵀX/m. A sum of squares, so it is never negative.

    Except after `slice`, `holding` or `profile`, A's first row is (1, μ₁, …, μₙ), and its other rows leave out θ₀.
    """

    A: Array
    b: Array
    least: float
    theta: Array
    """A minimiser; in a trough, the one nearest to 0."""
    y_variance: float
    null: Array
    """Its columns are the directions along a trough, one for each redundant feature."""

    @property
    def rank(self) -> int:
        """The number of directions in which J curves: all of them when λ > 0."""
        return len(self.A)

    @property
    @refuses_overflow
    def curvatures(self) -> Array:
        """The eigenvalues of XᵀX/m (plus the penalty's), largest first; exactly 0 along a trough."""
        return np.append(self._axes[1] ** 2, np.zeros(len(self.theta) - self.rank))

    @property
    def alpha_limit(self) -> float:
        """Descent is stable below this α. Infinite only for a slice or profile that is level everywhere."""
        steepest = float(self.curvatures[0])
        return 2 / steepest if steepest else math.inf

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
    def verdict(self, alpha: float, steps: float, start: ArrayLike | None = None) -> Verdict:
        """How a run stands after so many steps. Any α from `alpha_limit` up has diverged, however slowly J grows."""
        alpha, steps = checks.number(alpha, "alpha"), checks.number(steps, "steps", zero_allowed=True)
        modes = self._modes(alpha, start)
        # An exact fit has no least J to be relative to: use y's spread, or for a constant y its size.
        spread = self.y_variance or max(float(self.b @ self.b), modes.size**2)
        return modes.verdict(steps, alpha < self.alpha_limit, max(self.least, COST_TOLERANCE * spread / 2))

    @refuses_overflow
    def descend(self, alpha: float, steps: int, start: ArrayLike | None = None) -> Descent:
        """`step`, repeated."""
        steps = checks.count(steps, "steps", 0, MAX_STEPS)
        verdict, modes = self.verdict(alpha, steps, start), self._modes(alpha, start)
        taken = np.arange(min(steps, verdict.last_step) + 1.0)
        history, costs, unscaled = modes.thetas(taken), modes.costs(taken), Scaling.identity(len(self.theta) - 1)
        return Descent(history, costs, self.alpha_limit, unscaled, history, **vars(verdict))

    @refuses_overflow
    def theta_at(self, alpha: float, step_numbers: ArrayLike, start: ArrayLike | None = None) -> Array:
        """θ after each number of steps, shaped (..., n + 1). A diverged run stays where `descend` stops."""
        steps = checks.finite_array(step_numbers, "step_numbers")
        if np.any((steps < 0) | (steps != np.floor(steps))):
            raise InputError("out_of_range", "step_numbers must be whole numbers from 0")
        modes = self._modes(alpha, start)
        thetas = modes.thetas(np.minimum(steps.ravel(), modes.last_step()))
        return thetas.reshape(*steps.shape, len(self.theta))

    def steps_to_converge(self, alpha: float, start: ArrayLike | None = None) -> int | None:
        """The first step at which `descend` says "converged"; None if it diverges."""
        return self.verdict(alpha, 0, start).steps_needed

    @refuses_overflow
    def last_step(self, alpha: float, start: ArrayLike | None = None) -> float:
        """Where `descend` stops a diverging run; infinite for a stable one."""
        return self._modes(alpha, start).last_step()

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
    def holding(self, j: int, value: float) -> "Bowl":
        """J with θⱼ at `value` whatever θ says, so that descent leaves θⱼ alone and moves the others."""
        is_held = np.arange(len(self.theta)) == checks.count(j, "j", 0, len(self.theta) - 1)
        held = is_held * checks.finite_array(value, "value")
        rest = self._part(self.A * ~is_held, self.b - self.A @ held)
        return replace(rest, theta=np.where(is_held, held, rest.theta))

    @refuses_overflow
    def profile(self, i: int, j: int) -> "Bowl":
        """J over (θᵢ, θⱼ) with the others at their best for each pair."""
        pair, others = self._split(i, j)
        columns = _span(self.A[:, others + pair])
        kept = np.array(columns.kept, dtype=int)
        # Only the directions that the other parameters cannot reach still cost anything.
        beyond = columns.Q[:, kept >= len(others)].T
        A = zero_below(beyond @ self.A[:, pair], _noise(self.A[:, pair]))
        if len(others) not in columns.kept:
            A[:, 0] = 0
        return self._part(A, beyond @ self.b)

    @cached_property
    def _axes(self) -> Axes:
        return principal_axes(self.A)

    def _modes(self, alpha: float, start: ArrayLike | None) -> Modes:
        alpha, size = checks.number(alpha, "alpha"), len(self.theta)
        theta = np.zeros(size) if start is None else checks.vector(start, "start", size)
        return Modes(self._axes, theta, self.A @ theta - self.b, self.least, alpha)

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
        return Bowl(columns.Q.T @ A, reachable, least, theta, self.y_variance, columns.null)

    def _require_two_parameters(self, name: str) -> None:
        if len(self.theta) != 2:
            raise InputError(
                "wrong_shape", f"{name} needs 2 parameters, not {len(self.theta)}: take a slice or a profile"
            )


@refuses_overflow
def bowl(X: ArrayLike, y: ArrayLike, lam: float = 0) -> Bowl:
    """The J of `cost`, reduced once in O(mn²)."""
    X, y = checks.examples(X, y)
    m, n = X.shape
    means, R = centred_factor(X, y)
    mu, features, target = means[:n], R[:, :n], R[:, n]
    # The data were rounded at the size of their offset; the factorisation errs at the size of their spread.
    noise = EPS * (np.abs(mu) + (16 + np.sqrt(m)) * lengths(features))
    columns = span(features, noise, max_rank=m - 1)
    z = zero_below(target @ columns.Q, ROUNDING * lengths(R)[n])
    least = float(np.sum(zero_below(target - columns.Q @ z, ROUNDING * lengths(R)[n]) ** 2)) / 2

    # Along a trough, θ₀ makes up for what the other parameters add to the mean prediction.
    null = np.vstack([zero_below(-mu @ columns.null, 8 * noise @ np.abs(columns.null)), columns.null])
    w = columns.W @ z
    theta = shortest(np.append(zero_below(means[n] - mu @ w, ROUNDING * abs(means[n])), w), null)
    A = np.vstack([np.append(1, mu), np.column_stack([np.zeros(len(z)), columns.Q.T @ features])])
    return regularised(Bowl(A, np.append(means[n], z), least, theta, float(np.sum(target**2)), null), lam, m)


@refuses_overflow
def regularised(J: Bowl, lam: float, m: int) -> Bowl:
    """`bowl(X, y, lam)` from `bowl(X, y)`, so that changing λ never goes back to the m examples."""
    lam, n = checks.number(lam, "lam", zero_allowed=True), len(J.theta) - 1
    if lam == 0 or n == 0:
        return J
    w, R = ridge(J.A[1:, 1:] * math.sqrt(m), J.b[1:] * math.sqrt(m), lam)
    # A tiny λ alone cannot hold w against rounding along a trough.
    w, R = shortest(w, J.null[1:]), R / math.sqrt(m)
    A = np.vstack([J.A[0], np.column_stack([np.zeros(n), R[:n, :n]])])
    theta = np.append(J.b[0] - J.A[0, 1:] @ w, w)
    return Bowl(A, np.append(J.b[0], R[:n, n]), J.least + float(R[n, n] ** 2) / 2, theta, J.y_variance, J.null[:, :0])


@refuses_overflow
def standardised(J: Bowl) -> tuple[Scaling, Bowl]:
    """The same J over features (x − μ)/s with s² = variance + λ/m, so that every parameter has curvature 1."""
    spreads = lengths(J.A[1:, 1:])
    constant = spreads == 0
    scaling = Scaling(J.A[0, 1:], np.where(constant, 1.0, spreads), tuple(np.flatnonzero(constant).tolist()))
    A = J.A / np.append(1.0, scaling.s)
    A[0, 1:] = 0
    theta = np.linalg.lstsq(A, J.b, rcond=0)[0]
    return scaling, Bowl(A, J.b, J.least, theta, J.y_variance, scaling.to_scaled(J.null.T).T)


def _noise(A: Array) -> Array:
    return 16 * EPS * lengths(A)


def _span(A: Array) -> Span:
    return span(A, _noise(A), max_rank=len(A))
