"""What each column holds: numbers, dates, labels, an ID or free text."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from pages.kit.tables.dates import read_dates
from pages.kit.tables.limits import MAX_LEVELS
from pages.kit.tables.model import Cells, Column, Doubt, Floats, Grid, Mask, Phrase
from pages.kit.tables.numbers import BLANKS, Numbers, read_numbers

_ID_NAME = re.compile(r"(?i:(.*[ _.])?id|index|idx|unnamed: 0|row ?names|.*(编号|序号|学号))|.*[a-z]I[dD]")
_COUNTER_NAME = re.compile(r"(?i)|#|n[or°º]?\.?|num(ber)?|obs\w*|row.*|case|sample|(s|sl|sr|serial)\W*no\.?")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ORDERS = {"dmy": "tables.day_first", "mdy": "tables.month_first", "ymd": "tables.year_first"}


def typed_columns(grid: Grid, answers: Mapping[str, str]) -> tuple[Column, ...]:
    numbers = [read_numbers(cells) for cells in grid.columns]
    marks = {mark for column in numbers if 2 * column.count() > len(grid.columns[0]) for mark in column.marks}
    columns = []
    for place, (name, cells) in enumerate(zip(_names(grid.names), grid.columns, strict=True)):
        blank = _blank(cells, numbers[place].readings["."])
        filled = len(cells) - blank.sum()
        column = Column(name, "text", cells, blank, np.full(len(cells), np.nan))
        if 2 * numbers[place].count() > filled:
            column = _as_numbers(column, place, numbers[place], marks, grid.dot_is_decimal, answers)
            if len(grid.columns) > 2 and _is_id(grid, place, column.values):
                column = replace(column, kind="id")
        elif (dates := read_dates(cells)) and 2 * np.isfinite(next(iter(dates.values()))).sum() > filled:
            column = _as_dates(column, place, dates, answers)
        else:
            column = _as_words(column)
        columns.append(column)
    return tuple(columns)


def _names(given: list[str]) -> list[str]:
    if any(given):
        return [name or f"#{place}" for place, name in enumerate(given, 1)]
    if len(given) == 2:
        return ["x", "y"]
    return [f"x{place}".translate(_SUBSCRIPTS) for place in range(1, len(given))] + ["y"]


def _blank(cells: Cells, values: Floats) -> Mask:
    blank = np.isnan(values)
    if blank.any():
        words = cells[blank].str.lower()
        # A dash is a gap, except as the opposite of a plus.
        blank[blank.copy()] = words.isin(BLANKS if (words == "+").any() else BLANKS | {"-"}).to_numpy()
    return blank


def _as_numbers(
    column: Column,
    place: int,
    numbers: Numbers,
    marks: set[str],
    dot_is_decimal: bool,
    answers: Mapping[str, str],
) -> Column:
    mark, doubt = ".", None
    if (row := numbers.unclear_row()) is not None:
        value = column.cells.iloc[row]
        likely = set(numbers.marks or marks)
        # Beside decimal commas 1.234 may be a decimal from another source, unless its own column has them.
        if "." in value and (dot_is_decimal or (likely and not numbers.marks)):
            likely.add(".")
        if len(likely) == 1:
            (mark,) = likely
        elif answers.get(f"mark:{place}") in numbers.readings:
            mark = answers[f"mark:{place}"]
        else:
            options = {
                mark: Phrase(
                    "tables.thousands" if abs(values[row]) >= 1000 else "tables.decimal",
                    value=_shown(values[row]),
                )
                for mark, values in numbers.readings.items()
            }
            doubt = Doubt(f"mark:{place}", Phrase("tables.ask_number", value=value), options)
    values = numbers.readings[mark]
    return replace(column, kind="number", values=values, levels=_levels(values), note=numbers.note, doubt=doubt)


def _shown(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def _levels(values: Floats) -> tuple[str, ...]:
    # The first rows settle most columns without sorting them whole.
    for part in (values[:1000], values):
        distinct = np.unique(part[~np.isnan(part)])
        if len(distinct) > MAX_LEVELS:
            return ()
    return tuple(map(_shown, distinct))


def _is_id(grid: Grid, place: int, values: Floats) -> bool:
    """Whole numbers under a name such as "id", or a first column that is unnamed or counts the rows."""
    name = grid.names[place][-40:]
    if _ID_NAME.fullmatch(name) or (place == 0 and not name and any(grid.names)):
        known = values[~np.isnan(values)]
        return bool((known % 1 == 0).all()) and (place == 0 or len(np.unique(known)) == len(known))
    counts = place == 0 and len(values) > 2 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    return counts and bool(_COUNTER_NAME.fullmatch(name))


def _as_dates(column: Column, place: int, dates: dict[str, Floats], answers: Mapping[str, str]) -> Column:
    first, *others = dates.values()
    values, doubt = dates.get(answers.get(f"order:{place}", ""), first), None
    if others and answers.get(f"order:{place}") not in dates:
        value = column.cells.iloc[int((np.abs(first - others[0]) > 0).argmax())]
        options = {order: Phrase(_ORDERS[order]) for order in dates}
        doubt = Doubt(f"order:{place}", Phrase("tables.ask_date", value=value), options)
    row = int(np.isnan(values).argmin())
    note = Phrase("tables.dates_converted", value=column.cells.iloc[row], year=f"{values[row]:.4f}")
    return replace(column, kind="date", values=values, note=note, doubt=doubt)


def _as_words(column: Column) -> Column:
    codes, distinct = pd.factorize(column.cells.mask(column.blank).str.lower(), sort=True)
    all_different = len(distinct) == (codes >= 0).sum() > 2
    if not 0 < len(distinct) <= MAX_LEVELS or all_different:
        return replace(column, kind="id" if _ID_NAME.fullmatch(column.name[-40:]) else "text")
    levels = tuple(column.cells.iloc[int((codes == code).argmax())] for code in range(len(distinct)))
    return replace(column, kind="label", values=np.where(codes < 0, np.nan, codes), levels=levels)
