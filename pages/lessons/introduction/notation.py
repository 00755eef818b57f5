"""The course's notation on a live table of the points."""

import numpy as np
from numpy.typing import NDArray

from ... import Array
from ...kit import panels
from ...kit.formulas import num, sub, sup, tinted, vector
from ...kit.picture import Item
from ...kit.scene import TRAINING, Dataset
from ...kit.words import html, say

_ROWS_SHOWN = 9


def _place_among_training(data: Dataset, chosen: int) -> tuple[NDArray[np.intp], int]:
    """The drawn training rows, and which of them is the chosen row or the next that there is."""
    indices = np.flatnonzero(data.drawn[:, -1] == TRAINING)
    return indices, min(int(np.searchsorted(indices, chosen)), len(indices) - 1)


def chosen_point(data: Dataset, chosen: int) -> Array:
    """The place of the lit row, if there is one."""
    indices, place = _place_among_training(data, chosen)
    return data.drawn[indices[place : place + 1], :2]


def notation(data: Dataset, n: int, has_target: bool, chosen: int, field: str) -> list[Item]:
    """The first `n` columns are features, and the next is y. A click on a row puts its index in `field`."""
    indices, place = _place_among_training(data, chosen)
    sizes = panels.heading(say("introduction.sizes", m=f"{data.m:,}", n=n))
    if not len(indices):
        return [sizes]
    # A page at a time, so that a click on a row does not move the rows.
    first = max(min(place - place % _ROWS_SHOWN, len(indices) - _ROWS_SHOWN), 0)
    head = ["i", *(f"x{sub(j)}" for j in range(n + 1)), *["y"] * has_target]
    lines = [f"<tr>{''.join(f'<th>{name}</th>' for name in head)}</tr>"]
    for row, index in enumerate(indices[first : first + _ROWS_SHOWN].tolist(), first):
        cells = "".join(f"<td>{cell}</td>" for cell in (row + 1, 1, *map(num, data.drawn[index, : n + has_target])))
        lit = ' class="lit"' * (row == place)
        lines.append(f'<tr{lit} data-set="{field}" data-value="{index}">{cells}</tr>')

    values, i = data.drawn[indices[place]], f"⁽{sup(place + 1)}⁾"
    readings = [
        (f"x{i}", vector([1, *values[:n]]), say("introduction.example", i=place + 1)),
        (f"x{sub(n)}{i}", num(values[n - 1]), say("introduction.feature", j=n)),
        (f"y{i}", num(values[n]), say("introduction.target"))
        if has_target
        else ("y", "—", say("introduction.no_target")),
    ]
    return [
        sizes,
        panels.formula(html(f'<table class="table">{"".join(lines)}</table>')),
        *(
            panels.formula(html("{} = {}&emsp;{}", symbol, tinted("theta", value), tinted("note", meaning)))
            for symbol, value, meaning in readings
        ),
        panels.note(say("introduction.general")),
    ]
