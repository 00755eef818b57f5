"""The model among the points: a curve over one feature, or a straight boundary between two."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ... import Array, core
from ...kit.picture import named
from ...kit.plots import Layer, Plot, Surface, Trace, dots_at, line, segments
from ...kit.points import data_plot
from ...kit.scene import Dataset, Window
from ...kit.words import NO_TEXT, Text, math, say
from .model import Model, least_z
from .scene import LogisticScene

_MOST_RINGED = 100
_CURVE_SAMPLES = 160


@dataclass(frozen=True)
class Chosen:
    """The one example whose loss is shown."""

    x: Array
    y: float
    z: float

    @property
    def h(self) -> float:
        return float(core.sigmoid(self.z))

    @property
    def loss(self) -> float:
        return float(core.logistic_loss(self.z if self.y else -self.z))


def chosen_point(scene: LogisticScene, model: Model) -> Chosen:
    *x, y, _role = scene.data.drawn[min(scene.chosen, len(scene.data.drawn) - 1)]
    return Chosen(np.array(x), float(y), model.decision(x).item())


def _least_squares(data: Dataset) -> core.LinearFit:
    return core.normal_equation(data.X, data.y)


def line_facts(scene: LogisticScene) -> dict[str, Any]:
    """How the straight line does, when it predicts 1 from ½ up."""
    if not (scene.line and scene.data.m):
        return {}
    data, fit = scene.data, scene.data.once(_least_squares)
    wrong = int(np.count_nonzero((fit.predict(data.X) >= 0.5) != data.y))
    return {"line_wrong": wrong, "line_boundary": crossing(fit.theta, 0.5)}


def crossing(theta: Array, level: float) -> float | None:
    """With one feature, the x at which θ₀ + θ₁x is `level`."""
    return float((level - theta[0]) / theta[1]) if len(theta) == 2 and abs(theta[1]) > 1e-150 else None


def model_plot(scene: LogisticScene, model: Model | None, marker: Layer, summary: Text) -> Plot:
    data, level = scene.data, least_z(scene.threshold)
    rows = data.drawn_training
    wrong = rows[(model.decision(rows[:, : data.n]) >= level) != rows[:, -2]] if model else rows[:0]
    wrong = wrong[: len(wrong) * (len(wrong) <= _MOST_RINGED)]
    under = _over_one_feature(scene, model) if data.n == 1 else _between_two(scene, model)
    under += named("straight", *_straight_line(scene))
    over = [
        *named("wrong", dots_at(wrong[:, :2], "bad", 18, "circle-open", _say("wrong")) | {"silent": True}),
        *named("chosen", *_chosen(scene, model)),
        marker,
    ]
    title = _say("data_one" if data.n == 1 else "data_two")
    plot = data_plot(scene, title, under, over, model=summary, select="chosen" * (scene.beside == "loss"))
    if data.n > 1:
        return plot
    return replace(plot, y=replace(plot.y, whole=True, ticks={0: "0", 0.5: "0.5", 1: "1"}))


def _say(key: str, **fields: object) -> Text:
    return say(f"logistic_regression.{key}", **fields)


def _upright(x: float | None, window: Window) -> tuple[Array, Array]:
    return (np.empty(0), np.empty(0)) if x is None else (np.array([x, x]), window.ys(2))


def _over_one_feature(scene: LogisticScene, model: Model | None) -> list[Layer]:
    window, level = scene.window, least_z(scene.threshold)
    xs = window.xs(_CURVE_SAMPLES)
    if model and (middle := crossing(model.theta, 0)) is not None:  # a steep curve rises between two even samples
        rise = middle + np.linspace(-6, 6, 25) / model.theta[1]
        xs = np.union1d(xs, rise[(rise > window.left) & (rise < window.right)])
    surface = Surface.blank(window)
    if model:
        surface = Surface(np.tile(model.decision(window.xs(_CURVE_SAMPLES)) - level, (2, 1)), window)
    curve = (xs, core.sigmoid(model.decision(xs))) if model else (xs[:0], xs[:0])
    cut = crossing(model.theta, level) if model else None
    return [
        *named("shading", _shading(surface, level, 0.2)),
        *named("cutoff", line(window.xs(2), [scene.threshold] * 2, "muted", 1.2, dash="dash")),
        *named("boundary", line(*_upright(cut, window), "ink", 2, name=say("classifying.boundary"))),
        *named("curve", line(*curve, "theta", 3, name=math("h(x)"))),
    ]


def _between_two(scene: LogisticScene, model: Model | None) -> list[Layer]:
    level = least_z(scene.threshold)
    surface = Surface.blank(scene.window)
    if model:
        surface = Surface.of(lambda xs, ys: _on_grid(model, xs, ys) - level, scene.window, samples=60)
    return [
        *named("shading", _shading(surface, level, 0.34)),
        *named("boundary", surface.boundary()),
    ]


def _shading(surface: Surface, level: float, strength: float) -> Layer:
    """`surface` is z less the `level` at which the prediction changes."""
    return surface.shading(
        lambda z: np.tanh(z / 2), strength=strength, name=math("h(x)"), read=lambda z: core.sigmoid(z + level)
    )


def _on_grid(model: Model, xs: Array, ys: Array) -> Array:
    return model.decision(np.dstack(np.meshgrid(xs, ys))).reshape(len(ys), len(xs))


def _straight_line(scene: LogisticScene) -> list[Trace]:
    """The line itself, over one feature; and where it is ½."""
    window, shown = scene.window, bool(scene.line and scene.data.m)
    itself = half = _upright(None, window)
    if shown:
        fit, xs, ys = scene.data.once(_least_squares), window.xs(2), window.ys(2)
        if scene.data.n == 1:
            itself, half = (xs, fit.predict(xs)), _upright(crossing(fit.theta, 0.5), window)
        else:
            corners = fit.predict(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)).reshape(2, 2)
            level = Surface(corners, window).iso_lines([0.5], "sigma")
            half = level["x"], level["y"]
    return [
        line(*itself, "sigma", 2.5, name=_say("line") if len(itself[0]) else NO_TEXT),
        line(*half, "sigma", 1.5, dash="dash", name=_say("line_half") * shown),
    ]


def _chosen(scene: LogisticScene, model: Model | None) -> list[Trace]:
    """A ring on the chosen example, and over one feature the gap between its y and its h."""
    if not (model and scene.beside == "loss"):
        return [line((), (), "cost", 2), dots_at((), "cost", 21, "circle-open")]
    point = chosen_point(scene, model)
    gap = segments(point.x[0], point.y, point.x[0], point.h) if scene.data.n == 1 else _upright(None, scene.window)
    return [line(*gap, "cost", 2), dots_at([*point.x, point.y][:2], "cost", 21, "circle-open", _say("chosen"))]
