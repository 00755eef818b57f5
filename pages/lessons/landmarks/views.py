"""Landmarks and probes on the data's plot, and the probes' arithmetic."""

from collections.abc import Sequence

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.classification.classifying import ClassifierScene, prepared
from ...kit.formulas import grid, num, sup, tex_sum, tinted
from ...kit.picture import Item, Tool, named
from ...kit.plots import Layer, Style, dots_at, handles, line, segments, style
from ...kit.scene import Marks
from ...kit.words import Text, html, say, tex
from ...kit.worked import digits_to_check

PROBE_COLOURS = {1: "pink", 2: "cyan"}  # by the probe's number; the rest are grey
_MOST_LABELLED = 20
_MOST_RINGED = 300


def landmark_name(index: int) -> str:
    return f"ℓ⁽{sup(index + 1)}⁾"


def _landmark_style(count: int = 0) -> Style:
    few = count <= _MOST_LABELLED
    texts = [landmark_name(index) for index in range(count)] if few else []
    return style("theta", 17 if few else 9, "star", say("landmarks.landmark"), texts=texts)


def _probe_style(number: float, name: Text | str = "") -> Style:
    where = {2: number} if number in PROBE_COLOURS else None
    return style(probe_colour(number), 13, "diamond", name, where=where)


def probe_colour(number: float) -> str:
    return PROBE_COLOURS.get(int(number), "muted") if number == int(number) else "muted"


def landmark_handles(count: int) -> Layer:
    return handles("landmarks", _landmark_style(count), select="chosen")


def example_rings(points: Array) -> Layer:
    """Landmarks that sit on examples, and move only with them. Very many would hide the classes, and go unmarked."""
    shown = points if len(points) <= _MOST_RINGED else points[:0]
    return dots_at(shown, "theta", 15, "circle-open", say("landmarks.landmark"))


def probe_handles() -> Layer:
    coloured = (_probe_style(number, say("landmarks.probe") * (number == 1)) for number in PROBE_COLOURS)
    return handles("probes", _probe_style(0), *coloured, select="probe")


def links(probes: Marks, landmarks: Array) -> Layer:
    """The distances that the first probe's similarities come from."""
    x, y = segments(*probes[0][:2], *landmarks.T) if probes else np.empty((2, 0))
    return line(x, y, "pink", 1.2, dash="dash", opacity=0.6) | {"silent": True}


def landmark_tool() -> Tool:
    return Tool("landmark", "landmarks", (0, 0, 1), _landmark_style())


def probe_tool(probes: Marks) -> Tool:
    """A new probe takes the lowest free number, and so a colour if one is free."""
    number = min(set(range(1, len(probes) + 2)) - {probe[2] for probe in probes})
    return Tool("probe", "probes", (0, 0, number), _probe_style(number, say("landmarks.probe")))


def probe_sums(scene: ClassifierScene, model: core.LandmarkModel, probes: Marks, listed: Sequence[int]) -> list[Item]:
    """The weighted sum; then from distance to class, for each probe and the `listed` landmarks."""
    points = prepared(scene).to_model([probe[:2] for probe in probes])
    f, sums = model.features(points), model.decision(points)
    whole = len(listed) == len(model.landmarks)  # or else the sum cannot be checked
    digits = (
        digits_to_check(lambda theta, f: theta[0] + f @ theta[1:], model.theta, f, shown=3, least=3) if whole else 3
    )
    first = model.theta[: len(listed) + 1]
    hypothesis = tex_sum(first, ["", *(f"f_{i}" for i in range(1, len(first)))], digits)
    written = panels.formula(tex("#sum" if whole else "#sum + ⋯", sum=hypothesis))
    if not probes:
        return [written, panels.note(say("landmarks.no_probes"))]

    distances = np.linalg.norm(points[:, None] - model.landmarks[list(listed)], axis=2)
    rows: list[list[object]] = [
        [
            tex(r"\lights{links}{‖x − ℓ^{(#i)}‖} → f_{#i}", i=num(i + 1)),
            *(f"{num(d, 3)} → {num(near, digits)}" for d, near in zip(distances[:, place], f[:, i], strict=True)),
        ]
        for place, i in enumerate(listed)
    ]
    total = tex(r"\lights{land field}{θ_0 + \textstyle\sum θ_i f_i}")
    rows.append([total, *(f"{num(z, 3)} {'≥' if z >= 0 else '<'} 0" for z in sums)])
    classes = (tinted(f"class{int(z >= 0)}", f"y = {int(z >= 0)}") for z in sums)
    rows.append([say("landmarks.predict"), *(html("<b>{}</b>", name) for name in classes)])
    names = (tinted(probe_colour(number), say("landmarks.probe_name", number=num(number))) for *_, number in probes)
    return [written, panels.formula(grid(rows, ["", *names]))]


def probe_lines(scene: ClassifierScene, model: core.LandmarkModel, probes: Marks, listed: Sequence[int]) -> list[Item]:
    """For the first probe, on a line each: its similarities, and its sum."""
    if not probes:
        return [panels.note(say("landmarks.no_probes"))]
    point = prepared(scene).to_model(probes[0][:2])
    f, z = [num(round(near, 3)) for near in model.features(point)[0, list(listed)]], model.decision(point).item()
    each = (tex(r"\lights{links}{f_{#i}} = \class{pink}{#f}", i=num(i + 1), f=f[k]) for k, i in enumerate(listed))
    if len(listed) < len(model.landmarks):
        total = tex(r"θ_0 + \textstyle\sum θ_i f_i")
    else:
        total = tex_sum(model.theta, ["", *(tex(r"\cdot \class{pink}{#f}", f=near) for near in f)], 3)
    return [
        *named("similarities", panels.formula(html("{} {}", tinted("pink", "◆"), html(", &ensp;").join(each)))),
        *named("height", panels.formula(tex("#total ≈ #z", total=total, z=num(z, 2)))),
    ]
