"""Where a sheet's table lies: which way round, in which columns, and under which titles and header."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import TypeAlias

import numpy as np

from ..words import say
from .dates import is_period
from .limits import MARGIN_ROWS, MAX_COLUMNS, check_shape
from .model import Answers, Guess, Mask, listed, worded
from .numbers import BLANKS
from .sheet import Row, Sheet

Numeric: TypeAlias = dict[int, re.Pattern[str]]  # the columns of numbers or dates, and how their cells look

# Loose on purpose: they tell data from words, and the exact readings come later.
NUMERIC = re.compile(r"[-+−($€£¥￥]{0,3} ?[.,]?\d+(?:(?:[-.,．/:'’T]|\s(?=\d{3}|\d\d?:)|[eE][-+]?)\d+)*\.? ?[-)%€Z]?")
_WITH_WORDS = re.compile(r"(?i)(?:R\$)?[-+−($€£¥￥ .,]{0,4}\d.*|=[^=\s].*|[a-z]{3,9}\.?[- ](\d\d?,? )?\d{4}.*")
_UNIT = re.compile(r"[(\[（].*|[-=_:+ ]*|[kcm]?[gms][²³23]?|°.|[%$€£¥元]|USD|EUR|units?|years?|ft2?")
COMMENT = re.compile(r"(?!#[A-Z/0]+[!?A]\b|#[A-Z/0]+[!?])(?:[#%]+|//)|(?i:@relation|@attribute|@data)")


@dataclass(frozen=True)
class Layout:
    names: Row  # "" where the file gives none
    header: int | None
    start: int  # the first data row
    numeric: Numeric
    aside: set[int]  # columns apart from the table
    comments: Mask
    guesses: tuple[Guess, ...] = ()
    is_series: bool = False


def upright(sheet: Sheet, answers: Answers) -> tuple[Sheet, Layout, Guess]:
    """The sheet with an example in each row, and its layout."""
    layout = _find_layout(sheet, answers.within("kept"))
    height, width = len(sheet.cells) - layout.start - int(layout.comments[layout.start :].sum()), len(layout.numeric)
    periods = sum(is_period(layout.names[place]) for place in layout.numeric)
    is_series = periods >= 3 and 2 * periods > width
    is_labelled = int(sheet.filled[min(layout.start, len(sheet.cells) - 1)].argmax()) not in layout.numeric
    is_bare = layout.header is None and (sheet.names is None or width > 10 * height)
    if is_series and height <= MAX_COLUMNS:
        likely, sure = is_labelled or height <= 3, height <= periods or not is_labelled
    else:
        likely = is_bare and height <= 10 and (width > height if is_labelled else width > max(2 * height, 4))
        sure = not likely or (is_labelled and width >= 2 * height) or height == 1
    options = worded("swap", "kept", "swapped")
    swap = answers.guess("swap", say("tables.ask_swap"), options, "swapped" if likely else "kept", sure)
    if swap.value == "kept":
        return sheet, layout, swap
    first = layout.start if layout.header is None else min(layout.header, layout.start)
    rows = np.union1d([first], np.flatnonzero(~layout.comments[first:]) + first)
    check_shape(0, len(rows))
    sheet = replace(sheet, cells=sheet.cells[rows]).swapped()
    layout = _find_layout(sheet, answers.within("swapped"))
    if is_series and not re.search(r"(?i)year|date|time|month|period|[年月期时]", layout.names[0]):
        layout.names[0] = "年" if "年" in sheet.cell(-1, 0) else "time"  # the corner named the rows, not the years
    return sheet, replace(layout, is_series=is_series), swap


def check_length(rows: int, head: list[Row]) -> None:
    """Refuse too many rows before they are read. Those at the top that are unlike the rest may be titles."""
    numbers = np.array([sum(map(bool, map(NUMERIC.fullmatch, row[:20]))) for row in head if any(row)] or [0])
    check_shape(rows - int(np.sum(numbers != numbers[-1])), 0)


def count_values(row: Row, numeric: Numeric) -> int:
    return sum(bool(look.fullmatch(row[place])) for place, look in numeric.items())


def _find_layout(sheet: Sheet, answers: Answers) -> Layout:
    comments = _comments(sheet)
    rows = np.flatnonzero(~comments)[:MARGIN_ROWS].tolist() or [0]
    head = sheet.text((rows, slice(MAX_COLUMNS + 1)))
    aside = _aside(head)
    head = [["" if place in aside else cell for place, cell in enumerate(row)] for row in head]
    width = sheet.cells.shape[1]
    fits = [not sheet.is_spaced or sheet.lengths is None or sheet.lengths[row] == width - 1 for row in rows]
    numeric = _numeric_columns([row for row, fit in zip(head, fits, strict=True) if fit])
    if sheet.names is not None:
        return Layout((sheet.names + [""] * width)[:width], None, rows[0], numeric, aside, comments)
    named, first = _header_and_start(head, fits, numeric, sheet.is_spaced)
    header, start = None if named is None else rows[named], rows[first] if first < len(rows) else len(comments)
    if header is None and start and comments[start - 1] and _names_every_column(sheet, start - 1, numeric):
        header = start - 1
    guesses = []
    if header is None and (years := _names_in_numbers(head[first : first + 2], list(numeric))):
        options = {str(sheet.lines[start]): say("tables.names"), "none": say("tables.data")}
        question = say("tables.ask_header", value=listed(list(filter(None, head[first]))))
        guesses.append(answers.guess("header", question, options, next(iter(options)), sure=years > 2))
        header, start = start, start + 1
    answer = answers.get("header") or ""
    if answer == "none":
        header, start, guesses = None, start if header is None else header, []
    elif answer.isdecimal() and int(answer[:9]) in sheet.lines:
        header = int(np.searchsorted(sheet.lines, int(answer[:9])))
        start, guesses = header + 1, []
    return Layout(_names(sheet, header, start, numeric), header, start, numeric, aside, comments, tuple(guesses))


def _comments(sheet: Sheet) -> Mask:
    """Where nearly every row starts with the mark, as in #1, #2, it is part of the data."""
    marked = np.zeros(len(sheet.cells), dtype=bool)
    if sheet.is_text:
        rows = np.flatnonzero(np.isin(sheet.cells[:, 0].astype("U1"), list("#%/@")))
        marked[rows] = [bool(COMMENT.match(cell)) for cell in sheet.text((rows, 0))]
    return marked & (np.sum(~marked) > 1 or not marked[-1])


