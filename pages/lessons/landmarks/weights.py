"""The landmarks' θ: set by hand, learned, or handed from the one to the other."""

from dataclasses import replace

import numpy as np

from ... import core
from ...kit.classification import classifying
from ...kit.classification.classifying import prepared
from ...kit.classification.fitting import Outcome, fitted, is_large
from ...kit.lesson import Args
from ...kit.workspace import Workspace
from . import placing
from .scene import LECTURE, PROBES, LandmarksScene


def learned(scene: LandmarksScene, work: Workspace) -> Outcome[core.LandmarkFit]:
    examples = prepared(scene)
    X, y, landmarks = examples.X, examples.y, untrained(scene).landmarks
    return fitted(
        scene,
        work,
        (landmarks.tobytes(), scene.sigma, scene.lam),
        lambda start: core.fit_landmarks(X, y, landmarks, scene.sigma, scene.lam, start),
        large=is_large(len(X), len(landmarks)),
    )


def untrained(scene: LandmarksScene) -> core.LandmarkModel:
    """The landmarks that θ is learned for, with θ = 0."""
    X = prepared(scene).X
    landmarks = X[placing.example_rows(len(X))] if scene.every else by_hand(scene).landmarks
    return core.LandmarkModel(landmarks, np.zeros(len(landmarks) + 1), scene.sigma)


def by_hand(scene: LandmarksScene) -> core.LandmarkModel:
    rows = np.reshape(scene.landmarks, (-1, 3))
    return core.landmark_model(prepared(scene).to_model(rows[:, :2]), [scene.intercept, *rows[:, 2]], scene.sigma)


def keep_theta(scene: LandmarksScene, _args: Args) -> LandmarksScene:
    """When learning is switched off, the θ learned for the user's own landmarks is the one to change by hand."""
    if scene.learn:
        return scene
    scene = replace(scene, every=False)
    model = learned(scene, Workspace()).fit or by_hand(scene)
    rows = np.column_stack([np.reshape(scene.landmarks, (-1, 3))[:, :2], model.theta[1:]])
    return replace(scene, intercept=float(model.theta[0]), landmarks=placing.as_marks(rows))


def suited_to_data(scene: LandmarksScene) -> LandmarksScene:
    scene = classifying.with_default_scaling(replace(scene, chosen=0, probe=0))
    scene = replace(scene, sigma=classifying.round_width(0.8 * prepared(scene).spread))
    if not scene.data.m:
        return replace(scene, landmarks=LECTURE, probes=PROBES, intercept=-0.5, learn=False, every=False)
    rows = placing.among_classes(prepared(scene))
    probes = placing.probes_for(prepared(scene), rows[0, :2], scene.sigma)
    return replace(scene, landmarks=placing.as_marks(rows), probes=placing.as_marks(probes), intercept=0.0, learn=True)


def learn(scene: LandmarksScene, _args: Args) -> LandmarksScene:
    return replace(scene, learn=True)
