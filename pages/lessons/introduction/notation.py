"""The course's notation on a live table of the points."""

import numpy as np
from numpy.typing import NDArray

from ... import Array
from ...kit import panels
from ...kit.formulas import num, sub, tinted, vector
from ...kit.picture import Item, named
from ...kit.scene import TRAINING, Dataset
from ...kit.words import Text, html, say, tex

_ROWS_SHOWN = 9


def _place_among_training(data: Dataset, chosen: int) -> tuple[NDArray[np.intp], int]:
    """The drawn training rows, and which of them is the chosen row or the next that there is."""
    indices = np.flatnonzero(data.drawn[:, -1] == TRAINING)
    return indices, min(int(np.searchsorted(indices, chosen)), len(indices) - 1)


def chosen_point(data: Dataset, chosen: int) -> Array:
    """The place of the lit row, if there is one."""
    indices, place = _place_among_training(data, chosen)
    return data.drawn[indices[place : place + 1], :2]


def notation(data: Dataset, n: int, has_target: bool, chosen: int, ones: bool) -> list[Item]:
    """The first `n` columns are features, and the next is y. A click on a row makes it the scene's `chosen`."""
    indices, place = _place_among_training(data, chosen)
    sizes = named("sizes", panels.heading(say("introduction.sizes", m=f"{data.m:,}", n=n)))
    if not len(indices):
        return sizes
    # A page at a time, so that a click on a row does not move the rows.
    first = max(min(place - place % _ROWS_SHOWN, len(indices) - _ROWS_SHOWN), 0)
    features = ["x"] if n == 1 and not ones else [f"x{sub(j)}" for j in range(not ones, n + 1)]
    head = ["i", *features, *["y"] * has_target]
    lines = [f"<tr>{'<th>{}</th>' * len(head)}</tr>"]
    for row, index in enumerate(indices[first : first + _ROWS_SHOWN].tolist(), first):
        numbers = (row + 1, *[1] * ones, *map(num, data.drawn[index, : n + has_target]))
        cells, lit = "".join(f"<td>{cell}</td>" for cell in numbers), ' class="lit"' * (row == place)
        lines.append(f'<tr{lit} data-set="chosen" data-value="{index}">{cells}</tr>')

    values, i = data.drawn[indices[place]], place + 1
    x = num(values[0]) if features == ["x"] else vector([*[1] * ones, *values[:n]])
    readings = [_reading("x^{(#i)}", i, x, say("introduction.example", i=i))]
    if features != ["x"]:
        readings.append(_reading(f"x_{n}^{{(#i)}}", i, num(values[n - 1]), say("introduction.feature", j=n)))
    if has_target:
        readings.append(_reading("y^{(#i)}", i, num(values[n]), say("introduction.target")))
    else:
        readings.append(tinted("note", say("introduction.no_target")))
    return [
        *sizes,
        *named("table", panels.note(html(f'<table class="table ink">{"".join(lines)}</table>', *map(tex, head)))),
        *named("readings", panels.formula(html("<br>").join(readings))),
        panels.toggle("ones", say("introduction.ones")),
        panels.why(say("introduction.general")),
    ]


def _reading(symbol: str, i: int, value: str, meaning: Text) -> Text:
    equation = tex(rf"\lights{{chosen}}{{{symbol}}} = \class{{theta}}{{#value}}", i=i, value=value)
    return html("{}&emsp;{}", equation, tinted("note", meaning))
