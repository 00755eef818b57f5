"""The sum as land in a sea at height 0, the bumps that it is made of, and places that are tested one by one."""

import numpy as np

from ... import Array, core
from ...kit.classification.classifying import InDataUnits, has_equal_axes, prepared
from ...kit.formulas import num, sub
from ...kit.picture import Cell, named
from ...kit.plots import (
    Axis,
    Layer,
    Plot,
    Solid,
    SolidLayer,
    Surface,
    axes,
    dots_at,
    plane,
    raised,
    raised_rows,
    relief,
)
from ...kit.points import class_name, point_handles
from ...kit.scene import Window
from ...kit.words import Text, math, say
from . import views
from .scene import MOST_SAMPLES, LandmarksScene

SAMPLE_STOPS = sorted({round(MOST_SAMPLES * (k / 150) ** 2.5) for k in range(151)} - {0})
_GRID, _SMALL_GRID = 49, 37
_APART = 3  # bumps that are shown on their own
_MOST_STARRED = 20
# Roberts's R₂ sequence: the first n places cover a square evenly, whatever n is.
_PLACES = (0.5 + np.outer(np.arange(MOST_SAMPLES), 1.324717957244746 ** -np.array([1.0, 2.0]))) % 1


def _round_up(size: float) -> float:
    """In few and wide steps, so that the axis seldom changes while a weight does."""
    power = 10.0 ** np.floor(np.log10(size))
    return float(next(digit * power for digit in (1.2, 2, 3, 6, 12) if digit * power >= size))


def _heights(title: Text, *grids: Array) -> Axis:
    low, high = min(grid.min() for grid in grids), max(grid.max() for grid in grids)
    return Axis(title, -_round_up(max(-low, 0.5)), _round_up(max(high, 1)))


def _floor(scene: LandmarksScene) -> tuple[Axis, Axis]:
    return axes(scene.window, scene.data.label(0), scene.data.label(1))


def _marks(scene: LandmarksScene, model: InDataUnits, landmarks: Array) -> list[SolidLayer]:
    """Landmarks and probes, standing on the model's surface."""
    stars = landmarks if len(landmarks) <= _MOST_STARRED else landmarks[:0]
    return [
        *named("landmarks", raised(dots_at(stars, "theta", 15, "star"), _at(model, stars))),
        *named("probes", *_standing(views.probe_handles(), np.reshape(scene.probes, (-1, 3)), model)),
    ]


def _standing(handles: Layer, rows: Array, model: InDataUnits) -> list[SolidLayer]:
    """With no names, since the map's legend has them."""
    return [layer | {"name": ""} for layer in raised_rows(handles, rows, _at(model, rows))]


def _at(model: InDataUnits, rows: Array) -> Array:
    return model.decision(rows[:, :2]) if len(rows) else np.empty(0)


def _land(scene: LandmarksScene, model: core.LandmarkModel, surface: Surface, z: Axis, summary: Text) -> Solid:
    on_data = InDataUnits(model, prepared(scene))
    shore = surface.iso_lines([0], "ink", 2.2, name=say("landmarks.shoreline"))
    layers: list[SolidLayer] = [
        *named("land", relief(surface.values, "class1", below="class0")),
        *named("sea", plane(0, "class0", 0.18, name=say("landmarks.sea"))),
        *named("sea", raised(shore, 0)),
        *_standing(point_handles(scene), scene.data.drawn, on_data),
        *_marks(scene, on_data, prepared(scene).to_data(model.landmarks)),
    ]
    return Solid(say("landmarks.land"), *_floor(scene), z, layers, summary, turn=16, tilt=30, rim=0.7)


def land(scene: LandmarksScene, model: core.LandmarkModel, summary: Text) -> Solid:
    surface = Surface.of(InDataUnits(model, prepared(scene)).decision_grid, scene.window, _GRID)
    return _land(scene, model, surface, _heights(say("landmarks.height"), surface.values), summary)


def bumps(scene: LandmarksScene, model: core.LandmarkModel, summary: Text) -> dict[str, Cell]:
    """Each θᵢfᵢ alone, the last of them with any that are left; and then the land, on the same axes."""
    count, examples = len(model.landmarks), prepared(scene)
    groups = [range(i, i + 1 if i < _APART - 1 else count) for i in range(min(count, _APART))]
    alone = (core.LandmarkModel(model.landmarks[g], np.append(0, model.theta[1:][g]), model.sigma) for g in groups)
    parts = [InDataUnits(part, examples) for part in alone]
    grids = [Surface.of(part.decision_grid, scene.window, _SMALL_GRID).values for part in parts]
    total = Surface.of(InDataUnits(model, examples).decision_grid, scene.window, _GRID)
    z = _heights(say("landmarks.height"), total.values, *grids)
    cells: dict[str, Cell] = {}
    for group, part, grid in zip(groups, parts, grids, strict=True):
        first, weight = group[0] + 1, num(model.theta[group[0] + 1], 3)
        term = math(f"{{weight}} · f{sub(first)}", weight=weight)
        single = say("landmarks.bump", name=views.landmark_name(group[0]), term=term)
        title = single if len(group) == 1 else say("landmarks.other_bumps", count=len(group))
        marks = _marks(scene, part, examples.to_data(model.landmarks[group]))
        sunk, raises = grid.min() < 0, grid.max() > 0  # the flat ground round a bump takes its colour
        ground = relief(grid, "class0" if sunk and not raises else "class1", below="class0" if sunk else "class1")
        layers: list[SolidLayer] = [*named("land", ground), *marks]
        cells[f"bump{first}"] = Solid(title, *_floor(scene), z, layers, title, turn=16, tilt=30, rim=0.7)
    return cells | {"land": _land(scene, model, total, z, summary)}


def _in_window(window: Window, count: int) -> Array:
    return np.array([window.left, window.bottom]) + _PLACES[:count] * [window.width, window.height]


def samples(scene: LandmarksScene, model: InDataUnits | None, over: list[Layer]) -> Plot:
    """No boundary is drawn: it shows between the two colours."""
    places = _in_window(scene.window, scene.samples if model else 0)
    dry = model.predict(places) == 1 if model else np.zeros(0, dtype=bool)
    x, y = _floor(scene)
    places = np.column_stack([x.rounded(places[:, 0]), y.rounded(places[:, 1])])
    layers = [
        dots_at(places[~dry], "class0", 7, "circle", class_name(scene.data, 0)),
        dots_at(places[dry], "class1", 10, "triangle-up", class_name(scene.data, 1)),
        *over,
    ]
    summary = say("landmarks.samples_summary", count=len(places), dry=int(dry.sum()))
    return Plot(say("landmarks.samples_title"), x, y, layers, summary, has_equal_axes(scene))
