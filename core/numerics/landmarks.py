"""The model of `core.landmarks`, with its input checked, drawn on a grid, and learned."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..landmarks import landmark_sum
from .checks import Array, examples, finite_array, matrix, number, vector
from .kernel_sums import blocks, gaussian_grid
from .kernels import gaussian, width
from .labels import Labels, predicted, signs_of_both_classes
from .logistic import sigmoid
from .logistic_solver import minimise

MAX_LANDMARKS = 1000


@dataclass(frozen=True, eq=False)
class LandmarkModel:
    landmarks: Array
    theta: Array
    sigma: float

    def features(self, X: ArrayLike) -> Array:
        """(m, landmarks): f₁, f₂, … without f₀ = 1."""
        return gaussian(self._points(X), self.landmarks, self.sigma)

    def decision(self, X: ArrayLike) -> Array:
        X = self._points(X)
        z = np.empty(len(X))
        with np.errstate(over="ignore"):  # an infinite distance is a similarity of 0
            for part in blocks(len(X), len(self.landmarks)):
                z[part] = landmark_sum(X[part], self.landmarks, self.theta, self.sigma)
        return z

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """θ₀ + Σ θᵢfᵢ, shaped (len ys, len xs)."""
        return self.theta[0] + gaussian_grid(xs, ys, self.landmarks, self.theta[1:], self.sigma)

    def predict(self, X: ArrayLike) -> Labels:
        return predicted(self.decision(X))

    def _points(self, X: ArrayLike) -> Array:
        return matrix(X, columns=self.landmarks.shape[1])


@dataclass(frozen=True, eq=False)
class LandmarkFit(LandmarkModel):
    """`cost`, `converged` and `separable` mean what they do in LogisticFit."""

    cost: float
    converged: bool
    separable: bool

    def probability(self, X: ArrayLike) -> Array:
        return sigmoid(self.decision(X))


def landmark_model(landmarks: ArrayLike, theta: ArrayLike, sigma: float) -> LandmarkModel:
    """A model with θ set by hand. An empty list is no landmarks in the plane."""
    points = _landmarks(landmarks, None)
    return LandmarkModel(points, vector(theta, "theta", len(points) + 1).copy(), width(sigma))


def fit_landmarks(
    X: ArrayLike,
    y: ArrayLike,
    landmarks: ArrayLike,
    sigma: float,
    lam: float = 0,
    start: LandmarkModel | None = None,
) -> LandmarkFit:
    """Learn θ by logistic regression on the similarities. `start` saves time and does not change θ."""
    X, y = examples(X, y)
    sign, points = signs_of_both_classes(y), _landmarks(landmarks, X.shape[1])
    sigma, lam = width(sigma), number(lam, "lam", zero_allowed=True)
    if len(points) > MAX_LANDMARKS:
        raise InputError("too_many", f"θ can be learned for at most {MAX_LANDMARKS:,} landmarks, not {len(points):,}")
    if start is not None and not isinstance(start, LandmarkModel):
        raise InputError("wrong_kind", f"start must be an earlier landmark model, not {type(start).__name__}")

    f = np.ones((len(points) + 1, len(X)))
    f[1:] = gaussian(points, X, sigma)
    f[f < 1e-30] = 0  # lost beside θ₀ anyway, and their products underflow slowly
    guess = start.decision(X) if start is not None and start.landmarks.shape[1] == X.shape[1] else None
    best = minimise(f.T, sign, np.eye(len(f)), lam, guess)
    return LandmarkFit(points, best.theta, sigma, best.cost, best.converged, best.separable)


def _landmarks(landmarks: ArrayLike, n: int | None) -> Array:
    points = finite_array(landmarks, "landmarks")
    if points.shape == (0,):
        return np.empty((0, n or 2))
    return matrix(points, "landmarks", n).copy()
