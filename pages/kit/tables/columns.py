"""What each column holds: numbers, dates, labels, an ID or free text."""

import re
from dataclasses import replace
from itertools import compress

import numpy as np

from pages.kit.tables.dates import Moments, dates_in_numbers, read_dates
from pages.kit.tables.layout import Layout
from pages.kit.tables.limits import MARGIN_ROWS, MAX_LEVELS
from pages.kit.tables.model import Answers, Column, Doubt, Floats, Kind, Mask, worded
from pages.kit.tables.numbers import BLANKS, exactly, read_numbers
from pages.kit.tables.sheet import Places, Row, Sheet, shown
from pages.kit.words import namespace, say

_ID_NAME = re.compile(
    r"(?i:(.*[ _.])?(id|idx)|index|unnamed: 0|row ?names|(zip|post(al)?) ?code|phone|.*(编号|序号|学号)"
    r"|(student|patient|customer|account|order|serial|sample( code)?|roll)[ _.]?(no\.?|nr\.?|number))|.*[a-z]I[dD]"
)
_COUNTER_NAME = re.compile(r"(?i)|#|n[or°º]?\.?|num(ber)?|obs\w*|row.*|case|sample|index|idx|(s|sl|sr)\W*no\.?")
_DATE_NAME = re.compile(r"(?i)(?<![a-z])(date|day|datum|data|fecha|month|period|time(stamp)?)(?![a-z])|日期|时间|年月")
_ABOUT_MISSING = re.compile(r"(?i)missing|no[ _]?data|fehlend|manquant|缺[失测]")
_NINES = re.compile(r"-99+(\.9+)?|9999+(\.9+)?|999\.9+")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SAMPLE = 100


def is_ours(name: str, key: str) -> bool:
    """Whether an exported CSV gives a column this name, in either language."""
    return name in namespace("code")[key].values()


