"""The scene of the landmarks lesson, and its θ: set by hand, learned, or handed from the one to the other."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from core import MAX_LANDMARKS, LandmarkFit, LandmarkModel, fit_landmarks, landmark_model
from pages.kit.lesson import Args
from pages.kit.models import classifying, placing
from pages.kit.models.classifying import KernelClassifying, prepared
from pages.kit.models.fitting import Outcome, fitted, is_large
from pages.kit.scene import Dataset, Marks, Window, marks, number, switch

LECTURE = ((3.5, 6.5, 1.0), (6.5, 7.0, 1.0), (5.0, 3.0, 0.0))
PROBES = ((3.3, 6.25, 1.0), (8.5, 2.0, 2.0))


@dataclass(frozen=True, kw_only=True)
class Weighing(KernelClassifying):
    landmarks: Marks = marks(
        LECTURE, ("x₁", "x₂", "θᵢ"), most=MAX_LANDMARKS, among_data=True, label="landmarks.landmarks"
    )
    probes: Marks = marks(PROBES, ("x₁", "x₂", "#"), most=8, among_data=True, label="landmarks.probes")
    intercept: float = number(-0.5, step=0.1, label="θ₀")
    sigma: float = number(1.0, 1e-120, 1e120, label="σ")
    lam: float = number(0.1, 1e-4, 100, zero=True, label="λ")
    learn: bool = switch()
    every: bool = switch()  # the examples stand in for `landmarks`
    chosen: int = number(0, -1, MAX_LANDMARKS, step=1)
    probe: int = number(0, -1, 8, step=1)

    def fitted(self) -> Self:
        """With no points to frame, the view holds the landmarks' bumps."""
        if len(self.data.drawn) or not self.landmarks:
            return super().fitted()
        centres, reach = np.array(self.landmarks)[:, :2], min(1.5 * self.sigma, 1e90)
        points = np.vstack([centres - reach, centres + reach, np.reshape(self.probes, (-1, 3))[:, :2]])
        return replace(self, view=Window.around(points[:, 0], points[:, 1], margin=0.04))


def learned(scene: Weighing, *, wait: bool = False) -> Outcome[LandmarkFit]:
    examples = prepared(scene)
    X, y, landmarks = examples.X, examples.y, untrained(scene).landmarks
    return fitted(
        scene,
        (landmarks.tobytes(), scene.sigma, scene.lam),
        lambda start: fit_landmarks(X, y, landmarks, scene.sigma, scene.lam, start),
        large=not wait and is_large(len(X), len(landmarks)),
    )


def untrained(scene: Weighing) -> LandmarkModel:
    """The landmarks that θ is learned for, with θ = 0."""
    X = prepared(scene).X
    landmarks = X[placing.example_rows(len(X))] if scene.every else by_hand(scene).landmarks
    return LandmarkModel(landmarks, np.zeros(len(landmarks) + 1), scene.sigma)


def by_hand(scene: Weighing) -> LandmarkModel:
    rows = np.reshape(scene.landmarks, (-1, 3))
    return landmark_model(prepared(scene).to_model(rows[:, :2]), [scene.intercept, *rows[:, 2]], scene.sigma)


def keep_theta(scene: Weighing, _args: Args) -> Weighing:
    """When learning is switched off, the θ learned for the user's own landmarks is the one to change by hand."""
    if scene.learn:
        return scene
    scene = replace(scene, every=False)
    model = learned(scene, wait=True).fit or by_hand(scene)
    rows = np.column_stack([np.reshape(scene.landmarks, (-1, 3))[:, :2], model.theta[1:]])
    return replace(scene, intercept=float(model.theta[0]), landmarks=placing.as_marks(rows))


def adopt(scene: Weighing) -> Weighing:
    scene = classifying.with_default_scaling(replace(scene, chosen=0, probe=0))
    scene = replace(scene, sigma=classifying.round_width(0.8 * prepared(scene).spread))
    if not scene.data.m:
        return replace(scene, landmarks=LECTURE, probes=PROBES, intercept=-0.5, learn=False, every=False)
    rows = placing.among_classes(prepared(scene))
    probes = placing.probes_for(prepared(scene), rows[0, :2], scene.sigma)
    return replace(scene, landmarks=placing.as_marks(rows), probes=placing.as_marks(probes), intercept=0.0, learn=True)


def learn(scene: Weighing, _args: Args) -> Weighing:
    return replace(scene, learn=True)


def no_points(_random: np.random.Generator, _size: int, _noise: float) -> Dataset:
    """The example that the lecture's case opens on."""
    return Dataset(("x₁", "x₂", "y"), np.empty((0, 4)), classes=("0", "1"))
