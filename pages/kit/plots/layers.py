"""What a plot is made of. Colours are the names of variables in the stage's style sheet.

The stage redraws fastest when only x and y differ from the last picture, so keep a layer in its place
and style, and give it no points when it has nothing to show. A layer with a `name` enters the legend.
"""

import base64
from collections.abc import Mapping, Sequence
from typing import Any, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike

from ... import Array
from ..protocol import Field, Layer, Look, Pen, Style, Trace
from ..scene import Window
from ..words import Text, html, say


def _trace(x: ArrayLike, y: ArrayLike, mode: str, name: Text | str, **look: Unpack[Pen]) -> Trace:
    return cast(
        Trace, {"x": np.asarray(x, dtype=float), "y": np.asarray(y, dtype=float), "mode": mode, "name": name, **look}
    )


def line(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    width: float = 2.5,
    *,
    dash: str = "solid",
    opacity: float = 1,
    name: Text | str = "",
) -> Trace:
    """NaN lifts the pen."""
    return _trace(x, y, "lines", name, line={"color": colour, "width": width, "dash": dash}, opacity=opacity)


def trail(points: Array, colour: str, width: float = 2.5, *, opacity: float = 1, name: Text | str = "") -> Trace:
    """A line through rows of (x, y)."""
    return line(points[:, 0], points[:, 1], colour, width, opacity=opacity, name=name)


def arrow(start: ArrayLike, end: ArrayLike, colour: str, width: float = 2.5, *, name: Text | str = "") -> Trace:
    """From one (x, y) to another, or from rows of them to rows. The stage draws the heads, in pixels."""
    strokes = segments(*np.reshape(start, (-1, 2)).T, *np.reshape(end, (-1, 2)).T)
    return line(*strokes, colour, width, name=name) | {"arrow": True}


def segments(*coordinates: ArrayLike) -> tuple[Array, Array]:
    """x and y for separate strokes, given as x₁, y₁, x₂, y₂, … with one entry per stroke."""
    table = np.column_stack(np.broadcast_arrays(*coordinates, np.nan, np.nan))
    return table[:, 0::2].ravel(), table[:, 1::2].ravel()


def area(x: ArrayLike, y: ArrayLike, colour: str, opacity: float = 0.2, *, name: Text | str = "") -> Trace:
    """Filled outlines, separated by NaN."""
    return line(x, y, colour, 1, opacity=opacity, name=name) | {"fill": "toself", "fillcolor": colour}


def _marker(colour: str, symbol: str, size: float) -> dict[str, Any]:
    outline = {"color": colour, "width": 1.6} if "-open" in symbol else {"color": "paper", "width": 1}
    return {"color": colour, "symbol": symbol, "size": size, "line": outline}


def dots(
    x: ArrayLike, y: ArrayLike, colour: str, size: float = 9, symbol: str = "circle", name: Text | str = ""
) -> Trace:
    return _trace(x, y, "markers", name, marker=_marker(colour, symbol, size))


def dots_at(points: ArrayLike, colour: str, size: float = 9, symbol: str = "circle", name: Text | str = "") -> Trace:
    """Markers at one (x, y), or at rows of them."""
    x, y = np.reshape(points, (-1, 2)).T
    return dots(x, y, colour, size, symbol, name)


def capped(
    x: float, y: float, ends: tuple[float, float], colour: str, symbol: str, name: Text | str = ""
) -> list[Trace]:
    """A marker; and in its place, while y is beyond an axis's ends, an arrowhead at the edge."""
    low, high = ends
    on = low <= y <= high
    head = "triangle-down-open" if y < low else "triangle-up-open"
    return [
        dots_at((x, y) if on else (), colour, 13, symbol, name * on),
        dots_at(() if on else (x, np.clip(y, low, high)), colour, 15, head, say("plots.off_scale") * (not on))
        | {"silent": True},
    ]


def labels(x: ArrayLike, y: ArrayLike, texts: Sequence[str], colour: str, size: float) -> Trace:
    """Other texts mean a full redraw, so numbers that follow a gesture belong in a panel or a plot's title."""
    return _trace(x, y, "text", "", text=list(texts), textfont={"color": colour, "size": size})


def style(
    colour: str,
    size: float = 9,
    symbol: str = "circle",
    name: Text | str = "",
    *,
    where: Mapping[int, float] | None = None,
    texts: Sequence[str] = (),
) -> Style:
    """The look of the rows whose columns hold the values in `where`. `texts` labels them, by row."""
    look: Look = {"mode": "markers", "name": name, "marker": _marker(colour, symbol, size)}
    if texts:
        look |= {"mode": "markers+text", "text": list(texts), "textposition": "top right"}
        look["textfont"] = {"color": colour, "size": 15}
    return {"where": list((where or {}).items()), "look": look}


def handles(path: str, *styles: Style, x: int = 0, y: int = 1, jump: bool = False, select: str = "") -> Layer:
    """The draggable rows of "data" or of a marks field. The stage draws them from the scene, with no delay.

    With `jump`, pressing anywhere brings the first row there. `select` names a field for the chosen row.
    """
    return {"handles": path, "columns": [x, y], "styles": styles, "jump": jump, "select": select}


def drag_target(command: str, x: ArrayLike = (), y: ArrayLike = ()) -> Layer:
    """An unseen line, or without points the whole plot, that sends `command` while pressed or dragged.

    The command gets the scene as it was at the press, with `x`, `y`, `from_x` and `from_y`.
    """
    return {"command": command, "x": np.asarray(x, dtype=float), "y": np.asarray(y, dtype=float)}


def field(
    values: Array,
    window: Window,
    low: str = "class0",
    high: str = "class1",
    strength: float = 0.4,
    cells: bool = False,
    *,
    ends: tuple[Text | str, Text | str] | None = None,
) -> Field:
    """Shading from `low` at −1 through clear to `high` at 1. `values` is (rows up, columns across).

    Samples lie on the window's edges, or with `cells` fill it as sharp tiles. `ends` says in the legend what the
    two colours mean; an empty first one is for shading that only rises from clear.
    """
    levels = (np.clip(values[::-1], -1, 1) * 127 + 127.5).astype(np.uint8)
    return {
        "field": base64.b64encode(levels.tobytes()).decode(),
        "columns": values.shape[1],
        "window": list(window),
        "colours": [low, high],
        "strength": strength,
        "cells": cells,
        "scale": scale(low, high, *ends) if ends else "",
    }


def scale(low: str, high: str, low_end: Text | str, high_end: Text | str) -> Text:
    """A field's colours between what they mean."""
    ramp = html('<i class="ramp {}"></i>', low) * bool(low_end)
    return html('{}{}<i class="ramp rising {}"></i>{}', low_end, ramp, high, high_end)
