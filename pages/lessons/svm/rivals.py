"""Other straight boundaries, to compare with the SVM's. All is measured in the model's units."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.classification.classifying import Prepared, prepared
from ...kit.formulas import num, tinted
from ...kit.picture import Item, named
from ...kit.plots import Layer, Trace, area, labels, trail
from ...kit.words import Text, say
from .scene import SvmScene

_COLOURS = ("pink", "theta", "cyan")
_LABELS_AT = (0.42, 0.42, -0.4)  # plots from the middle
_TURNS = np.arange(5.0, 90, 5)  # degrees from the SVM's line


@dataclass(frozen=True)
class Line:
    """The places x where normal·x = offset. The normal is one unit long, and points to class 1."""

    normal: Array
    offset: float
    clearances: Array  # each example's distance from it, negative on the wrong side

    @property
    def margin(self) -> float:
        return max(float(self.clearances.min()), 0.0)

    @property
    def wrong(self) -> int:
        return int(np.sum(self.clearances <= 0))


@dataclass(frozen=True)
class Comparison:
    layers: list[Layer]
    items: list[Item]
    facts: dict[str, Any]


def compared(scene: SvmScene, svm: core.SvmFit | None) -> Comparison:
    if scene.kernel != "linear" or scene.compare == "none" or svm is None or svm.w is None:
        return Comparison([], [], {})
    if scene.compare == "own":
        return _own(scene)
    return Comparison([], [], {}) if svm.flat else _three(scene, svm.w, svm.b)


def _line(examples: Prepared, normal: Array, offset: float) -> Line:
    return Line(normal, offset, (examples.X @ normal - offset) * (2 * examples.y - 1))


def between_classes(examples: Prepared, degrees: float, share: float = 0.5) -> Line:
    """The line at this angle to the x₁ axis, `share` of the way from the edge of class 0 to the edge of class 1."""
    normal = np.array([-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
    along = examples.X @ normal
    side = 1 if along[examples.y == 1].mean() >= along[examples.y == 0].mean() else -1
    edges = (side * along)[examples.y == 0].max(), (side * along)[examples.y == 1].min()
    return _line(examples, side * normal, float(edges[0] + share * (edges[1] - edges[0])))


def _own(scene: SvmScene) -> Comparison:
    line = between_classes(prepared(scene), scene.angle)
    stroke, street = _drawn(scene, line, "theta", say("svm.your_line"))
    words = say("svm.own_wrong", count=line.wrong) if line.wrong else say("svm.own_right")
    items = [
        panels.slider(scene, "angle", colour="theta"),
        *named("own", panels.verdict("plain" if line.wrong else "good", words)),
        *named("streets", panels.note(say("svm.own_margin", margin=num(line.margin, 3)))),
    ]
    layers: list[Layer] = [*named("streets", street), *named("own", stroke)]
    return Comparison(layers, items, {"own_wrong": line.wrong, "own_margin": line.margin})


def _three(scene: SvmScene, w: Array, b: float) -> Comparison:
    """The SVM's line, between one turned as far as the points allow and one turned half as far the other way."""
    examples, length = prepared(scene), float(np.hypot(*w))
    best, angle = _line(examples, w / length, -b / length), float(np.degrees(np.arctan2(-w[0], w[1])))

    def widest_turn(way: int) -> float:
        fits = (between_classes(examples, angle + way * turn).margin > best.margin / 6 for turn in _TURNS)
        return way * float(_TURNS[max(next((at for at, fit in enumerate(fits) if not fit), 0) - 1, 0)])

    lines = [
        between_classes(examples, angle + widest_turn(1)),
        best,
        between_classes(examples, angle + widest_turn(-1) / 2, share=0.8),
    ]
    layers: list[Layer] = []
    for number, (line, colour, along) in enumerate(zip(lines, _COLOURS, _LABELS_AT, strict=True), start=1):
        stroke, street = _drawn(scene, line, colour, say("svm.line", number=number))
        x, y = _on(scene, line, np.array([along]), np.array([0.03 * _size(scene)])).T
        layers += [*named("streets", street), *named("rivals", stroke, labels(x, y, [str(number)], colour, 18))]
    margins = [line.margin for line in lines]
    first, second, third = (tinted(colour, num(margin, 3)) for colour, margin in zip(_COLOURS, margins, strict=True))
    words = say("svm.three_margins", first=first, second=second, third=third)
    facts = {
        "margins": margins,
        "safest": int(np.argmax(margins)) + 1,
        "rivals_wrong": sum(line.wrong for line in lines),
    }
    return Comparison(layers, named("streets", panels.note(words)), facts)


def _size(scene: SvmScene) -> float:
    return float(np.max([scene.window.width, scene.window.height] / prepared(scene).scaling.s))


def _on(scene: SvmScene, line: Line, along: Array, aside: Array) -> Array:
    """Places in the data's units: `along` the line from the plot's middle, in plots, and `aside` from it."""
    examples = prepared(scene)
    middle = examples.to_model([np.mean(scene.window[:2]), np.mean(scene.window[2:])])[0]
    across = line.offset - middle @ line.normal + aside
    direction = np.array([line.normal[1], -line.normal[0]])
    return examples.to_data(middle + np.outer(across, line.normal) + np.outer(along * _size(scene), direction))


def _drawn(scene: SvmScene, line: Line, colour: str, name: Text) -> tuple[Trace, Trace]:
    """The line, and the empty street on both sides of it."""
    street = _on(scene, line, np.array([-1, 1, 1, -1]), line.margin * np.array([1, 1, -1, -1]))
    return trail(_on(scene, line, np.array([-1, 1]), np.zeros(2)), colour, 3, name=name), area(
        street[:, 0], street[:, 1], colour, 0.13
    )
