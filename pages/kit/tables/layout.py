"""Where a sheet's data starts, under which titles and header."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from pages.kit.tables.model import Doubt, Phrase, listed
from pages.kit.tables.numbers import BLANKS
from pages.kit.words import Refusal

Row: TypeAlias = list[str]
Numeric: TypeAlias = dict[int, re.Pattern[str]]  # the columns of numbers or dates, and how their cells look

# Loose on purpose: they tell data from words, and the exact readings come later.
NUMERIC = re.compile(r"[-+−($€£¥￥]{0,3} ?[.,]?\d+(?:(?:[-.,．/:'’T]|\s(?=\d{3}|\d\d?:)|[eE][-+]?)\d+)*\.? ?[-)%€Z]?")
_WITH_WORDS = re.compile(r"(?i)(?:R\$)?[-+−($€£¥￥ .,]{0,4}\d.*|[a-z]{3,9}\.?[- ](\d\d?,? )?\d{4}.*")
_UNIT = re.compile(r"[(\[（].*|[-=_:+ ]*|[kcm]?[gms][²³23]?|°.|[%$€£¥元]|USD|EUR|units?|years?|ft2?")


@dataclass
class Layout:
    names: Row
    start: int  # the first data row
    numeric: Numeric
    titles: list[Row]
    doubts: list[Doubt]


def find_layout(file: str, head: list[Row], answers: Mapping[str, str], spaced: bool = False) -> Layout:
    """Read the layout from a sheet's first non-empty rows."""
    if not head:
        raise Refusal("tables.empty", file=file)
    head = [[cell.strip() for cell in row] for row in head]
    width, numeric = _data_shape(head)
    if numeric:
        header, start = _header_and_start(head, numeric, width if spaced else None)
    else:
        is_label = head[0][0].casefold() in (row[0].casefold() for row in head[1:])
        header, start = (None, 0) if is_label else (0, 1)
    doubts = []
    if header is None and _could_be_names(head[start : start + 2], list(numeric)):
        options = {"names": Phrase("tables.names"), "data": Phrase("tables.data")}
        phrase = Phrase("tables.ask_header", value=listed(head[start]))
        doubts.append(Doubt(f"header:{file}", phrase, options))
        if answers.get(doubts[0].id) == "names":
            header, start = start, start + 1
    names = [] if header is None else _fitted_names(file, head[header], head[start:], width, spaced)
    titles = [row for i, row in enumerate(head[:start]) if i != header]
    return Layout(names + [""] * (width - len(names)), start, numeric, titles, doubts)


def count_values(row: Sequence[str], numeric: Numeric) -> int:
    return sum(bool(look.fullmatch(row[place])) for place, look in numeric.items() if place < len(row))


def _data_shape(head: list[Row]) -> tuple[int, Numeric]:
    """The usual width of the rows with numbers, and the columns that the numbers are in."""
    data = [row for row in head if any(map(_WITH_WORDS.fullmatch, row))]
    width = Counter(map(len, reversed(data or head))).most_common(1)[0][0]
    columns = zip(*[row for row in data if len(row) == width][-40:], strict=True)
    values = [list(filter(_WITH_WORDS.fullmatch, cells)) for cells in columns]
    most = max(map(len, values), default=0)
    return width, {place: _look(cells) for place, cells in enumerate(values) if 2 * len(cells) > most}


def _look(values: Row) -> re.Pattern[str]:
    """Above bare numbers "2nd exam" is a name, but "2 kg" is a value above others like it."""
    bare = sum(bool(NUMERIC.fullmatch(cell)) for cell in values)
    return NUMERIC if 2 * bare >= len(values) else _WITH_WORDS


def _header_and_start(head: list[Row], numeric: Numeric, exact_width: int | None) -> tuple[int | None, int]:
    def values(i: int) -> int:
        return count_values(head[i], numeric) if exact_width in (None, len(head[i])) else 0

    def words(i: int) -> int:
        cells = [head[i][place] for place in numeric if place < len(head[i])]
        return sum(cell.lower() not in BLANKS for cell in cells) - count_values(head[i], numeric)

    def rank(i: int) -> tuple[bool, int, int]:
        is_units = all(map(_UNIT.fullmatch, head[i]))
        return not is_units, 0 if exact_width else words(i), i  # spaces split prose into words too

    rows = range(len(head))
    start = next((i for i in rows if 2 * values(i) > len(numeric)), None)
    if start is None:
        start = max(rows, key=values)
    # A title is a lone first cell; the header is the lowest of the rows that name most columns.
    named = [i for i in range(start) if words(i) and (any(head[i][1:]) or len(head[start]) == 1)]
    header = max(named, key=rank, default=None)
    # Rows with gaps or slips at the top of the data are data all the same.
    while start - 1 not in (header, -1) and (values(start - 1) or not (words(start - 1) or header is None)):
        start -= 1
    return header, start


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
    if len(names) == width - 1 and [row[0] for row in data[:3]] == ["1", "2", "3"] and all(row[-1] for row in data[:3]):
        return ["", *names]  # R writes no name over its row numbers
    if spaced and len(names) != width:
        return []  # names with spaces in them cannot be told apart
    unnamed = [row for row in data if len(row) == width and any(row[len(names) :])]
    if 2 * len(unnamed) > len(data):
        raise Refusal("tables.uneven_rows", file=file)
    return names
