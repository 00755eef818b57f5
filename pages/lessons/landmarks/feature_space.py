"""The points as the landmarks' model sees them, in a plane where its boundary is exactly a straight line."""

import numpy as np

from ... import Array, core
from ...kit.classification.classifying import ClassifierScene, prepared
from ...kit.formulas import num
from ...kit.picture import named
from ...kit.plots import Layer, Plot, Surface, axes, dots_at
from ...kit.scene import Marks, Window
from ...kit.scene.window import round_range
from ...kit.words import math, say
from .views import PROBE_COLOURS, probe_colour

_MOST_DRAWN_RIGHT = 200
_UNIT_SQUARE = Window(-0.08, 1.08, -0.08, 1.08)


def feature_space(scene: ClassifierScene, model: core.LandmarkModel, probes: Marks) -> Plot:
    """f₁ against f₂ if no other landmark has a weight; or else the pull towards class 1 against that towards 0."""
    theta0, weights = model.theta[0], model.theta[1:]
    rows, probe_rows = scene.data.drawn_training, np.reshape(probes, (-1, 3))
    f = model.features(prepared(scene).to_model(np.vstack([rows[:, :2], probe_rows[:, :2]])))
    if weights[2:].any():
        view, slopes = "pulls", np.array([1.0, -1.0])
        places = f @ np.maximum(np.outer(weights, slopes), 0)
        across, up = (
            round_range([0, max(top, 1e-100)], margin=0.04) for top in places.max(axis=0, initial=abs(theta0))
        )
        window, names = Window(*across, *up), (say("landmarks.pull_to_1"), say("landmarks.pull_to_0"))
        boundary = say("landmarks.pulls_boundary")
    else:
        view, slopes = "plane", np.append(weights, (0, 0))[:2]
        places = np.column_stack([f, np.zeros((len(f), 2))])[:, :2]
        window, names, boundary = _UNIT_SQUARE, (math("f₁"), math("f₂")), math("θ₀ + θ₁f₁ + θ₂f₂ = 0")

    surface = Surface.of(lambda xs, ys: theta0 + np.add.outer(slopes[1] * ys, slopes[0] * xs), window, 24)
    layers: list[Layer] = [
        *named("field", surface.shading(name=math("θ₀ + Σ θᵢfᵢ"))),
        *named("boundary", surface.iso_lines([0], "ink", 2.5, name=boundary)),
    ]
    points, at_probes = places[: len(rows)], places[len(rows) :]
    shown = _thinned(theta0 + points @ slopes, rows[:, 2])
    for label, shape in enumerate(("circle", "triangle-up")):
        layers.append(dots_at(points[shown & (rows[:, 2] == label)], f"class{label}", 7 + 2 * label, shape))
    colours = np.array([probe_colour(number) for number in probe_rows[:, 2]], dtype=str)
    for hue in "muted", *PROBE_COLOURS.values():
        layers += named("probes", dots_at(at_probes[colours == hue], hue, 13, "diamond"))
    summary = say(f"landmarks.{view}_summary", theta0=num(theta0))
    return Plot(say(f"landmarks.{view}"), *axes(window, *names), layers, summary)


def _thinned(z: Array, y: Array) -> np.ndarray:
    """Every point that is on the wrong side, and a sample of the rest."""
    return ((z >= 0) != y) | (np.arange(len(z)) % (len(z) // _MOST_DRAWN_RIGHT + 1) == 0)
