"""Where the data lies in a sheet: under titles and a header, above totals and footers."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd

from pages.kit.tables.limits import MARGIN_ROWS, check_shape
from pages.kit.tables.model import Cells, Doubt, Grid, Phrase
from pages.kit.tables.numbers import BLANKS
from pages.kit.words import Refusal

Row: TypeAlias = list[str]

# Loose on purpose: they tell data from words, and the exact readings come later.
NUMERIC = re.compile(
    r"[-+−($€£¥￥]{0,3} ?[.,]?\d+(?:(?:[-.,．/:'’T]|\s(?=\d{3}|\d\d?:)|[eE][-+]?)\d+)*\.? ?[-)%€Z]?"
)
_VALUE = re.compile(r"(?i)[-+−($€£¥￥ .,]{0,4}\d|[a-z]{3,9}\.?[- ](\d\d?,? )?\d{4}$")
_UNIT = re.compile(r"[(\[（].*|[-=_:+ ]*|[kcm]?[gms][²³23]?|°.|[%$€£¥元]|USD|EUR|units?|years?|ft2?")
_TOTAL = re.compile(r"(?i)((grand |sub)?totals?|sum|summe|gesamt|mean|average|avg|合计|总计|小计|平均值?)\W*")
_MISSING_CODE = re.compile(r"(?i)missing(?: values?| data)?\W*?(-?\d[\d.]*)\W*$")


@dataclass
class Layout:
    names: Row
    start: int  # the first data row
    numeric: list[int]  # the columns that hold numbers or dates
    titles: list[Row]
    doubts: list[Doubt]


def find_layout(file: str, head: list[Row], answers: Mapping[str, str], spaced: bool = False) -> Layout:
    """Read the layout from a sheet's first non-empty rows."""
    if not head:
        raise Refusal("tables.empty", file=file)
    head = [[cell.strip() for cell in row] for row in head]
    width, numeric = _data_shape(head)
    counts = [_count(row, numeric) for row in head]
    if numeric:
        fits = [len(row) == width or not spaced for row in head]
        full = (i for i, (values, _) in enumerate(counts) if 2 * values > len(numeric) and fits[i])
        start = next(full, next(i for i, (values, _) in enumerate(counts) if values))
        header = _header_row(head[:start], counts, len(numeric))
        # Rows with gaps or slips at the top of the data are data all the same.
        while start - 1 > (-1 if header is None else header) and _is_flawed_data(head[start - 1], numeric):
            start -= 1
    else:
        is_label = head[0][0].casefold() in (row[0].casefold() for row in head[1:])
        header, start = (None, 0) if is_label else (0, 1)
    doubts = []
    if header is None and _could_be_names(head[start : start + 2], numeric):
        options = {"names": Phrase("tables.names"), "data": Phrase("tables.data")}
        phrase = Phrase("tables.ask_header", value=", ".join(head[start][:6]))
        doubts.append(Doubt(f"header:{file}", phrase, options))
        if answers.get(doubts[0].id) == "names":
            header, start = start, start + 1
    names = [] if header is None else _fitted_names(file, head[header], head[start:], width, spaced)
    titles = [row for i, row in enumerate(head[:start]) if i != header]
    return Layout(names + [""] * (width - len(names)), start, numeric, titles, doubts)


def _is_value(cell: str) -> bool:
    return bool(_VALUE.match(cell))


def _data_shape(head: list[Row]) -> tuple[int, list[int]]:
    """The usual width of the rows with numbers, and the columns that the numbers are in."""
    data = [row for row in head if any(map(_is_value, row))]
    width = Counter(map(len, reversed(data or head))).most_common(1)[0][0]
    data = [row for row in data if len(row) == width][-20:]
    shares = [sum(_is_value(row[place]) for row in data) for place in range(width)]
    return width, [place for place, share in enumerate(shares) if 2 * share > max(shares)]


def _count(row: Row, numeric: list[int]) -> tuple[int, int]:
    """How many values, and how many words, a row has in the numeric columns."""
    cells = [row[place] for place in numeric if place < len(row) and row[place]]
    values = sum(map(_is_value, cells[:20]))
    if values == 20:
        return len(cells), 0
    values = sum(map(_is_value, cells))
    return values, len(cells) - values


def _header_row(above: list[Row], counts: list[tuple[int, int]], numeric: int) -> int | None:
    """Of the rows above the data: the lowest with most words, if possible not a row of units or blanks."""
    ranks = {
        i: (counts[i][1], not all(_UNIT.fullmatch(cell) or cell.lower() in BLANKS for cell in row), i)
        for i, row in enumerate(above)
        if counts[i][1] and sum(counts[i]) >= max(numeric - 1, min(len(above[-1]), numeric) > 1 and 1)
        if sum(map(bool, row)) > 1 or numeric == 1 or (not row[0] and counts[i][0] == 0)
        if counts[i][0] == 0 or not _is_flawed_data(row, [], strict=True)
    }
    return max(ranks, key=ranks.__getitem__, default=None)


