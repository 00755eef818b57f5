"""k-means with its input checked, and its state kept after each half-step."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..clustering import assign_clusters, distortion, move_centroids
from ..errors import InputError
from . import checks
from .checks import Array
from .floats import refuses_overflow

MAX_HALF_STEPS = 1_000


@dataclass(frozen=True, eq=False)
class KMeansState:
    phase: Literal["assign", "move"]
    """The half-step that led here."""
    centroids: Array
    labels: NDArray[np.intp]
    distortion: float
    """J = Σ‖x − μ_c‖² / m."""
    empty: tuple[int, ...]
    """Centroids without examples. They stay where they are."""
    converged: bool


@refuses_overflow
def kmeans(X: ArrayLike, centroids: ArrayLike, steps: int) -> list[KMeansState]:
    """The state after each of `steps` half-steps, ending early at an assignment that changes nothing."""
    X = np.asfortranarray(checks.matrix(X))  # NumPy sums a few long columns far sooner than many short rows
    if X.size == 0:
        raise InputError("empty", "X is empty: at least one example is needed")
    mu = checks.matrix(centroids, "centroids", X.shape[1]).copy()
    if len(mu) == 0:
        raise InputError("empty", "centroids is empty: at least one is needed")
    states: list[KMeansState] = []
    for step in range(checks.count(steps, "steps", 0, MAX_HALF_STEPS)):
        if step % 2 == 0:
            c = assign_clusters(X, mu)
            empty = tuple(k for k in range(len(mu)) if k not in c)
        else:
            mu = move_centroids(X, c, mu)
        converged = step > 0 and step % 2 == 0 and np.array_equal(c, states[-1].labels)
        states.append(KMeansState("move" if step % 2 else "assign", mu, c, distortion(X, c, mu), empty, converged))
        if converged:
            break
    return states