def typed_columns(sheet: Sheet, layout: Layout, rows: Mask, answers: Answers) -> tuple[Column, ...]:
    used = sheet.has_cells(rows)
    inside = [place for place in np.flatnonzero(used).tolist() if place not in layout.aside]
    titles = (" ".join(row)[:300] for row in sheet.text(slice(min(layout.start, MARGIN_ROWS))))
    declared = [
        code
        for title in titles
        if _ABOUT_MISSING.search(title)
        for code in re.findall(r"(?<![\w.])(?:-[1-9]\d*|99+)(?:\.\d+)?", title)
    ]
    codes = [
        " ".join(declared) if (own := answers.get(f"missing:{place}")) is None else own[:200]
        for place in range(len(used))
    ]
    sampled = np.flatnonzero(rows)[:: int(rows.sum()) // _SAMPLE + 1]
    marks = {mark for place in inside for mark in _marks(sheet, place, sampled)}
    columns = []
    for place, name in enumerate(_names(layout.names, inside)):
        column = Column(name, "empty", np.broadcast_to(np.nan, rows.shape), np.broadcast_to(True, rows.shape))
        if used[place]:
            column = _typed(sheet, place, replace(column, missing=codes[place]), rows, marks, answers)
            column = replace(column, kind=_place_in_table(column, layout, place, inside, rows))
        columns.append(column)
    return tuple(columns)


def _names(given: Row, inside: list[int]) -> Row:
    if not any(given[place] for place in inside):
        ours = ["x"] if len(inside) == 2 else [f"x{j}".translate(_SUBSCRIPTS) for j in range(1, len(inside))]
        named = dict(zip(inside, [*ours, "y"], strict=False))
        given = [named.get(place, name) for place, name in enumerate(given)]
    return [name or f"#{place}" for place, name in enumerate(given, 1)]


def _cells(sheet: Sheet, place: int, rows: Mask, codes: str) -> tuple[Row, Mask]:
    """The cells that are not blank, and their rows."""
    known = rows & sheet.filled[:, place]
    if not sheet.is_text:
        return [], known
    cells = list(compress(sheet.text((slice(None), place)), known.tobytes()))
    # A dash is a gap, except as the opposite of a plus.
    distinct = set(cells)
    if blanks := distinct & {*BLANKS, codes, *codes.split(), *([] if "+" in distinct else "-")}:
        known[known.copy()] = [cell not in blanks for cell in cells]
        cells = [cell for cell in cells if cell not in blanks]
    return cells, known


def _marks(sheet: Sheet, place: int, rows: Places) -> frozenset[str]:
    """The decimal marks that a sample of this column proves."""
    cells = [cell for cell in sheet.text((rows, place)) if cell not in BLANKS]
    return numbers.marks if cells and 2 * (numbers := read_numbers(cells)).count() > len(cells) else frozenset()


def _typed(sheet: Sheet, place: int, column: Column, rows: Mask, marks: set[str], answers: Answers) -> Column:
    cells, known = _cells(sheet, place, rows, column.missing)
    sample = cells[:: len(cells) // _SAMPLE + 1]

    def reads(values: Floats) -> bool:
        return bool(2 * np.isfinite(values).sum() > len(sample))

    column = replace(column, blank=~known)
    if not cells:
        column = replace(column, kind="number", values=exactly(sheet.cells[known, place].astype(float)).readings["."])
    elif reads(read_numbers(sample).readings["."]) or any(cell.startswith("=") for cell in sample[:1]):
        column = _as_numbers(column, cells, f"mark:{place}", marks, sheet.dot_is_decimal, answers)
    elif any(reads(moments.values) for moments in read_dates(sample).values()):
        column = _as_dates(column, cells, read_dates(cells), f"order:{place}", answers)
    else:
        column = _as_words(column, cells)
    values = np.full(len(rows), np.nan)
    values[known] = column.values
    column = replace(column, values=values)
    return _with_codes(column, place, answers) if column.kind == "number" else column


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
    doubt = answers.doubt(
        key, say("tables.ask_number", column=column.name, value=cells[row]), options, suggested, len(likely) == 1
    )
    return replace(column, kind="number", values=numbers.readings[doubt.value], note=note, doubts=(doubt,))


def _with_codes(column: Column, place: int, answers: Answers) -> Column:
    """Numbers may stand for something else: a blank, as −999 often does, or a date."""
    values, doubts, missing = column.values, column.doubts, column.missing
    if not missing and (code := _likely_code(values)):
        question = say("tables.ask_missing", column=column.name, value=code)
        if answers.get(f"missing:{place}") is None:
            doubts += (
                answers.doubt(
                    f"missing:{place}", question, {code: say("tables.is_missing"), "": say("tables.is_value")}, code
                ),
            )
            missing = code
    is_code = np.isin(values, read_numbers(missing.split() or ["nan"]).readings["."])
    values[is_code] = np.nan
    column = replace(column, blank=column.blank | is_code, doubts=doubts, missing=missing, levels=_levels(values))
    if dates := dates_in_numbers(values, bool(_DATE_NAME.search(column.name[:100]))):
        years, is_likely = dates
        row = int(np.isnan(values).argmin())
        question = say("tables.ask_kind", column=column.name, value=shown(values[row]))
        doubt = answers.doubt(
            f"kind:{place}", question, worded("as", "date", "number"), "date" if is_likely else "number", sure=True
        )
        column = replace(column, doubts=(*doubts, doubt))
        if doubt.value == "date":
            note = say("tables.in_years", column=column.name, value=shown(values[row]), number=round(years[row], 4))
            return replace(column, kind="date", values=years, note=note, levels=())
    return column


def _likely_code(values: Floats) -> str:
    """All nines, and far from every other value."""
    known = values[~np.isnan(values)]
    for end in (known.min(), known.max()) if len(known) > 2 else ():
        if _NINES.fullmatch(shown(end)) and len(rest := known[known != end]) > 1:
            gap = np.abs(rest - end).min()
            if (gap > (2 if end < 0 else 10) * np.ptp(rest) and gap > abs(end) / 2) or (end < 0 <= rest.min()):
                return shown(end)
    return ""


def _levels(values: Floats) -> tuple[str, ...]:
    # The first rows settle most columns without sorting them whole.
    for part in (values[:1000], values):
        distinct = np.unique(part[~np.isnan(part)])
        if len(distinct) > MAX_LEVELS:
            return ()
    return tuple(map(shown, distinct))


def _as_dates(column: Column, cells: Row, readings: dict[str, Moments], key: str, answers: Answers) -> Column:
    moments, *others = readings.values()
    doubts: tuple[Doubt, ...] = ()
    if others:
        value = cells[int((np.abs(moments.values - others[0].values) > 0).argmax())]
        question = say("tables.ask_date", column=column.name, value=value)
        # The order that makes the rows follow each other most evenly.
        likely = min(
            readings,
            key=lambda order: np.nansum(np.abs(np.diff(readings[order].values))) * (readings[order].unit == "years"),
        )
        doubts = (answers.doubt(key, question, worded("order", *readings), likely),)
        moments = readings[doubts[0].value]
    row = int(np.isnan(moments.values).argmin())
    note = say(
        f"tables.in_{moments.unit}", column=column.name, value=cells[row], number=shown(round(moments.values[row], 4))
    )
    return replace(column, kind="date", values=moments.values, note=note, doubts=doubts)


def _as_words(column: Column, cells: Row) -> Column:
    spellings = {cell.lower(): cell for cell in reversed(dict.fromkeys(cells))}
    if len(spellings) > MAX_LEVELS or len(spellings) == len(cells) > 2:
        return replace(column, kind="text", values=np.full(len(cells), np.nan))
    codes = {word: code for code, word in enumerate(sorted(spellings))}
    values = np.array([codes[cell.lower()] for cell in cells], dtype=float)
    return replace(column, kind="label", values=values, levels=tuple(spellings[word] for word in codes))


def _place_in_table(column: Column, layout: Layout, place: int, inside: list[int], rows: Mask) -> Kind:
    """Its own kind, unless it only identifies the rows, lies beside the table, or came from our own export."""
    name, values = layout.names[place][-40:], column.values[~np.isnan(column.values)]
    is_stray = any(layout.names) and not name and 2 * np.sum(~column.blank) < rows.sum()
    if place not in inside or is_stray:
        return "aside"
    if is_ours(name, "role") or (is_ours(name, "prediction") and len(inside) > 2):
        return "ours"
    if column.kind != "number" or (values % 1).any() or not len(values):
        return "id" if column.kind == "text" and _ID_NAME.fullmatch(name) else column.kind
    is_first = place == inside[0]
    if (
        is_first
        and len(values) > 2
        and values[0] in (0, 1)
        and (np.diff(values) == 1).all()
        and _COUNTER_NAME.fullmatch(name)
    ):
        return "count"
    if _ID_NAME.fullmatch(name):
        return "id" if is_first or len(np.unique(values)) == len(values) else "number"
    # Unnamed: the index that pandas writes, or long numbers that are neither round nor repeated.
    is_long = (
        len(inside) > 2
        and values.min() >= 100_000
        and np.mean(values % 10 == 0) < 0.5
        and 10 * len(np.unique(values)) > 9 * len(values)
    )
    return "id" if is_first and not name and (any(layout.names) or is_long) and len(inside) > 1 else "number"
