"""k-means, one half-step at a time: assign each example to a centroid, then move each centroid."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
    X = checks.matrix(X)
    if X.size == 0:
        raise InputError("empty", "X is empty: at least one example is needed")
    mu = checks.matrix(centroids, "centroids", X.shape[1]).copy()
    if len(mu) == 0:
        raise InputError("empty", "centroids is empty: at least one is needed")
    features = X.T.copy()
    states: list[KMeansState] = []
    for step in range(checks.count(steps, "steps", 0, MAX_HALF_STEPS)):
        state = _move(features, states[-1]) if step % 2 else _assign(features, mu, states[-1] if step else None)
        states.append(state)
        mu = state.centroids
        if state.converged:
            break
    return states


def _assign(features: Array, mu: Array, before: KMeansState | None) -> KMeansState:
    """c⁽ⁱ⁾ := the k with the least ‖x⁽ⁱ⁾ − μₖ‖², the first if there is a tie."""
    distances = np.array([np.sum((features - centroid[:, None]) ** 2, axis=0) for centroid in mu])
    labels = distances.argmin(axis=0)
    empty = tuple(np.flatnonzero(np.bincount(labels, minlength=len(mu)) == 0).tolist())
    converged = before is not None and np.array_equal(labels, before.labels)
    return KMeansState("assign", mu, labels, float(distances.min(axis=0).mean()), empty, converged)


def _move(features: Array, before: KMeansState) -> KMeansState:
    """μₖ := the mean of the examples assigned to k."""
    mu, labels = before.centroids.copy(), before.labels
    for k in set(range(len(mu))).difference(before.empty):
        members = features.compress(labels == k, axis=1)
        # Measured from a member, the mean of equal points is that point, so ties cannot flip for ever.
        mu[k] = members[:, 0] + (members - members[:, :1]).mean(axis=1)
    distortion = float(np.sum((features - mu.T.take(labels, axis=1)) ** 2)) / len(labels)
    return KMeansState("move", mu, labels, distortion, before.empty, converged=False)
