"""Landmarks and probes on the data's plot, the probes' arithmetic, and the plane of f₁ and f₂."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from core import LandmarkModel
from core.checks import Array
from pages.kit import panels
from pages.kit.formulas import grid, num, sub, sup, tinted
from pages.kit.models.classifying import Classifying, prepared
from pages.kit.picture import Item, Tool
from pages.kit.scene import Marks, Window
from pages.kit.words import math, say

from .boundary import Surface
from .layers import Layer, dots_at, handles, style
from .plot import Plot, axes

_PROBE_COLOURS = {1: "pink", 2: "cyan"}  # by the probe's number; the rest are grey
_MOST_LABELLED = 20
_MOST_RINGED = 300
_MOST_IN_FEATURE_SPACE = 200
_UNIT_SQUARE = Window(-0.08, 1.08, -0.08, 1.08)


def landmark_name(index: int) -> str:
    return f"ℓ⁽{sup(index + 1)}⁾"


def _landmark_style(count: int = 0) -> Layer:
    few = count <= _MOST_LABELLED
    texts = [landmark_name(index) for index in range(count)] if few else []
    return style("theta", 17 if few else 9, "star", say("landmarks.landmark"), texts=texts)


def _probe_style(number: float, name: str = "") -> Layer:
    where = {2: number} if number in _PROBE_COLOURS else None
    return style(_probe_colour(number), 13, "diamond", name, where=where)


def _probe_colour(number: float) -> str:
    return _PROBE_COLOURS.get(int(number), "muted") if number == int(number) else "muted"


def landmark_handles(count: int) -> Layer:
    return handles("landmarks", _landmark_style(count), select="chosen")


def example_rings(points: Array) -> Layer:
    """Landmarks that sit on examples, and move only with them. Very many would hide the classes, and go unmarked."""
    shown = points if len(points) <= _MOST_RINGED else points[:0]
    return dots_at(shown, "theta", 15, "circle-open", say("landmarks.landmark"))


def probe_handles() -> Layer:
    coloured = map(_probe_style, _PROBE_COLOURS)
    return handles("probes", _probe_style(0, say("landmarks.probe")), *coloured, select="probe")


def landmark_tool() -> Tool:
    return Tool("landmark", "landmarks", (0, 0, 1), _landmark_style())


def probe_tool(probes: Marks) -> Tool:
    """A new probe takes the lowest free number, and so a colour if one is free."""
    number = min(set(range(1, len(probes) + 2)) - {probe[2] for probe in probes})
    return Tool("probe", "probes", (0, 0, number), _probe_style(number, say("landmarks.probe")))


def probe_table(scene: Classifying, model: LandmarkModel, probes: Marks, listed: Sequence[int]) -> list[Item]:
    """From distance to class, for each probe and the `listed` landmarks."""
    if not probes:
        return [panels.note(say("landmarks.no_probes"))]
    points = prepared(scene).to_model([probe[:2] for probe in probes])
    distances = np.linalg.norm(points[:, None] - model.landmarks[list(listed)], axis=2)
    f, sums = model.features(points), model.decision(points)
    rows: list[list[object]] = [
        [
            f"‖x − {landmark_name(i)}‖ → f{sub(i + 1)}",
            *(f"{num(d, 3)} → {similarity:.3f}" for d, similarity in zip(distances[:, place], f[:, i], strict=True)),
        ]
        for place, i in enumerate(listed)
    ]
    total = "θ₀ + Σ θᵢfᵢ" if len(listed) == len(model.landmarks) else "θ₀ + Σ θᵢfᵢ (i = 1…{count})"
    rows.append([math(total, count=len(model.landmarks)), *(f"{num(z, 3)} {'≥' if z >= 0 else '<'} 0" for z in sums)])
    classes = (tinted(f"class{int(z >= 0)}", f"y = {int(z >= 0)}") for z in sums)
    rows.append([say("landmarks.predict"), *(Markup("<b>{}</b>").format(name) for name in classes)])
    names = (tinted(_probe_colour(number), say("landmarks.probe_name", number=num(number))) for *_, number in probes)
    return [panels.formula(grid(rows, ["", *names]))]


def feature_space(scene: Classifying, model: LandmarkModel, probes: Marks) -> Plot:
    """f₁ against f₂, where the boundary is straight. With more landmarks, it is the slice where their fᵢ are 0."""
    examples, drawn = prepared(scene), scene.data.drawn
    drawn = drawn[drawn[:, 3] == 0]
    first_two = LandmarkModel(model.landmarks[:2], model.theta[:3], model.sigma)
    theta0, theta1, theta2 = np.append(model.theta, (0, 0))[:3]

    def features(points: Array) -> Array:
        f = np.zeros((len(points), 2))
        if len(points):
            f[:, : len(first_two.landmarks)] = first_two.features(examples.to_model(points[:, :2]))
        return f.round(3)

    surface = Surface.of(lambda f1, f2: theta0 + np.add.outer(theta2 * f2, theta1 * f1), _UNIT_SQUARE, 24)
    layers = [surface.shading(), surface.iso_lines([0], "ink", 2.5, name=math("θ₀ + θ₁f₁ + θ₂f₂ = 0"))]
    for label, shape in enumerate(("circle", "triangle-up")):
        members = drawn[drawn[:, 2] == label][:: len(drawn) // _MOST_IN_FEATURE_SPACE + 1]
        layers.append(dots_at(features(members), f"class{label}", 7 + 2 * label, shape))
    rows = np.reshape(probes, (-1, 3))
    f, colours = features(rows), np.array([_probe_colour(number) for number in rows[:, 2]], dtype=str)
    layers += [dots_at(f[colours == colour], colour, 13, "diamond") for colour in ("muted", *_PROBE_COLOURS.values())]
    title = say("landmarks.feature_slice" if model.theta[3:].any() else "landmarks.feature_space")
    summary = say("landmarks.feature_summary", theta0=num(theta0), theta1=num(theta1), theta2=num(theta2))
    return Plot(title, *axes(_UNIT_SQUARE, "f₁", "f₂"), layers, summary)