def _is_flawed_data(row: Row, numeric: list[int], strict: bool = False) -> bool:
    if strict:
        return all(_is_value(cell) or cell.lower() in BLANKS for cell in row)
    return len(row) > numeric[-1] and (_count(row, numeric)[0] > 0 or all(c.lower() in BLANKS for c in row))


def _could_be_names(rows: list[Row], numeric: list[int]) -> bool:
    """Whether the first row is years, or the 0, 1, 2 that pandas writes, over data of another sort."""
    if len(rows) < 2 or len(numeric) < 2 or min(map(len, rows)) <= numeric[-1]:
        return False
    first, second = ([row[place] for place in numeric if rows[0][place]] for row in rows)
    if len(first) < 2:
        return False
    if first == [str(place) for place in range(len(first))]:
        return not rows[0][0] or not second[0].isdigit()
    years = [[bool(re.fullmatch(r"(19|20)\d\d", cell)) for cell in row] for row in (first, second)]
    return all(years[0]) and not any(years[1])


def _fitted_names(file: str, names: Row, data: list[Row], width: int, spaced: bool) -> Row:
    if (names[0] in ("#", "%") or names[0].endswith(":")) and len(names) > width:
        names = names[1:]
    if spaced and len(names) > width:
        return []  # names with spaces in them cannot be told apart
    unnamed = [row for row in data if len(row) == width and any(row[len(names) :])]
    if 2 * len(unnamed) <= len(data):
        return names
    if len(names) == width - 1 and [row[0] for row in data[:3]] == ["1", "2", "3"][: len(data)]:
        return ["", *names]  # R writes no name over its row numbers
    raise Refusal("tables.uneven_rows", file=file)


def transposed(rows: Iterable[Row], width: int, pad: bool = True) -> tuple[list[Cells], int]:
    """The columns, and how many rows were left out because their cells cannot be matched to columns."""
    cells: Row = []
    count = misfits = 0
    for count, row in enumerate(rows, 1):
        check_shape(count, width, spare_rows=MARGIN_ROWS)
        if len(row) == width:
            cells += row
        elif "".join(row[width:]).strip() or (row and len(row) < width and not pad):
            misfits += 1
        else:
            cells += row[:width] + [""] * (width - len(row))
    return [pd.Series(cells[place::width], dtype="str") for place in range(width)], misfits


def to_grid(file: str, layout: Layout, columns: list[Cells], keep_empty: bool, dot_is_decimal: bool) -> Grid:
    """Clear away empty rows and columns, totals and footers."""
    columns = [cells.str.strip() for cells in columns]
    filled = [(cells != "").to_numpy() for cells in columns]
    keep = np.logical_or.reduce(filled) | keep_empty
    footers = _footers(columns, np.flatnonzero(keep)[-MARGIN_ROWS:], layout.numeric)
    keep[footers] = False
    places = [place for place, mask in enumerate(filled) if (mask & keep).any()]
    if not places:
        raise Refusal("tables.empty", file=file)
    notes = []
    if layout.titles:
        notes.append(Phrase("tables.title_rows", count=len(layout.titles)))
    if footers:
        notes.append(Phrase("tables.footer_rows", count=len(footers)))
    columns = [columns[i] if keep.all() else columns[i][keep].reset_index(drop=True) for i in places]
    if declared := next(filter(None, (_MISSING_CODE.search(" ".join(t)[:200]) for t in layout.titles)), None):
        code = re.escape(declared[1]) + r"(\.0*)?"
        columns = [cells.mask(cells.str.fullmatch(code), "") for cells in columns]
    return Grid([layout.names[i] for i in places], columns, dot_is_decimal, 0, notes, layout.doubts)


def _footers(
    columns: list[Cells], last: "np.ndarray[tuple[int], np.dtype[np.intp]]", numeric: list[int]
) -> list[int]:
    """Rows at the foot that are prose or totals. "average" in many rows is a label and no total."""
    tail = list(zip(*(cells.iloc[last].tolist() for cells in columns), strict=True))
    footers = []
    for place, row in zip(reversed(last), reversed(tail), strict=True):
        label = next((cell for cell in row if cell), "")
        values, _ = _count(list(row), numeric)
        is_prose = numeric and not values and any(cell.lower() not in BLANKS for cell in row)
        is_total = _TOTAL.fullmatch(label) and sum(label in other for other in tail) == 1
        if not (is_prose or is_total):
            break
        footers.append(int(place))
    return footers
