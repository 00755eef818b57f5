"""The plot that holds the points, and the tools that place them."""

from collections.abc import Sequence
from math import log10

import numpy as np
from numpy.typing import ArrayLike

from .. import Array, core
from .panels import verdict
from .picture import Cell, Picture, Tool
from .plots import CLASS_SCALE, Layer, Plot, Style, axes, class_scale, handles, line, segments, style
from .scene import ROLES, TRAINING, VALIDATION, Dataset, Scene, Window
from .words import Text, html, math, say

_CLASS_SHAPES = ("circle", "triangle-up")
_ROLE_LOOKS = (("point", "ink", ""), ("validation", "held", "-open"), ("test", "pink", "-open-dot"))
_MOST_RESIDUALS = 300


def class_name(data: Dataset, label: int) -> Text:
    assert data.classes
    return html("{}", f"y = {label}" if data.classes[label] == str(label) else data.classes[label])


def plain_style(data: Dataset, role: int) -> Style:
    """A point of no class."""
    name, colour, hollow = _ROLE_LOOKS[role]
    return style(colour, _point_size(data), f"circle{hollow}", say(f"plots.{name}"), where={data.n + 1: role})


def _point_size(data: Dataset) -> int:
    return 9 if len(data.drawn) <= 300 else 6


def _styles(data: Dataset, role: int) -> list[Style]:
    """One style for each kind of point: a class, or the only kind there is."""
    if not data.classes:
        return [plain_style(data, role)]
    role_name, _, hollow = _ROLE_LOOKS[role]
    styles = []
    for label, shape in enumerate(_CLASS_SHAPES):
        name = class_name(data, label)
        name = name if role == TRAINING else say("plots.class_in_role", name=name, role=say(f"plots.{role_name}"))
        where = {data.n: label, data.n + 1: role}
        styles.append(style(f"class{label}", _point_size(data) + 2 * label, shape + hollow, name, where=where))
    return styles


def point_handles(scene: Scene, select: str = "", classes: bool = True) -> Layer:
    data, (x, y) = scene.data, scene.plotted
    roles = [role for role in ROLES if role == TRAINING or data.counts[role]]
    styles = [kind for role in roles for kind in (_styles(data, role) if classes else [plain_style(data, role)])]
    if not data.size:  # a legend names only what is there
        styles = [kind | {"look": kind["look"] | {"name": ""}} for kind in styles]
    return handles("data", *styles, x=x, y=y, select=select)


def point_tools(data: Dataset, validation: bool = False) -> list[Tool]:
    """A new point takes its other features from the middle of the data."""
    middle = np.median(data.drawn, axis=0) if data.n > 1 and len(data.drawn) else np.zeros(data.n + 2)
    tools = []
    for role, name in ((TRAINING, "point"), (VALIDATION, "held"))[: 1 + validation]:
        for label, kind in enumerate(_styles(data, role)):
            row = [*middle[: data.n].tolist(), label, role]
            tools.append(Tool(f"{name}{label if data.classes else ''}", "data", row, kind))
    return tools


def residuals(x: Array, y: Array, predicted: Array) -> Layer:
    """A stroke from each point to its prediction; for a sample of them where there are very many."""
    every = len(x) // _MOST_RESIDUALS * 4 + 1
    x, y, predicted = x[::every], y[::every], predicted[::every]
    return line(*segments(x, y, x, predicted), "cost", 1.2, opacity=0.55, name=say("plots.residual"))


def straight_line(data: Dataset, window: Window, theta: ArrayLike) -> list[Layer]:
    """h(x) = θ₀ + θ₁x across the plot, over its residuals."""
    (x, y), ends = data.drawn_training[:, :2].T, window.xs(2)
    return [
        residuals(x, y, core.hypothesis(x, theta)),
        line(ends, core.hypothesis(ends, theta), "theta", 3, name=math("h(x)")),
    ]


def no_points(
    scene: Scene, title: Text, layout: str, widths: Sequence[float] = (), heights: Sequence[float] = (3, 2)
) -> Picture:
    """What a lesson shows until there is something to fit. In `layout`, keep "data" where it will be."""
    cells: dict[str, Cell] = {
        "data": data_plot(scene, title),
        "verdict": [verdict("plain", say("plots.no_points"))],
    }
    return Picture(layout, cells, tools=point_tools(scene.data), widths=widths, heights=heights)


def data_plot(
    scene: Scene,
    title: Text,
    under: Sequence[Layer] = (),
    over: Sequence[Layer] = (),
    *,
    model: Text | str = "",
    equal: bool = False,
    select: str = "",
) -> Plot:
    """The points between the layers `under` and `over` them. `model` ends the summary."""
    data = scene.data
    x_name, y_name = (data.label(column) for column in scene.plotted)
    if data.undrawn:
        title = say("plots.thinned", title=title, drawn=f"{len(data.drawn):,}", count=f"{data.size:,}")
    summary = say("plots.data_summary", count=data.size, x=x_name, y=y_name, model=model)
    layers = [*(_with_class_names(layer, data) for layer in under), point_handles(scene, select), *over]
    return Plot(title, *axes(scene.window, x_name, y_name), layers, summary, equal)


def _with_class_names(layer: Layer, data: Dataset) -> Layer:
    """Shading in the classes' colours says which class it predicts, by the data's own names."""
    if "field" not in layer or layer["scale"] is not CLASS_SCALE or not data.classes:
        return layer
    return layer | {"scale": class_scale(class_name(data, 0), class_name(data, 1))}


def line_digits(window: Window) -> int:
    """Far from the origin a line's terms cancel, and need as many more digits."""
    return 4 + int(log10(max(1, abs(window.left) / window.width, abs(window.bottom) / window.height)))
