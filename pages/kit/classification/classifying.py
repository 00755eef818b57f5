"""What the classification lessons share: feature scaling, sampling, and data that cannot be fitted as it is.

Models are fitted in the units of `prepared(scene)`. Plots and marks stay in the data's own units.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, log10
from typing import Protocol, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ... import Array, core
from .. import panels
from ..formulas import num
from ..lesson import Args
from ..picture import Item
from ..scene import ROLES, TRAINING, Dataset, Scene, Window, point_count, switch
from ..scene.fields import converted
from ..words import say

MAX_POINTS = core.numerics.svm.MAX_POINTS

_UNLIKE = 4  # spreads differ widely from this ratio on
_LEAST_SPREAD, _FAR_FROM_ZERO = 0.05, 20  # the latter in spreads
_LARGE = 8  # beyond this typical size, powers of x grow so fast that λ loses its hold on their weights
_NEIGHBOURS, _MOST_COMPARED = (1, 5, 9), 300
_LONGEST_WINDOW = 3  # times as long as it is wide, for equal axes


@dataclass(frozen=True, kw_only=True)
class ClassifierScene(Scene):
    size: int = point_count(80)
    scaled: bool = switch()

    def framed(self) -> Self:
        """Under equal axes the view is square, so that it fills its panel."""
        scene = super().framed()
        if not has_equal_axes(scene):
            return scene
        left, right, bottom, top = view = scene.view
        across, up = max(view.height - view.width, 0) / 2, max(view.width - view.height, 0) / 2
        return replace(scene, view=Window(left - across, right + across, bottom - up, top + up))


@dataclass(frozen=True, kw_only=True)
class SampledScene(ClassifierScene):
    """For fits that take at most MAX_POINTS points."""

    sampled: bool = switch()


S = TypeVar("S", bound=ClassifierScene)


class Model(Protocol):
    def decision(self, X: ArrayLike) -> Array: ...

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Array: ...


@dataclass(frozen=True, eq=False)
class Prepared:
    """The examples as a model sees them: scaled and sampled, if the scene says so."""

    scaling: core.Scaling  # changes nothing while scaling is off
    by_role: tuple[tuple[Array, Array], ...]  # X and y

    @property
    def X(self) -> Array:
        return self.by_role[TRAINING][0]

    @property
    def y(self) -> Array:
        return self.by_role[TRAINING][1]

    def to_model(self, points: ArrayLike) -> Array:
        return (np.reshape(points, (-1, len(self.scaling.mu))) - self.scaling.mu) / self.scaling.s

    def to_data(self, points: Array) -> Array:
        return points * self.scaling.s + self.scaling.mu

    @cached_property
    def spread(self) -> float:
        """A typical standard deviation, in the model's units; 1 if the points have none."""
        spreads = _spreads(self.X)
        return float(np.sqrt(np.mean(spreads**2))) if len(spreads) else 1.0

    @cached_property
    def neighbours_accuracy(self) -> float:
        """How often a point's nearest neighbours vote for its class: about what a flexible model can reach."""
        rows = np.random.default_rng(0).permutation(len(self.y))[:_MOST_COMPARED]
        X, y = core.scale_features(self.X[rows]).apply(self.X[rows]), self.y[rows]
        distances = np.sum(X**2, axis=1) - 2 * X @ X.T  # squared, less a constant in each row
        np.fill_diagonal(distances, np.inf)
        nearest = y[distances.argpartition([k - 1 for k in _NEIGHBOURS], axis=1)]
        return max(float(np.mean((nearest[:, :k].mean(axis=1) > 0.5) == y)) for k in _NEIGHBOURS)


@dataclass(frozen=True, eq=False)
class InDataUnits:
    """A model of prepared examples, which takes points in the data's own units."""

    model: Model
    examples: Prepared

    def decision(self, X: ArrayLike) -> Array:
        return self.model.decision(self.examples.to_model(X))

    def decision_grid(self, xs: Array, ys: Array) -> Array:
        mu, s = self.examples.scaling.mu, self.examples.scaling.s
        return self.model.decision_grid((xs - mu[0]) / s[0], (ys - mu[1]) / s[1])

    def predict(self, X: ArrayLike) -> core.numerics.labels.Labels:
        return core.numerics.labels.predicted(self.decision(X))


def prepared(scene: ClassifierScene) -> Prepared:
    return scene.data.once(_prepare, scene.scaled, isinstance(scene, SampledScene))


def _prepare(data: Dataset, scaled: bool, limited: bool) -> Prepared:
    scaling = data.once(_z_scores) if scaled and data.m else core.Scaling.identity(data.n)
    parts = []
    for X, y in map(data.examples, ROLES):
        rows = sample(len(y)) if limited else slice(None)
        parts.append(((X[rows] - scaling.mu) / scaling.s, y[rows]))
    return Prepared(scaling, tuple(parts))


def sample(count: int) -> slice | np.ndarray:
    """All of `count` rows, or a seeded choice of MAX_POINTS of them."""
    if count <= MAX_POINTS:
        return slice(None)
    return np.sort(np.random.default_rng(0).choice(count, MAX_POINTS, replace=False))


def _z_scores(data: Dataset) -> core.Scaling:
    return core.scale_features(data.X)