def _aside(head: list[Row]) -> set[int]:
    """Beyond an empty column, cells belong to the table only if they run down beside it under names of their own."""
    rows = [row for row in head if sum(map(bool, row)) > 1]
    filled = np.array([list(map(bool, row)) for row in rows], dtype=bool).reshape(-1, len(head[0]))
    blocks = [list(run) for is_used, run in groupby(range(len(head[0])), lambda i: filled[:, i].any()) if is_used]
    if len(blocks) < 2:
        return set()
    main = max(blocks, key=lambda block: sum(bool(NUMERIC.fullmatch(row[i])) for row in head for i in block))

    def runs_beside(block: list[int]) -> bool:
        own, mains = (
            [any(row[i] for i in part) for row in head if any(map(NUMERIC.fullmatch, row))] for part in (block, main)
        )
        if len(block) == 1:
            return 4 * sum(own) >= 3 * sum(mains)
        headers = (row for row in rows[:3] if not any(map(NUMERIC.fullmatch, row)))
        return own == mains and not any({row[i] for i in block} & {row[i] for i in main} - {""} for row in headers)

    return {place for block in blocks if block is not main and not runs_beside(block) for place in block}


def _numeric_columns(head: list[Row]) -> Numeric:
    data = [row for row in head if any(map(_WITH_WORDS.fullmatch, row))][-40:]
    values = [list(filter(_WITH_WORDS.fullmatch, cells)) for cells in zip(*data, strict=True)]
    most = max(map(len, values), default=0)
    return {place: _look(cells) for place, cells in enumerate(values) if 2 * len(cells) > most}


