"""The steps of the exported code."""

import numpy as np
from numpy.typing import NDArray

from ... import Array, core
from ...kit.picture import Facts
from ...kit.script import Script, Step
from ...kit.words import say
from .learners import kmeans_run
from .scene import IntroductionScene

Mask = NDArray[np.bool_]


def script(scene: IntroductionScene, facts: Facts) -> Script:
    if scene.task == "clustering":
        return _clustering(scene, facts)
    settings = {"experience": scene.experience}
    choosing: list[Step] = [say("introduction.code_seen"), choose]
    if scene.task == "regression":
        return Script(settings, [*choosing, fit_line], [check_line])
    if facts["theta"] is None:
        return Script(settings, [*choosing, guess_class], [check_guess])
    return Script(settings, [*choosing, say("introduction.code_newton"), fit_boundary], [check_boundary])


def _clustering(scene: IntroductionScene, facts: Facts) -> Script:
    half_steps = max(facts["step"], 1)
    run = scene.data.once(kmeans_run, scene.starts, scene.scaled)[: half_steps + 1]
    settings: dict[str, object] = {"starts": np.array(scene.starts), "half_steps": half_steps}
    # KMeans takes at least one whole step, and moves a centroid that has no points.
    comparable = half_steps > 1 and not any(state.empty for state in run)
    return Script(
        settings,
        numpy=[
            scale if scene.scaled else leave_unscaled,
            say("introduction.code_kmeans"),
            cluster,
        ],
        sklearn=[check_kmeans] if comparable else [say("introduction.code_by_hand"), check_by_hand],
    )


def choose(m: int, experience: int) -> Mask:
    golden = (5**0.5 - 1) / 2
    used = 100 * (np.arange(m) * golden % 1) < experience
    return used


def fit_line(X: Array, y: Array, used: Mask) -> None:
    mu, s = core.scaling.mean_and_std(X[used])
    theta = core.scaling.unscale_theta(core.normal.normal_equation((X[used] - mu) / s, y[used]), mu, s)
    J = core.cost_function.cost(X, y, theta)
    print("theta =", theta, " J =", J, " miss =", np.sqrt(2 * J))


def check_line(X: Array, y: Array, used: Mask) -> None:
    from sklearn.linear_model import LinearRegression

    model = LinearRegression().fit(X[used], y[used])
    print("theta =", np.append(model.intercept_, model.coef_), " J =", np.mean((model.predict(X) - y) ** 2) / 2)


def fit_boundary(X: Array, y: Array, used: Mask) -> None:
    mu, s = core.scaling.mean_and_std(X[used])
    theta = core.scaling.unscale_theta(core.logistic.newtons_method((X[used] - mu) / s, y[used], lam=1), mu, s)
    print("theta =", theta, " accuracy =", np.mean((core.cost_function.hypothesis(X, theta) >= 0) == y))


def check_boundary(X: Array, y: Array, used: Mask, mu: Array, s: Array) -> None:
    from sklearn.linear_model import LogisticRegression

    Z = (X - mu) / s
    model = LogisticRegression(tol=1e-8).fit(Z[used], y[used])  # its default is λ = 1
    print("accuracy =", model.score(Z, y))


def guess_class(y: Array, used: Mask) -> None:
    print("accuracy =", np.mean(y == y[used][0]))


def check_guess(X: Array, y: Array, used: Mask) -> None:
    from sklearn.dummy import DummyClassifier

    print("accuracy =", DummyClassifier().fit(X[used], y[used]).score(X, y))


def leave_unscaled() -> tuple[float, float]:
    mu, s = 0, 1  # no feature scaling
    return mu, s


def scale(X: Array) -> tuple[Array, Array]:
    mu, s = core.scaling.mean_and_std(X)
    return mu, s


def cluster(X: Array, starts: Array, half_steps: int, mu: Array, s: Array) -> None:
    Z, centroids = (X - mu) / s, (starts - mu) / s
    for step in range(half_steps):
        if step % 2 == 0:
            c = core.clustering.assign_clusters(Z, centroids)
        else:
            centroids = core.clustering.move_centroids(Z, c, centroids)
    print("centroids =", centroids * s + mu, " J =", core.clustering.distortion(Z, c, centroids))


def check_kmeans(Z: Array, starts: Array, half_steps: int, mu: Array, s: Array) -> None:
    from sklearn.cluster import KMeans

    model = KMeans(len(starts), init=(starts - mu) / s, max_iter=half_steps // 2, tol=0).fit(Z)
    print("centroids =", model.cluster_centers_ * s + mu)


def check_by_hand(Z: Array, starts: Array, half_steps: int, mu: Array, s: Array) -> None:
    from sklearn.metrics import pairwise_distances_argmin

    centres = (starts - mu) / s
    for step in range(half_steps):
        if step % 2 == 0:
            labels = pairwise_distances_argmin(Z, centres)
        else:
            for k in np.unique(labels):
                centres[k] = Z[labels == k].mean(axis=0)
    print("centroids =", centres * s + mu, " J =", np.sum((Z - centres[labels]) ** 2) / len(Z))