def _spreads(X: Array) -> Array:
    """The standard deviations of the columns that vary."""
    if not len(X):
        return np.empty(0)
    scaling = core.scale_features(X)
    return np.delete(scaling.s, scaling.constant)


def _reason_to_scale(data: Dataset) -> str:
    """Either "unlike" spreads, "awkward" values such as years or micrometres, or nothing."""
    if data.m < 2:
        return ""
    scaling = data.once(_z_scores)
    mu, s = (np.delete(values, scaling.constant) for values in (scaling.mu, scaling.s))
    if len(s) and s.max() >= _UNLIKE * s.min():
        return "unlike"
    awkward = (s < _LEAST_SPREAD) | (np.hypot(mu, s) > _LARGE) | (abs(mu) > _FAR_FROM_ZERO * s)
    return "awkward" if awkward.any() else ""


def has_unlike_spreads(data: Dataset) -> bool:
    return data.once(_reason_to_scale) == "unlike"


def with_default_scaling(scene: S) -> S:
    """For `suited_to_data`: scaling on where the new data needs it, and no sample until one is asked for."""
    # A few made-up points may line up by chance, which is no reason to change units.
    scaled = scene.data.origin != "example" and bool(scene.data.once(_reason_to_scale))
    scene = scene.with_values({"sampled": False}) if isinstance(scene, SampledScene) else scene
    return replace(scene, scaled=scaled)


def scaling_switch(then: str = "") -> Item:
    return panels.toggle("scaled", say("classifying.scale"), then=then)


def convert_sigma(scene: S, _args: Args) -> S:
    """For scenes with a σ, after the scaling switch has changed: the same width among the points, in the new units."""
    gain = prepared(scene).spread / prepared(replace(scene, scaled=not scene.scaled)).spread
    return scene.with_values({"sigma": converted(vars(scene)["sigma"], gain)})


def no_minimum(scene: ClassifierScene, lam: float) -> Item:
    """Why logistic regression stopped short on separable classes."""
    cause = "separable" if not lam else "weak_lambda" if scene.scaled else "weak_lambda_unscaled"
    return panels.note(say(f"classifying.{cause}"))


def data_notes(scene: ClassifierScene) -> list[Item]:
    """What was done to the data before fitting, or ought to be."""
    data, notes = scene.data, []
    reason = data.once(_reason_to_scale)
    if reason:
        first, second = (num(s, 3) for s in data.once(_z_scores).s)
        why = say(f"classifying.{reason}", first=first, second=second)
        notes.append(say("classifying.scaled" if scene.scaled else "classifying.unscaled", why=why))
    elif scene.scaled:
        notes.append(say("classifying.scaled", why=""))
    if data.m > 1:
        notes += [say("classifying.constant", name=data.label(j)) for j in data.once(_z_scores).constant]
    if isinstance(scene, SampledScene) and not awaits_sample(scene) and max(data.counts) > MAX_POINTS:
        notes.append(say("classifying.sampled", most=f"{MAX_POINTS:,}", count=f"{data.m:,}"))
    return [panels.note(words) for words in notes]


def awaits_sample(scene: ClassifierScene) -> bool:
    return isinstance(scene, SampledScene) and scene.data.m > MAX_POINTS and not scene.sampled


def obstacle(scene: ClassifierScene) -> list[Item]:
    """Why nothing can be fitted yet, and the way on. Empty if the data can be fitted."""
    data = scene.data
    if not data.m:
        return [panels.verdict("plain", say("classifying.no_points"))]
    if awaits_sample(scene):
        counts = {"most": f"{MAX_POINTS:,}", "count": f"{data.m:,}"}
        offer = panels.button("set", say("classifying.take_sample", most=counts["most"]), sampled=True)
        return [panels.verdict("warn", say("classifying.too_many", **counts)), offer]
    y = prepared(scene).y
    if y.min() == y.max():
        return [panels.verdict("plain", say("classifying.one_class"))]
    return []


def out_of_reach(scene: ClassifierScene) -> list[Item]:
    """In place of a fit that floating point cannot settle."""
    return [panels.verdict("warn", say("classifying.too_hard" if scene.scaled else "classifying.needs_scaling"))]


def has_equal_axes(scene: ClassifierScene) -> bool:
    """Whether circles can be drawn round without squeezing the plot into a strip."""
    return 1 / _LONGEST_WINDOW <= scene.window.width / scene.window.height <= _LONGEST_WINDOW


def round_width(width: float) -> float:
    """The nearest of 1, 2, 3, 5 and 10 times a power of ten."""
    power = floor(log10(width))
    return min((float(f"{digit}e{power}") for digit in (1, 2, 3, 5, 10)), key=lambda near: abs(log10(near / width)))


def sigma_range(scene: ClassifierScene) -> tuple[float, float]:
    """The reach of a σ slider. It follows the view, so it holds still while points are dragged."""
    size = 5.0 if scene.scaled else round_width(max(scene.view.width, scene.view.height))
    return float(f"{size / 100:.3g}"), 2 * size


def too_fine_notes(scene: ClassifierScene, sigma: float) -> list[Item]:
    """The plot samples the plane about a hundred times across, and misses bumps that are narrower."""
    return [panels.note(say("classifying.too_fine"))] * (sigma <= sigma_range(scene)[0])