def _look(values: Row) -> re.Pattern[str]:
    """Above bare numbers "2nd exam" is a name, but "2 kg" is a value above others like it."""
    bare = sum(bool(NUMERIC.fullmatch(cell)) for cell in values)
    return NUMERIC if 2 * bare >= len(values) else _WITH_WORDS


def _header_and_start(head: list[Row], fits: list[bool], numeric: Numeric, is_spaced: bool) -> tuple[int | None, int]:
    def values(i: int) -> int:
        return count_values(head[i], numeric) if fits[i] else 0

    def words(i: int) -> int:
        return len({head[i][place] for place, look in numeric.items() if not look.fullmatch(head[i][place])} - BLANKS)

    def rank(i: int) -> tuple[bool, int, int]:
        is_units = all(map(_UNIT.fullmatch, head[i]))
        return not is_units, 0 if is_spaced else words(i), i  # spaces split prose into words too

    if not numeric:
        is_label = head[0][0].casefold() in (row[0].casefold() for row in head[1:])
        return (None, 0) if is_label else (0, 1)
    rows = range(len(head))
    start = next((i for i in rows if 2 * values(i) > len(numeric)), None)
    if start is None:
        start = max(rows, key=values)
    # A title is a lone first cell; the header is the lowest of the rows that name most columns.
    named = [i for i in range(start) if words(i) and (any(head[i][1:]) or not any(head[start][1:]))]
    header = max(named, key=rank, default=None)
    # Rows with gaps or slips at the top of the data are data all the same.
    while start - 1 not in (header, -1) and (values(start - 1) or not (words(start - 1) or header is None)):
        start -= 1
    return header, start


def _names_every_column(sheet: Sheet, row: int, numeric: Numeric) -> bool:
    own, below = sheet.filled[row], sheet.filled[row + 1]
    return own.sum() == below.sum() > 1 and not count_values(_uncommented(sheet.text(row)), numeric)


def _uncommented(row: Row) -> Row:
    """ "# of rooms" and "% change" are names as they stand."""
    return [re.sub(r"^(?:#+ ?(?!of\b)|%+|// ?)(?=[^\s#%])", "", row[0]), *row[1:]]


def _names_in_numbers(rows: list[Row], numeric: list[int]) -> int:
    """Whether the first row is years, or the 0, 1, 2 that pandas writes, over data of another sort: how many signs."""
    if len(rows) < 2:
        return 0
    first, second = ([row[place] for place in numeric if rows[0][place]] for row in rows)
    if len(first) < 2:
        return 0
    if first == [str(place) for place in range(len(first))]:
        return int(not rows[0][0] or not second[0].isdigit())
    steps = np.diff([int(cell) for cell in first if cell.isdecimal()])
    runs_on = any(((way * steps > 0) & (way * steps <= 10)).all() for way in (1, -1))
    return len(first) * (runs_on and all(map(is_period, first)) and not all(map(is_period, second)))


def _names(sheet: Sheet, header: int | None, start: int, numeric: Numeric) -> Row:
    width = sheet.cells.shape[1]
    if header is None:
        return [""] * width
    names = _uncommented(sheet.text(header))
    if sheet.lengths is not None and start < len(sheet.cells):
        data = sheet.text(slice(start, start + 3))
        length = int(sheet.lengths[start])
        if (
            sheet.lengths[header] == length - 1
            and [row[0] for row in data] == ["1", "2", "3"]
            and all(row[length - 1] for row in data)
        ):
            return ["", *names[:-1]]  # R writes no name over its row numbers
        if sheet.is_spaced and sheet.lengths[header] != length:
            return [""] * width  # names with spaces in them cannot be told apart
    # Merged cells: a name above several columns, and one that is two rows high.
    for top in header - 1, header:
        if 0 <= top < start - 1 and sheet.lines[top + 1] == sheet.lines[top] + 1:
            upper, lower = sheet.text(slice(top, top + 2))
            if sum(map(bool, upper)) > 1 and any(not names[i] and upper[i] + lower[i] for i in numeric):
                spread: Iterator[str] = accumulate(upper, lambda left, own: own or left)
                return [
                    f"{group} {name}" if name else own for group, own, name in zip(spread, upper, lower, strict=True)
                ]
    return names
