"""The model's prediction for a typed x: a scene field, a row of boxes, and a marker on the data's plot.

A lesson declares `query: Marks = typed_input()` in its scene, adds `COMMANDS` to its own, and draws with

    asked = predicting.for_number(scene, model.predict)  # or for_class(scene, model.decision)

Then `asked.row` goes in a panel, `asked.marker` over the points, and `asked.facts` among the facts.
A guided step shows the row and the marker by the name "predict".

The field holds rows of (j, xⱼ), with j from 1, and a feature that is not there is at its mean. That is what
feature_scaling stores, so it can keep its own default and use `COMMANDS`, `typed_x` and `boxes` for any number
of features.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .. import Array, core
from . import panels
from .formulas import num, sub, tinted
from .lesson import Args
from .picture import Facts, Item, named
from .plots import Layer, dots_at
from .points import class_name
from .scene import Dataset, Marks, Scene, marks
from .scene.dataset import MOST_FEATURES
from .words import NO_TEXT, Text, math, say

S = TypeVar("S", bound=Scene)
Function = Callable[[Array], ArrayLike]  # of X, in the data's own units

_DIGITS = 5


def typed_input(default: Marks = ()) -> Any:
    return marks(default, ("j", "xⱼ"), most=MOST_FEATURES, label="predicting.input", listed=False)


def _typed(scene: Scene) -> dict[float, float]:
    return {j: value for j, value in vars(scene)["query"] if j in range(1, scene.data.n + 1)}


def _ask(j: int, scene: S, args: Args) -> S:
    """An emptied box withdraws the whole question."""
    return scene.with_values({"query": sorted((_typed(scene) | {j: args["value"]}).items()) if "value" in args else ()})


COMMANDS: dict[str, Callable[[Any, Args], Any]] = {f"x{j}": partial(_ask, j) for j in range(1, MOST_FEATURES + 1)}


def _means(data: Dataset) -> list[float]:
    """Rounded, so that the number in a box is the one in use, but not beyond a hundredth of the feature's range."""
    if not data.m:
        return [0.0] * data.n
    spans = np.ptp(data.X, axis=0)
    return [
        round(float(mean), 2 - int(np.floor(np.log10(span)))) if span else float(first)
        for mean, span, first in zip(data.X.mean(axis=0), spans, data.X[0], strict=True)
    ]


def typed_x(scene: Scene) -> Array | None:
    """One value for each of the data's features, or None until something is typed."""
    if not (typed := _typed(scene)):
        return None
    return np.array([typed.get(j, mean) for j, mean in enumerate(scene.data.once(_means), start=1)])


def boxes(scene: Scene, features: Iterable[int] = ()) -> list[Item]:
    """For these features, counted from 1, or for all."""
    x, n = typed_x(scene), scene.data.n
    return [
        panels.typed_command(
            f"x{j}", math(f"x{sub(j) * (n > 1)}"), None if x is None else float(x[j - 1]), optional=True
        )
        for j in features or range(1, n + 1)
    ]


@dataclass(frozen=True)
class Prediction:
    row: Item
    marker: Layer  # has no point until something is typed, so that it can keep its place
    facts: Facts  # "prediction", and any "probability" of class 1


def for_number(scene: Scene, predict: Function | None, features: Iterable[int] = ()) -> Prediction:
    """`predict` is None while there is no model. `features` is as for `boxes`."""
    x = typed_x(scene)
    if x is None or predict is None or (h := _value(predict, x)) is None:
        return _unanswered(scene, predict, features)
    answer = say("predicting.number", h=tinted("theta", num(h, _DIGITS)))
    return _answered(scene, [*x, h], answer, {"prediction": h}, features)


def for_class(scene: Scene, decision: Function | None, logistic: bool = False, threshold: float = 0) -> Prediction:
    """Class 1 where `decision` reaches `threshold`. If it is `logistic`, its sigmoid is the probability of class 1."""
    x = typed_x(scene)
    if x is None or decision is None or (z := _value(decision, x)) is None:
        return _unanswered(scene, decision)
    label, h = int(z >= threshold), float(core.sigmoid(np.array([z]))[0])
    name = tinted(f"class{label}", class_name(scene.data, label))
    if not logistic:
        return _answered(scene, [*x, label], say("predicting.class", name=name), {"prediction": label})
    answer = say("predicting.probability", h=tinted("theta", num(h, 3)), name=name)
    return _answered(scene, [*x, h], answer, {"prediction": label, "probability": h})


def _value(function: Function, x: Array) -> float | None:
    """None where the model has no value, as for the logarithm of a negative x."""
    try:
        with np.errstate(all="ignore"):
            value = float(np.ravel(function(x[None]))[0])
    except (core.InputError, core.NumericalError):
        return None
    return value if np.isfinite(value) else None


def _row(scene: Scene, answer: Text, features: Iterable[int]) -> Item:
    ask = panels.text("predict", say("predicting.ask"))
    return named("predict", panels.row(ask, *boxes(scene, features), panels.text("prediction", answer)))[0]


def _marker(place: ArrayLike, name: Text | str = "") -> Layer:
    return named("predict", dots_at(place, "alpha", 16, "star", name))[0]


def _unanswered(scene: Scene, model: Function | None, features: Iterable[int] = ()) -> Prediction:
    failed = model is not None and typed_x(scene) is not None
    return Prediction(_row(scene, say("predicting.undefined") if failed else NO_TEXT, features), _marker(()), {})


def _answered(scene: Scene, row: list[float], answer: Text, facts: Facts, features: Iterable[int] = ()) -> Prediction:
    """`row` is laid out as the data's are: the features, then the target."""
    across, up = (row[column] for column in scene.plotted)
    shown = scene.window.holds(np.array(across), np.array(up))
    marker = _marker((across, up), say("predicting.marker")) if shown else _marker(())
    return Prediction(_row(scene, answer + say("predicting.off_plot") * (not shown), features), marker, facts)
