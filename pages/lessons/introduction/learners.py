"""Three tasks on one canvas. Each learns from the points, and says what to draw and how well it did."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ... import Array, core
from ...kit.formulas import lights, num, percent, tex_sum, tinted
from ...kit.picture import named
from ...kit.plots import Layer, Surface, Trace, dots_at, line, segments
from ...kit.points import line_digits, straight_line
from ...kit.scene import Dataset, Marks, Window
from ...kit.words import Text, say, tex

CLUSTER_COLOURS = ("pink", "cyan", "sigma", "lambda", "theta")
MOST_HALF_STEPS = 100

_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Learnt:
    layers: Sequence[Layer]  # drawn under the points
    experience: Text
    performance: Text
    outcome: Text  # the model, or why there is none
    facts: Mapping[str, Any]
    predict: Callable[[Array], ArrayLike]
    over: Sequence[Layer] = ()


def _queue(data: Dataset) -> Array:
    """When each row is met, from 0 to 100. Evenly mixed even in a sorted file, and unchanged by adding rows."""
    return 100 * (np.arange(data.m) * _GOLDEN % 1)


def _seen(data: Dataset, share: int) -> NDArray[np.bool_]:
    return data.once(_queue) < share


def _halos(data: Dataset, seen: NDArray[np.bool_]) -> Layer:
    """None while every point is seen, or where only some are drawn."""
    points = data.X[:0] if data.undrawn or seen.all() else data.X[seen]
    return named("seen", dots_at(points, "theta", 19, "circle-open", say("introduction.seen") if len(points) else ""))[
        0
    ]


def _line_bowl(data: Dataset) -> core.Bowl:
    return core.bowl(data.X[:, 0], data.X[:, 1])


def _line_through(data: Dataset, share: int) -> tuple[Array, bool]:
    """θ, and whether the points show a slope at all. If they do not, the line is level."""
    seen = _seen(data, share)
    bowl = data.once(_line_bowl) if seen.all() else core.bowl(*data.X.compress(seen, axis=0).T)
    return (bowl.theta, True) if bowl.rank == 2 else (np.array([data.X[seen, 1].mean(), 0]), False)


def regression(data: Dataset, window: Window, share: int, symbol: str) -> Learnt:
    """The height of a point from its x₁, learnt from `share` percent of the points and scored on all."""
    seen, (theta, sloped) = _seen(data, share), data.once(_line_through, share)
    J = float(data.once(_line_bowl).cost(theta))
    rule = tex(r"\lights{model}{h(x)} = #line", line=tex_sum(theta, ["", symbol], line_digits(window)))
    misses, hypothesis = cast(list[Trace], straight_line(data, window, theta))
    misses["name"], hypothesis["name"] = say("introduction.miss"), say("introduction.line")
    return Learnt(
        [_halos(data, seen), *named("misses", misses), *named("model", hypothesis)],
        say("introduction.regression_e", seen=f"{np.count_nonzero(seen):,}", m=f"{data.m:,}"),
        say("introduction.regression_p", miss=lights("misses", tinted("cost", num((2 * J) ** 0.5, 3)))),
        rule if sloped else say("introduction.no_slope"),
        {"J": J, "theta": theta, "miss": (2 * J) ** 0.5, "seen": np.count_nonzero(seen)},
        lambda X: core.hypothesis(X[:, 0], theta),
    )


def _boundary_through(data: Dataset, share: int) -> Array | None:
    """Logistic regression with λ = 1 on z-scores, so that units do not matter. None without both classes."""
    X, y = data.X[_seen(data, share)], data.y[_seen(data, share)]
    if y.min() == y.max():
        return None
    scaling = core.scale_features(X)
    return scaling.to_raw(core.fit_logistic(scaling.apply(X), y, lam=1).theta)


def classification(data: Dataset, window: Window, share: int) -> Learnt:
    """The class of a point from its place, learnt from `share` percent of the points and scored on all."""
    seen, fitted = _seen(data, share), data.once(_boundary_through, share)
    theta = np.array([2 * data.y[0] - 1, 0, 0]) if fitted is None else fitted

    def predict(X: Array) -> Array:
        return (core.hypothesis(X, theta) >= 0).astype(float)

    surface = Surface.of(lambda xs, ys: theta[0] + theta[1] * xs + theta[2] * ys[:, None], window, 60)
    rule = say("introduction.rule", total=tex_sum(theta, ["", "x₁", "x₂"], line_digits(window)))
    shading = surface.shading(name=say("introduction.chance"), read=core.sigmoid)
    answers = predict(data.X)
    accuracy = float(np.mean(answers == data.y))
    if fitted is not None and answers.min() == answers.max():
        rule += say("introduction.only_class", label=int(answers[0]))
    return Learnt(
        [*named("model", shading), _halos(data, seen), *named("model", surface.boundary())],
        say("introduction.classification_e", seen=f"{np.count_nonzero(seen):,}", m=f"{data.m:,}"),
        say("introduction.classification_p", share=tinted("cost", percent(accuracy))),
        say("introduction.one_class") if fitted is None else rule,
        {"accuracy": accuracy, "theta": fitted, "seen": np.count_nonzero(seen)},
        predict,
    )


def _units(data: Dataset, scaled: bool) -> core.Scaling:
    """Those in which k-means measures distance."""
    return core.scale_features(data.X) if scaled else core.Scaling.identity(2)


def kmeans_run(data: Dataset, starts: Marks, scaled: bool) -> list[core.KMeansState]:
    """For `data.once`."""
    units = data.once(_units, scaled)
    return core.kmeans(units.apply(data.X), units.apply(starts), MOST_HALF_STEPS)


def clustering(data: Dataset, starts: Marks, step: int, scaled: bool) -> Learnt:
    """k-means after `step` half-steps. At 0 nothing is assigned yet, and each point counts its nearest start."""
    run, units = data.once(kmeans_run, starts, scaled), data.once(_units, scaled)
    step = min(step, len(run))
    state = run[max(step - 1, 0)]
    centroids = state.centroids * units.s + units.mu

    def nearest(X: Array) -> NDArray[np.intp]:
        """The assignment that this state holds, which a move leaves as it was."""
        return core.kmeans(units.apply(X), run[max(step - 1, 0) // 2 * 2].centroids, 1)[0].labels

    points = data.drawn_training[:, :2]
    labels = nearest(points) if step and len(points) else np.full(len(points), -1)
    layers = []
    for k, (centroid, colour) in enumerate(zip(centroids, CLUSTER_COLOURS, strict=False)):
        members = points[labels == k]
        spokes = segments(*members[:: len(members) // 60 + 1].T, *centroid)
        layers += [line(*spokes, colour, 1, opacity=0.45), dots_at(members, colour, 15 if len(points) <= 300 else 10)]
    crosses = [dots_at(at, colour, 22, "x") for at, colour in zip(centroids, CLUSTER_COLOURS, strict=False)]
    phase = "start" if not step else "settled" if state.converged else state.phase
    return Learnt(
        named("model", *layers),
        say("introduction.clustering_e", m=f"{data.m:,}"),
        say("introduction.clustering_p", cost=lights("model", tinted("cost", num(state.distortion, 3)))),
        say(f"introduction.{phase}") + say("introduction.empty") * bool(step and state.empty),
        {"J": state.distortion, "centroids": centroids, "step": step, "phase": phase},
        lambda X: nearest(X) + 1,
        named("model", *crosses),
    )
