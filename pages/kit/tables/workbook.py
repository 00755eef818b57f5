"""Workbooks (.xlsx, .xls, .ods): the sheet that was asked for, or else the one it was saved on."""

import io
from dataclasses import replace
from datetime import timedelta

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from ..words import Refusal, say
from .layout import NUMERIC, check_length
from .limits import MARGIN_ROWS, MAX_ROWS
from .model import Answers, Guess
from .sheet import Sheet
from .workbook_parts import Parts

_TABLE_ROWS = 3  # a sheet with fewer rows of numbers may be a cover sheet


def read_workbook(name: str, content: bytes, answers: Answers) -> tuple[Sheet, list[Guess]]:
    try:
        return _chosen_sheet(Parts(name, content), CalamineWorkbook.from_filelike(io.BytesIO(content)), answers)
    except (Refusal, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise Refusal("tables.password", file=name) from error
    except BaseException as error:  # zipfile, zlib and calamine share no error type, and Rust's panic is no Exception
        raise Refusal("tables.damaged", file=name) from error


def _chosen_sheet(parts: Parts, book: CalamineWorkbook, answers: Answers) -> tuple[Sheet, list[Guess]]:
    titles = {
        str(place): sheet.name
        for place, sheet in enumerate(book.sheets_metadata)
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }
    asked = [place for place in titles if place == answers.get("sheet")]
    best = None
    for place in asked or sorted(titles, key=lambda place: int(place) != parts.active):
        sheet = _sheet(parts, book, int(place))
        rows = sum(any(map(NUMERIC.fullmatch, row)) for row in sheet.text(slice(MARGIN_ROWS)))
        if best is None or rows > best[0]:
            best = rows, place, sheet
        if rows >= _TABLE_ROWS:
            break
    if best is None:
        raise ValueError("no visible sheet")
    return best[2], [answers.guess("sheet", say("tables.sheet"), titles, best[1], sure=True)]


def _sheet(parts: Parts, book: CalamineWorkbook, place: int) -> Sheet:
    length, unsaved = parts.check_sheet(place)
    source = book.get_sheet_by_index(place, load_merged_cells=False)
    if length > MAX_ROWS:
        check_length(length, [list(map(_text, row)) for row in source.to_python(nrows=MARGIN_ROWS)])
    _, left = source.start or (0, 0)
    right = max([left + source.width, *(column + 1 for row in unsaved.values() for column in row)])

    def texts(line: int, values: list[object]) -> list[str]:
        if values.count("") == len(values) and line not in unsaved:
            return []
        row = [repr(value).removesuffix(".0") if type(value) is float else _text(value) for value in values]
        for column, formula in unsaved.get(line, {}).items():
            row += [""] * (right - left - len(row))
            if column >= left:
                row[column - left] = formula
        return row

    rows = (texts(line, list(values)) for line, values in enumerate(source.iter_rows() if source.height else (), 1))
    return replace(Sheet.of(rows, source.height, right - left + 1), lengths=None)


def _text(value: object) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).removesuffix(" 00:00:00")
