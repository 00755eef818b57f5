"""The rows under the header, as columns: without empty rows and columns, totals and footers."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from pages.kit.tables.layout import Layout, Row, count_values
from pages.kit.tables.limits import MARGIN_ROWS, check_shape
from pages.kit.tables.model import Cells, Grid, Phrase, listed
from pages.kit.tables.numbers import BLANKS
from pages.kit.words import Refusal

_TOTAL = re.compile(
    r"(?i)((grand |sub)?totals?\b.*|sum|summe|gesamt|mean|median|average|avg|count|min|max|st\.?d(ev)?"
    r"|[合总小]计|平均值?)\W*"
)
_MISSING_CODE = re.compile(r"(?i)missing(?: values?| data)?\W*?(-?[0-9][0-9.]*)\W*$")


def transposed(rows: Iterable[Row], width: int, pad: bool = True) -> tuple[list[Cells], int]:
    """The columns, and how many rows were left out because their cells cannot be matched to columns."""
    cells: Row = []
    misfits = 0
    for count, row in enumerate(rows, 1):
        check_shape(count, width, spare_rows=MARGIN_ROWS)
        if len(row) == width:
            cells += row
        elif "".join(row[width:]).strip() or (row and len(row) < width and not pad):
            misfits += 1
        else:
            cells += row[:width] + [""] * (width - len(row))
    return [pd.Series(cells[place::width], dtype="str").str.strip() for place in range(width)], misfits


def to_grid(file: str, layout: Layout, columns: list[Cells], keep_empty: bool, dot_is_decimal: bool) -> Grid:
    """Clear away empty rows and columns, totals and footers."""
    filled = [(cells != "").to_numpy() for cells in columns]
    keep = np.logical_or.reduce(filled) | keep_empty
    footers = _footers(columns, np.flatnonzero(keep)[-MARGIN_ROWS:].tolist(), layout)
    keep[footers] = False
    places = [place for place, mask in enumerate(filled) if (mask & keep).any()]
    if not places:
        raise Refusal("tables.empty", file=file)
    notes = []
    if layout.titles:
        notes.append(Phrase("tables.title_rows", count=len(layout.titles)))
    if footers:
        notes.append(Phrase("tables.footer_rows", count=len(footers)))
    if empty := [name for place, name in enumerate(layout.names) if name and place not in places]:
        notes.append(Phrase("tables.empty_columns", columns=listed(empty)))
    columns = [columns[i] if keep.all() else columns[i][keep].reset_index(drop=True) for i in places]
    if declared := next(filter(None, (_MISSING_CODE.search(" ".join(t)[:200]) for t in layout.titles)), None):
        code = re.escape(declared[1]) + r"(\.0*)?"
        columns = [cells.mask(cells.str.fullmatch(code), "") for cells in columns]
    return Grid([layout.names[i] for i in places], columns, dot_is_decimal, notes=notes, doubts=layout.doubts)


def _footers(columns: list[Cells], last: list[int], layout: Layout) -> list[int]:
    """Rows at the foot that are prose or totals. "average" in many rows is a label and no total."""
    tail = list(zip(*(cells.iloc[last].to_numpy() for cells in columns), strict=True))
    footers = []
    for place, row in zip(reversed(last), reversed(tail), strict=True):
        label = next(filter(None, row), "")
        is_prose = layout.numeric and not count_values(row, layout.numeric) and label.lower() not in BLANKS
        is_total = _TOTAL.fullmatch(label) and sum(label in other for other in tail) == 1
        if not (is_prose or is_total):
            break
        footers.append(place)
    return footers
