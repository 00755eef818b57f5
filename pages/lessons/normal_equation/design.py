"""The design matrix as the normal equation sees it: with a column added or dropped, or with rows left out."""

from dataclasses import dataclass, replace
from math import floor, hypot, log10

import numpy as np

from ... import Array, core
from ...kit.regression.bowls import bowl_of
from ...kit.scene import Dataset

COPY_FACTOR = 0.0929  # square metres in a square foot
_FIRST_ROWS = 5


@dataclass(frozen=True, eq=False)
class Design:
    """Everything that depends on the examples and not on λ."""

    parameters: list[int]  # the j of each column of X, with 0 for the ones
    ends: Array  # the first few rows of X and its last, as many as are ever written out
    y: Array
    XtX: Array
    Xty: Array
    fit: core.LinearFit
    bowl: core.Bowl

    @property
    def m(self) -> int:
        return len(self.y)

    @property
    def n(self) -> int:
        return self.ends.shape[1]

    def padded(self, theta: Array, n: int) -> Array:
        """θ, or a stack of them, over all n features, with 0 for those that were dropped."""
        full = np.zeros((*theta.shape[:-1], n + 1))
        full[..., self.parameters] = theta
        return full


def with_copy(X: Array, redundant: bool) -> Array:
    """X, and if `redundant` its first column again in other units."""
    return np.column_stack([X, COPY_FACTOR * X[:, 0]]) if redundant else X


def without_copy(theta: Array, redundant: bool) -> Array:
    """The θ that gives the same predictions from the data's own columns."""
    if not redundant:
        return theta
    return np.array([theta[0], theta[1] + COPY_FACTOR * theta[-1], *theta[2:-1]])


def gentle_lambda(design: Design) -> float:
    """A power of ten that takes at most a thousandth off the weights, in each direction that the data determine."""
    sizes = np.linalg.svd(design.bowl.A[1:, 1:], compute_uv=False)
    least = design.m * sizes.min() ** 2 if len(sizes) else 1.0
    return float(f"1e{floor(log10(np.clip(least / 1000, 1e-250, 1e250)))}")


def whole_design(data: Dataset, redundant: bool, few: bool) -> Design:
    """For `data.once`. With `few`, only as many examples are used as there are features."""
    n = data.n + redundant
    used = slice(n if few else None)
    X, y = with_copy(data.X[used], redundant), data.y[used]
    design = _design(list(range(n + 1)), X, y, core.bowl(X, y) if redundant or few else data.once(bowl_of))
    if not redundant:
        return design
    theta = _shortest_with_copy(data.X[used], y)
    return replace(design, fit=replace(design.fit, theta=theta), bowl=replace(design.bowl, theta=theta))


def _shortest_with_copy(X: Array, y: Array) -> Array:
    """The pseudo-inverse's θ for an exact copy. Far from 0, as for timestamps, the copy's rounding would sway it.

    The shortest θ shares a weight between x₁ and its copy as 1 to COPY_FACTOR, so the two act as one longer column.
    """
    length = hypot(1, COPY_FACTOR)
    theta = core.bowl(X * np.append(length, np.ones(X.shape[1] - 1)), y).theta.copy()
    theta[1] /= length
    return np.append(theta, COPY_FACTOR * theta[1])


def trimmed_design(data: Dataset, redundant: bool, few: bool) -> Design:
    """`whole_design` without the columns that repeat earlier ones."""
    whole = data.once(whole_design, redundant, few)
    kept = np.setdiff1d(np.arange(whole.n), [repeat.column for repeat in whole.fit.redundant])
    X = data.X[: whole.m, kept % data.n]  # past the data's own columns comes the first again
    X[:, kept == data.n] *= COPY_FACTOR
    return _design([0, *(kept + 1).tolist()], X, whole.y, core.bowl(X, whole.y))


def _design(parameters: list[int], X: Array, y: Array, bowl: core.Bowl) -> Design:
    ends = np.vstack([X[:_FIRST_ROWS], X[_FIRST_ROWS:][-1:]])
    return Design(parameters, ends, y, *core.numerics.normal.normal_matrices(X, y), core.normal_equation(X, y), bowl)
