"""Where landmarks and probes go when the user has not placed them."""

import numpy as np
from numpy.typing import NDArray

from ... import Array, core
from ...kit.classification.classifying import Prepared
from ...kit.scene import Marks

_PER_CLASS = 2
_HALF_STEPS = 20
_SAMPLED_LANDMARKS = 200


def as_marks(rows: Array) -> Marks:
    return tuple(map(tuple, rows.tolist()))


def among_classes(examples: Prepared) -> Array:
    """Rows of (x₁, x₂, θᵢ) at the centres of each class's clusters, class 1 first, with θᵢ = ±1."""
    rows = []
    for label in 1, 0:
        X = examples.X[examples.y == label]
        if len(X):
            ends = X[X[:, np.ptp(X, axis=0).argmax()].argsort()[np.linspace(0, len(X) - 1, _PER_CLASS, dtype=int)]]
            centres = core.kmeans(X, np.unique(ends, axis=0), _HALF_STEPS)[-1].centroids
            rows += [(*centre, 2 * label - 1) for centre in _tidied(centres, examples)]
    return np.array(rows, dtype=float)


def probes_for(examples: Prepared, landmark: Array, sigma: float) -> Array:
    """Rows of (x₁, x₂, number): one probe near the landmark, and one in a corner of the data."""
    near = examples.to_model(landmark)[0] - 0.25 * sigma
    corner = examples.X[:, 0].max(), examples.X[:, 1].min()
    return np.column_stack([_tidied(np.array([near, corner]), examples), (1, 2)])


def example_rows(m: int) -> NDArray[np.intp]:
    """The examples that serve as landmarks: all of them, or a seeded few where there are too many to learn θ for."""
    if m <= core.MAX_LANDMARKS:
        return np.arange(m)
    return np.sort(np.random.default_rng(0).choice(m, _SAMPLED_LANDMARKS, replace=False))


def _tidied(points: Array, examples: Prepared) -> Array:
    """In the data's units, without digits that are far below a pixel."""
    unit = examples.spread * examples.scaling.s.min()
    return examples.to_data(points).round(2 - int(np.floor(np.log10(unit))))
