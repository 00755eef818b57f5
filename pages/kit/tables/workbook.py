"""Excel workbooks: the first visible sheet that holds a table."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Mapping
from datetime import datetime

import openpyxl

from pages.kit.tables.layout import NUMERIC, Row, find_layout, to_grid, transposed
from pages.kit.tables.limits import MARGIN_ROWS, MAX_CELLS, check_shape, check_unpacked
from pages.kit.tables.model import Grid, Phrase
from pages.kit.words import Refusal


def read_workbook(name: str, content: bytes, answers: Mapping[str, str]) -> Grid:
    try:
        _check_archive(name, content)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles and extensions
            sheets = _sheets(content)
    except Refusal:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl share no error type
        raise Refusal("tables.damaged", file=name) from error
    title = max(sheets, key=lambda title: _data_rows(sheets[title]), default="")
    rows = sheets.get(title, [])
    width = max(map(len, rows), default=0)
    check_shape(len(rows), width, spare_rows=MARGIN_ROWS)
    layout = find_layout(name, [row + [""] * (width - len(row)) for row in rows[:MARGIN_ROWS]], answers)
    grid = to_grid(name, layout, transposed(rows[layout.start :], width)[0], False, dot_is_decimal=True)
    if len(sheets) > 1:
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


def _sheets(content: bytes) -> dict[str, list[Row]]:
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    sheets = {}
    visited = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # type: ignore[attr-defined]  # many writers state a wrong size
        rows = []
        for values in sheet.iter_rows(values_only=True):
            visited += len(values) + 1
            if visited > MAX_CELLS:
                raise Refusal("tables.too_many_cells", limit=MAX_CELLS)
            if row := _texts(values):
                rows.append(row)
        if rows:
            sheets[sheet.title] = rows
    return sheets


def _texts(values: Iterable[object]) -> Row:
    """Cells as text that reads back exactly, less the empty ones at the end."""
    row = ["" if value is None else str(value) for value in values]
    row = [
        text.removesuffix(" 00:00:00") if isinstance(value, datetime) else text
        for text, value in zip(row, values, strict=True)
    ]
    while row and not row[-1].strip():
        row.pop()
    return row


def _data_rows(rows: list[Row]) -> int:
    """Enough to pass over a cover sheet; among real tables, the first wins."""
    return min(5, sum(any(map(NUMERIC.fullmatch, row)) for row in rows[:MARGIN_ROWS]))
