"""What each column holds: numbers, dates, labels, an ID or free text."""

from dataclasses import replace

import numpy as np

from ..words import say
from . import codes
from .dates import Moments, read_dates
from .layout import Layout
from .limits import MARGIN_ROWS, MAX_LEVELS
from .model import Answers, Column, Floats, Kind, Mask, worded
from .numbers import BLANKS, FORMULA, exactly, read_numbers
from .sheet import Places, Row, Sheet, batches, shown

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SAMPLE = 100


def typed_columns(sheet: Sheet, layout: Layout, rows: Mask, answers: Answers) -> tuple[Column, ...]:
    used = sheet.has_cells(rows)
    inside = [place for place in np.flatnonzero(used).tolist() if place not in layout.aside]
    declared = codes.declared_missing(sheet.text(slice(min(layout.start, MARGIN_ROWS))))
    sampled = np.flatnonzero(rows)[:: int(rows.sum()) // _SAMPLE + 1]
    marks = {mark for place in inside for mark in _marks(sheet, place, sampled)}
    columns = []
    for place, name in enumerate(_names(layout.names, inside)):
        column = Column(name, "empty", np.broadcast_to(np.nan, rows.shape), np.broadcast_to(True, rows.shape))
        if used[place]:
            missing = answers.get(f"missing:{place}")
            column = _typed(
                sheet,
                place,
                replace(column, missing=declared if missing is None else missing[:200]),
                rows,
                marks,
                answers,
            )
            column = replace(column, kind=_place_in_table(column, layout, place, inside, rows))
        columns.append(column)
    return tuple(columns)


def _names(given: Row, inside: list[int]) -> Row:
    if not any(given[place] for place in inside):
        ours = ["x"] if len(inside) == 2 else [f"x{j}".translate(_SUBSCRIPTS) for j in range(1, len(inside))]
        named = dict(zip(inside, [*ours, "y"], strict=False))
        given = [named.get(place, name) for place, name in enumerate(given)]
    return [name or f"#{place}" for place, name in enumerate(given, 1)]


def _cells(sheet: Sheet, place: int, rows: Mask, missing: str) -> tuple[Row, Mask]:
    """The cells that are not blank, and their rows."""
    known = rows & sheet.filled[:, place]
    if not sheet.is_text:
        return [], known
    cells = sheet.column(place, known)
    # A dash is a gap, except as the opposite of a plus.
    blanks = {*BLANKS, missing, *missing.split(), *([] if "+" in cells else "-")}
    if not all(blanks.isdisjoint(cells[part]) for part in batches(len(cells))):
        known[known.copy()] = [cell not in blanks for cell in cells]
        cells = [cell for cell in cells if cell not in blanks]
    return cells, known


def _marks(sheet: Sheet, place: int, rows: Places) -> frozenset[str]:
    """The decimal marks that a sample of this column proves."""
    cells = [cell for cell in sheet.text((rows, place)) if cell not in BLANKS]
    return numbers.marks if cells and 2 * (numbers := read_numbers(cells)).count() > len(cells) else frozenset()


def _typed(sheet: Sheet, place: int, column: Column, rows: Mask, marks: set[str], answers: Answers) -> Column:
    cells, known = _cells(sheet, place, rows, column.missing)
    cells, is_named = codes.with_colons(column.name, cells), codes.is_date_name(column.name)
    sample = cells[:: len(cells) // _SAMPLE + 1]

    def reads(values: Floats) -> bool:
        return bool(2 * np.isfinite(values).sum() > len(sample))

    if not cells:
        column = replace(column, kind="number", values=exactly(sheet.cells[known, place].astype(float)).readings["."])
    elif reads(read_numbers(sample).readings["."]) or FORMULA.match(sample[0]):
        column = _as_numbers(column, cells, f"mark:{place}", marks, sheet.dot_is_decimal, answers)
    elif any(reads(moments.values) for moments in read_dates(sample, is_named).values()):
        column = _as_dates(column, cells, read_dates(cells, is_named), f"order:{place}", answers)
    else:
        column = _as_words(column, cells)
    values = np.full(len(rows), np.nan)
    values[known] = column.values
    column = replace(column, values=values, blank=~known)
    if column.kind == "number":
        column = _as_coded_dates(_without_missing(column, f"missing:{place}", answers), place, answers)
    return column


def _as_numbers(
    column: Column, cells: Row, key: str, marks: set[str], dot_is_decimal: bool, answers: Answers
) -> Column:
    numbers = read_numbers(cells)
    note = say("tables.unit_dropped", column=column.name, unit=numbers.unit) if numbers.unit else None
    if (row := numbers.unclear_row()) is None:
        return replace(column, kind="number", values=numbers.readings["."], note=note)
    # An answer about one column serves the others.
    answered = {mark for name, mark in answers.given.items() if name.startswith(f"{answers.scope}mark:")} & {".", ","}
    likely = set(numbers.marks or answered or marks)
    # Beside decimal commas 1.234 may be a decimal from another source, unless its own column has them.
    if "." in cells[row] and not answered and (dot_is_decimal or (likely and not numbers.marks)):
        likely.add(".")
    options = {
        mark: say("tables.thousands" if abs(values[row]) >= 1000 else "tables.decimal", value=shown(values[row]))
        for mark, values in numbers.readings.items()
    }
    suggested = "," if likely and likely != {"."} else "." if likely or dot_is_decimal else ","
    guess = answers.guess(
        key, say("tables.ask_number", column=column.name, value=cells[row]), options, suggested, len(likely) == 1
    )
    return replace(column, kind="number", values=numbers.readings[guess.value], note=note, guesses=(guess,))


def _without_missing(column: Column, key: str, answers: Answers) -> Column:
    if not column.missing and answers.get(key) is None and (code := codes.likely_missing(column.values)):
        options = {code: say("tables.is_missing"), "": say("tables.is_value")}
        guess = answers.guess(key, say("tables.ask_missing", column=column.name, value=code), options, code)
        column = replace(column, missing=code, guesses=(*column.guesses, guess))
    is_code = np.isin(column.values, read_numbers(column.missing.split() or ["nan"]).readings["."])
    column.values[is_code] = np.nan
    return replace(column, blank=column.blank | is_code, levels=_levels(column.values))


def _as_coded_dates(column: Column, place: int, answers: Answers) -> Column:
    known = ~np.isnan(column.values)
    if not (spelled := codes.spelled_as_dates(column.name, column.values[known])):
        return column
    cells, sure = spelled
    readings = read_dates(cells, is_named=True)
    if not all(np.isfinite(moments.values).all() for moments in readings.values()):
        return column
    question = say("tables.ask_kind", column=column.name, value=shown(column.values[known][0]))
    guess = answers.guess(f"kind:{place}", question, worded("as", "date", "number"), "date", sure)
    column = replace(column, guesses=(*column.guesses, guess))
    if guess.value == "number":
        return column
    dates = _as_dates(column, list(map(shown, column.values[known].tolist())), readings, f"order:{place}", answers)
    column.values[known] = dates.values
    return replace(dates, values=column.values, levels=())


def _levels(values: Floats) -> tuple[str, ...]:
    # The first rows settle most columns without sorting them whole.
    for part in (values[:1000], values):
        distinct = np.unique(part[~np.isnan(part)])
        if len(distinct) > MAX_LEVELS:
            return ()
    return tuple(map(shown, distinct))


def _as_dates(column: Column, cells: Row, readings: dict[str, Moments], key: str, answers: Answers) -> Column:
    def unevenness(order: str) -> float:
        """The likeliest order spaces the rows most evenly."""
        steps = np.abs(np.nan_to_num(np.diff(readings[order].values)))
        return round(steps.std() / steps.mean(), 3) if steps.any() else 0

    moments, *others = readings.values()
    if others:
        value = cells[int((np.abs(moments.values - others[0].values) > 0).argmax())]
        question = say("tables.ask_date", column=column.name, value=value)
        guess = answers.guess(key, question, worded("order", *readings), min(readings, key=unevenness))
        column, moments = replace(column, guesses=(*column.guesses, guess)), readings[guess.value]
    row = int(np.isnan(moments.values).argmin())
    number = shown(round(moments.values[row], 4))
    note = say(f"tables.in_{moments.unit}", column=column.name, value=cells[row], number=number)
    return replace(column, kind="date", values=moments.values, note=note)


def _as_words(column: Column, cells: Row) -> Column:
    spellings = {cell.lower(): cell for cell in reversed(dict.fromkeys(cells))}
    if len(spellings) > MAX_LEVELS or len(spellings) == len(cells) > 2:
        return replace(column, kind="text", values=np.full(len(cells), np.nan))
    places = {word: code for code, word in enumerate(sorted(spellings))}
    values = np.array([places[cell.lower()] for cell in cells], dtype=float)
    return replace(column, kind="label", values=values, levels=tuple(spellings[word] for word in places))


def _place_in_table(column: Column, layout: Layout, place: int, inside: list[int], rows: Mask) -> Kind:
    """Its own kind, unless it only identifies the rows, lies beside the table, or came from our own export."""
    name, has_names = layout.names[place], any(layout.names)
    if place not in inside or (has_names and not name and 2 * np.sum(~column.blank) < rows.sum()):
        return "aside"
    if codes.is_role(name) or (codes.is_prediction(name) and len(inside) > 2):
        return "ours"
    if column.kind not in ("number", "text"):
        return column.kind
    values = column.values[~np.isnan(column.values)]
    return codes.identifier_kind(name, values, place == inside[0], has_names, len(inside)) or column.kind
