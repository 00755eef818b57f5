"""The examples as a table of m rows and n features, and as points in 3-D with h as a plane through them."""

from collections.abc import Callable

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.formulas import grid, lights, num, sub, tinted
from ...kit.picture import Item, named
from ...kit.plots import Axis, Solid, SolidLayer, dots, plane, raised, stems
from ...kit.regression.features import feature_name
from ...kit.scene import Dataset
from ...kit.scene.window import round_range
from ...kit.words import Text, html, math, say, tex
from .scene import ScalingScene

_MOST_ROWS, _MOST_COLUMNS, _MOST_STEMS = 7, 5, 100
RINGED = 2  # the i of the example that the table and the 3-D view both mark


def _places(count: int, most: int, wanted: int = 0) -> list[int | None]:
    """Counted from 1, with None where some are left out. The `wanted` one is among them."""
    if count <= most:
        return list(range(1, count + 1))
    places: list[int | None] = []
    for place in sorted({*range(1, most - 1), count, wanted} - {0}):
        places += [None, place] if places and places[-1] != place - 1 else [place]
    return places


def _name(scene: ScalingScene, j: int) -> Text:
    return say("feature_scaling.scaled_axis", j=sub(j)) if scene.scaled_table else feature_name(scene.data, j)


def table(scene: ScalingScene, scaler: core.Scaling) -> list[Item]:
    data, ringed = scene.data, min(RINGED, scene.data.m)
    columns, digits = _places(data.n, _MOST_COLUMNS, scene.pair[0]), 3 if scene.scaled_table else 5

    def features(i: int) -> Array:
        return scaler.apply(data.X[i - 1 : i])[0] if scene.scaled_table else data.X[i - 1]

    def row(i: int | None) -> list[Text | str]:
        if i is None:
            return ["⋮"] * (len(columns) + 2)
        x = features(i)
        cells = [f"{i:,}", *(num(x[j - 1], digits) if j else "⋯" for j in columns), num(data.y[i - 1], 5)]
        return [lights("ringed", tinted("alpha", cell)) if i == ringed else cell for cell in cells]

    names = [_name(scene, j) if j else "⋯" for j in columns]
    head = [tex("i"), *names, math("y") + html(" {}", data.label(data.n, 20)) * (data.names[-1] != "y")]
    j = scene.pair[0]
    cell = tex(r"\lights{ringed}{x_{#j}^{(#i)}} = #x", j=j, i=ringed, x=num(features(ringed)[j - 1], digits))
    size = say("feature_scaling.size", m=f"{data.m:,}", n=data.n)
    return [
        *named("table", panels.formula(size), panels.formula(grid(map(row, _places(data.m, _MOST_ROWS)), head))),
        *named("cell", panels.formula(say("feature_scaling.cell", cell=cell, i=ringed, j=j))),
        panels.toggle("scaled_table", say("feature_scaling.scaled_table")),
    ]


def _ranges(data: Dataset) -> list[tuple[float, float]]:
    """For `data.once`."""
    return [round_range(column) for column in data.drawn_training[:, :-1].T]


def plane_view(scene: ScalingScene, scaler: core.Scaling, predict: Callable[[Array], Array], x: Array | None) -> Solid:
    """Over two features, with the others at their means. A lone feature has x₀ = 1 beside it."""
    data, rows = scene.data, scene.data.drawn_training
    first, second = scene.pair[0], scene.pair[1] or scene.partners[0]
    shown = [j - 1 for j in (first, second) if j]
    corners = np.tile(scaler.mu, (4, 1))
    for column, ends in zip(shown, ([0, 1, 0, 1], [0, 0, 1, 1]), strict=False):
        corners[:, column] = np.array(data.once(_ranges)[column])[ends]

    def on_floor(X: Array) -> tuple[Array, Array]:
        X = scaler.apply(X) if scene.scaled_table else X
        return X[:, first - 1], X[:, second - 1] if second else np.ones(len(X))

    def axis(j: int, ends: Array) -> Axis:
        if not j:
            return Axis(math("x₀ = 1"), 0, 2, ticks={1: "1"})
        return Axis(_name(scene, j), ends.min(), ends.max())

    height = Axis(data.label(data.n), scene.window.bottom, scene.window.top)
    X, y, every = rows[:, :-2], rows[:, -2], len(rows) // _MOST_STEMS + 1
    few, ringed = on_floor(X[::every]), slice(min(RINGED, data.m) - 1, RINGED)
    standing = slice(None if len(X) <= _MOST_STEMS / 2 else 0)  # more would hatch the view
    asked = np.empty((0, data.n)) if x is None else x[None]
    answer = predict(asked) if len(asked) else np.empty(0)
    sheet = plane(predict(corners).reshape(2, 2), "theta", mesh=6, name=math("h(x)"))
    star = dots(*on_floor(asked), "alpha", 18, "star", say("predicting.marker") * (x is not None))
    layers: list[SolidLayer] = [
        *named("h", sheet),
        *named("heights", stems(*on_floor(X[standing]), height.low, y[standing], "muted", 1, opacity=0.3)),
        *named("h", stems(*few, predict(X[::every]), y[::every], "cost", 1.8, name=say("plots.residual"))),
        raised(dots(*on_floor(X), "ink", 9 if len(X) <= 300 else 5, name=say("plots.point")), y),
        *named("ringed", raised(dots(*on_floor(data.X[ringed]), "alpha", 20, "circle-open"), data.y[ringed])),
        *named("predict", stems(*on_floor(asked), height.low, answer, "alpha", dash="dot"), raised(star, answer)),
    ]
    title = say("feature_scaling.solid_of_more" if data.n > 2 else "feature_scaling.solid")
    across, away = map(axis, (first, second), on_floor(corners))
    return Solid(title, across, away, height, layers, say("feature_scaling.solid_summary", m=f"{data.m:,}"), tilt=20)
