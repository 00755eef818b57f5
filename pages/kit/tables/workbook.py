"""Excel workbooks: the first visible sheet that holds a table."""

import io
import zipfile
from collections.abc import Iterable, Mapping

import openpyxl

from pages.kit.tables.body import to_grid, transposed
from pages.kit.tables.layout import NUMERIC, Row, find_layout
from pages.kit.tables.limits import MARGIN_ROWS, MAX_CELLS, check_shape, check_unpacked
from pages.kit.tables.model import Grid, Phrase
from pages.kit.words import Refusal

_TABLE_ROWS = 5  # a sheet with fewer rows of numbers may be a cover sheet


def read_workbook(name: str, content: bytes, answers: Mapping[str, str]) -> Grid:
    try:
        _check_archive(name, content)
        title, rows, has_others = _first_table(content)
    except Refusal:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl share no error type
        raise Refusal("tables.damaged", file=name) from error
    width = max(map(len, rows), default=0)
    check_shape(len(rows), width, spare_rows=MARGIN_ROWS)
    layout = find_layout(name, [row + [""] * (width - len(row)) for row in rows[:MARGIN_ROWS]], answers)
    grid = to_grid(name, layout, transposed(rows[layout.start :], width)[0], False, dot_is_decimal=True)
    if has_others:
        grid.notes.append(Phrase("tables.sheet", sheet=title))
    return grid


def _check_archive(name: str, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked(sum(part.file_size for part in archive.infolist()))
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal("tables.archive", file=name)
        # Counting rows that end in a value takes a fraction of the time that parsing them would.
        for part in archive.namelist():
            if part.startswith("xl/worksheets/"):
                xml = archive.read(part)
                check_shape(xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>"), 1, MARGIN_ROWS)


def _first_table(content: bytes) -> tuple[str, list[Row], bool]:
    """The sheet's title and non-empty rows, and whether the workbook has other sheets."""
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    title, best, visited = "", list[Row](), 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible" or _rows_with_numbers(best) >= _TABLE_ROWS:
            continue
        sheet.reset_dimensions()  # many writers state a wrong size
        rows = []
        for values in sheet.iter_rows(values_only=True):
            visited += len(values) + 1
            if visited > MAX_CELLS:
                raise Refusal("tables.too_many_cells", limit=MAX_CELLS)
            if row := _texts(values):
                rows.append(row)
                check_shape(len(rows), len(row), spare_rows=MARGIN_ROWS)
        if not best or _rows_with_numbers(rows) > _rows_with_numbers(best):
            title, best = sheet.title, rows
    return title, best, len(book.worksheets) > 1


def _texts(values: Iterable[object]) -> Row:
    """Cells as text that reads back exactly, less the empty ones at the end."""
    row = ["" if value is None else str(value).removesuffix(" 00:00:00") for value in values]
    while row and not row[-1].strip():
        row.pop()
    return row


def _rows_with_numbers(rows: list[Row]) -> int:
    return sum(any(map(NUMERIC.fullmatch, row)) for row in rows[:MARGIN_ROWS])
