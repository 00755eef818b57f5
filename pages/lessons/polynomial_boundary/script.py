"""The steps of the exported code."""

from functools import partial

import numpy as np

from ... import Array, core
from ...kit.classification import steps
from ...kit.classification.classifying import prepared
from ...kit.picture import Facts
from ...kit.script import Script, Step
from ...kit.words import Refusal, say
from .scene import POWERS, BoundaryScene


def script(scene: BoundaryScene, facts: Facts) -> Script:
    if "J" not in facts:
        raise Refusal("code.nothing_fitted")
    if scene.method == "hand":
        powers = np.array([POWERS[term] for term in scene.terms], dtype=int).reshape(-1, 2)
        settings = {"theta": facts["theta"], "powers": powers}
        return Script(settings, numpy=[weigh_terms, steps.print_accuracy], sklearn=[print_sklearn_accuracy])
    terms = partial(core.logistic.map_features, degree=scene.degree)
    fit = steps.logistic_regression(prepared(scene), terms, scene.lam, facts)
    results: list[Step] = [define_decision, steps.print_accuracy]
    if not scene.scaled:
        results.append(print_theta)
    elif facts["theta"] is not None:
        results += [say("polynomial_boundary.code_unscale"), print_unscaled_theta]
    return Script(
        settings={"degree": scene.degree, **fit.settings},
        numpy=[*steps.preparation(scene), make_terms, *fit.numpy, *results],
        sklearn=[make_sklearn_terms, *fit.sklearn],
    )


def weigh_terms(X: Array, y: Array, theta: Array, powers: Array) -> steps.Decision:
    def terms(X: Array) -> Array:
        return np.prod(X[:, None] ** powers, axis=2)  # a row (i, j) of powers is the term x₁ⁱx₂ʲ

    def decision(X: Array) -> Array:
        return theta[0] + terms(X) @ theta[1:]

    print("theta =", theta, " J =", core.logistic.logistic_cost(terms(X), y, theta))
    return decision


def print_sklearn_accuracy(X: Array, y: Array, decision: steps.Decision) -> None:
    from sklearn.metrics import accuracy_score

    print("accuracy =", accuracy_score(y, decision(X) >= 0))


def make_terms(X: Array, degree: int) -> Array:
    F = core.logistic.map_features(X, degree)
    return F


def define_decision(theta: Array, degree: int) -> steps.Decision:
    def decision(X: Array) -> Array:
        return theta[0] + core.logistic.map_features(X, degree) @ theta[1:]

    return decision


def print_theta(theta: Array) -> None:
    print("theta =", theta)


def print_unscaled_theta(theta: Array, degree: int, mu: Array, s: Array) -> None:
    x1, x2 = (np.polynomial.Polynomial([-mu[j], 1]) / s[j] for j in range(2))
    powers = [(total - j, j) for total in range(degree + 1) for j in range(total + 1)]
    table = np.zeros((degree + 1, degree + 1))  # row i and column j multiply x₁ⁱx₂ʲ
    for weight, (i, j) in zip(theta, powers, strict=True):
        table[: i + 1, : j + 1] += weight * np.outer((x1**i).coef, (x2**j).coef)
    print("weights =", theta, " theta =", np.array([table[i, j] for i, j in powers]))


def make_sklearn_terms(X: Array, degree: int) -> Array:
    from sklearn.preprocessing import PolynomialFeatures

    F = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
    return F
