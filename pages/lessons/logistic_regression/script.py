"""The steps of the exported code."""

import numpy as np
from numpy.typing import ArrayLike

from ... import Array, core
from ...kit.classification import steps
from ...kit.picture import Facts
from ...kit.script import Script, Step
from ...kit.words import Refusal, say
from .scene import LogisticScene


def script(scene: LogisticScene, facts: Facts) -> Script:
    if "J" not in facts:
        raise Refusal("code.nothing_fitted")
    data = scene.data
    settings: dict[str, object] = {"threshold": scene.threshold}
    has_minimum = facts["least"] is not None
    find: list[Step] = []
    if scene.method == "descent":
        settings |= {"theta": np.array(scene.theta[0][: data.n + 1]), "alpha": scene.alpha, "steps": scene.step}
        find = [say("logistic_regression.code_descent"), descend_scaled if scene.scaled else descend]
    elif scene.method == "best" and has_minimum and core.normal_equation(data.X, data.y).rank > data.n:
        find = [minimise]
    else:
        settings["theta"] = facts["theta"]
        find = [say("classifying.code_no_single_theta") * (scene.method == "best")]
    counting: list[Step] = [define_decision, steps.print_accuracy, print_counts]
    best: list[Step] = [say("code.straight_to_minimum"), print_best] if has_minimum else []
    return Script(
        settings,
        numpy=[*find, print_cost, say("logistic_regression.code_counts"), *counting],
        sklearn=[print_metrics, *best],
    )


def descend(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Array:
    theta = core.logistic.logistic_descent(X, y, theta, alpha, steps)
    return theta


def descend_scaled(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Array:
    mu, s = core.scaling.mean_and_std(X)
    start = np.append(theta[0] + theta[1:] @ mu, theta[1:] * s)
    theta = core.scaling.unscale_theta(core.logistic.logistic_descent((X - mu) / s, y, start, alpha, steps), mu, s)
    return theta


def minimise(X: Array, y: Array) -> Array:
    mu, s = core.scaling.mean_and_std(X)
    theta = core.scaling.unscale_theta(core.logistic.newtons_method((X - mu) / s, y), mu, s)
    return theta


def print_cost(X: Array, y: Array, theta: Array) -> None:
    print("theta =", theta, " J =", core.logistic.logistic_cost(X, y, theta))


def define_decision(theta: Array, threshold: float) -> steps.Decision:
    def decision(X: Array) -> Array:
        return theta[0] + X @ theta[1:] - np.log(threshold / (1 - threshold))

    return decision


def print_counts(X: Array, y: Array, decision: steps.Decision) -> ArrayLike:
    predicted = decision(X) >= 0
    print("true_1 =", np.sum(predicted & (y == 1)), " false_0 =", np.sum(~predicted & (y == 1)))
    print("false_1 =", np.sum(predicted & (y == 0)), " true_0 =", np.sum(~predicted & (y == 0)))
    return predicted


def print_metrics(y: Array, predicted: Array) -> None:
    from sklearn.metrics import accuracy_score, confusion_matrix

    (true_0, false_1), (false_0, true_1) = confusion_matrix(y, predicted, labels=[0, 1])
    print("accuracy =", accuracy_score(y, predicted))
    print("true_1 =", true_1, " false_0 =", false_0, " false_1 =", false_1, " true_0 =", true_0)


def print_best(X: Array, y: Array) -> None:
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = make_pipeline(StandardScaler(), LogisticRegression(C=1e12, tol=1e-10, max_iter=10_000)).fit(X, y)
    print("least =", log_loss(y, model.predict_proba(X)))
