"""The steps of the exported code."""

import numpy as np

from ... import Array, core
from ...kit.classification import steps
from ...kit.classification.classifying import prepared
from ...kit.picture import Facts
from ...kit.script import Script, Step
from ...kit.words import Refusal, say
from .scene import LandmarksScene
from .weights import untrained


def script(scene: LandmarksScene, facts: Facts) -> Script:
    if "theta" not in facts:
        raise Refusal("code.nothing_fitted")
    examples, count, scaled = prepared(scene), facts["landmark_count"], steps.is_scaled(scene)
    settings: dict[str, object] = {"sigma": scene.sigma, "probes": np.reshape(scene.probes, (-1, 3))[:, :2]}
    numpy: list[Step] = [*steps.preparation(scene), *[scale_probes] * scaled]
    if not (scene.every and facts["learned"]):
        settings["landmarks"] = np.reshape(scene.landmarks, (-1, 3))[:, :2]
        numpy += [scale_landmarks] * scaled
    elif count == len(examples.y):
        numpy.append(take_every_example)
    else:
        settings["count"] = count
        numpy += [say("classifying.code_sample"), take_some_examples]

    sklearn: list[Step] = [print_sklearn_sums] if count and scene.probes else [say("landmarks.code_nothing")]
    if facts["learned"]:
        fit = steps.logistic_regression(examples, untrained(scene).features, scene.lam, facts)
        settings |= fit.settings
        numpy += [make_features, *fit.numpy]
        if count:
            sklearn = [make_sklearn_features, *fit.sklearn]
    else:
        settings["theta"] = facts["theta"]
    numpy += [print_sums, *[steps.print_accuracy] * bool(scene.data.m)]
    return Script(settings, numpy, sklearn)


def scale_probes(probes: Array, mu: Array, s: Array) -> Array:
    probes = (probes - mu) / s
    return probes


def scale_landmarks(landmarks: Array, mu: Array, s: Array) -> Array:
    landmarks = (landmarks - mu) / s
    return landmarks


def take_every_example(X: Array) -> Array:
    landmarks = X
    return landmarks


def take_some_examples(X: Array, m: int, count: int) -> Array:
    landmarks = X[np.sort(np.random.default_rng(0).choice(m, count, replace=False))]
    return landmarks


def make_features(X: Array, landmarks: Array, sigma: float) -> Array:
    F = core.landmarks.landmark_features(X, landmarks, sigma)
    return F


def print_sums(probes: Array, landmarks: Array, theta: Array, sigma: float) -> None:
    def decision(X: Array) -> Array:
        return core.landmarks.landmark_sum(X, landmarks, theta, sigma)

    print("theta =", theta, " probe_sums =", decision(probes))


def make_sklearn_features(X: Array, landmarks: Array, sigma: float) -> Array:
    from sklearn.metrics.pairwise import rbf_kernel

    F = rbf_kernel(X, landmarks, gamma=1 / (2 * sigma**2))
    return F


def print_sklearn_sums(probes: Array, landmarks: Array, theta: Array, sigma: float) -> None:
    from sklearn.metrics.pairwise import rbf_kernel

    sums = theta[0] + rbf_kernel(probes, landmarks, gamma=1 / (2 * sigma**2)) @ theta[1:]
    print("first_sum =", sums[0], " probe_sums =", sums)
