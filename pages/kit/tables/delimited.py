"""Delimited text: find the separator and split the rows."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

import chardet
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.csv as arrow_csv  # type: ignore[import-untyped]

from pages.kit.tables.body import to_grid, transposed
from pages.kit.tables.layout import NUMERIC, Row, find_layout
from pages.kit.tables.limits import MARGIN_ROWS, MAX_BYTES, check_shape
from pages.kit.tables.model import Cells, Doubt, Grid, Phrase
from pages.kit.tables.numbers import is_one_number
from pages.kit.words import Refusal

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
_SEPARATORS = "\t;|,，； "  # the earlier wins a tie; a space stands for any run of white space
_ONE_COLUMN = "\x1f"
_SAMPLE_CHARACTERS = 50_000
_QUOTED = re.compile(r'"[^"]*"')
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19]")


def read_delimited(name: str, content: bytes, answers: Mapping[str, str], paired: bool) -> Grid:
    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    text = content.decode(encoding or "utf-8", errors="replace").lstrip("\ufeff").rstrip("\x1a")
    if len(_CONTROL.findall(text[:1000])) > 1:
        raise Refusal("tables.binary", file=name)
    sample = text[:_SAMPLE_CHARACTERS].splitlines()[:MARGIN_ROWS]
    with_commas = [line.strip() for line in sample if "," in line]
    separator = _separator(sample)
    doubts = []
    # A file of one column has no separator to show that the comma in 1,5 is part of the number.
    if paired and separator == "," and all(map(is_one_number, with_commas)):
        options = {"one": Phrase("tables.one_number"), "many": Phrase("tables.several_columns")}
        doubt = Doubt(f"commas:{name}", Phrase("tables.ask_commas", file=name, value=with_commas[0]), options)
        doubts.append(doubt)
        if answers.get(doubt.id) != "many":
            separator = _ONE_COLUMN
    try:
        grid = _split(name, text, separator, answers, paired)
    except csv.Error as error:
        raise Refusal("tables.open_quote", file=name) from error
    grid.doubts[:0] = doubts
    return grid


def _separator(sample: list[str]) -> str:
    """The separator that leaves the most digits in cells that are whole numbers or dates."""
    lines = [_QUOTED.sub(_placeholder, line.strip()) for line in sample[-60:]]
    digits = [len(re.findall(r"\d", line)) or 1 for line in lines]
    scores = {}
    for separator in _SEPARATORS:
        rows = [line.split(separator.strip(" ") or None) for line in lines]
        # Weighing rows by their digits keeps long titles from outvoting a short table.
        if 3 * sum(count for row, count in zip(rows, digits, strict=True) if len(row) > 1) > sum(digits):
            numeric = "".join(cell for row in rows for cell in row if NUMERIC.fullmatch(cell.strip()))
            scores[separator] = len(re.findall(r"\d", numeric))
    # "Room 12,5" also splits well at its space, but a header or a firmer separator says otherwise.
    if " " in scores and len(scores) > 1:
        commas = Counter(line.count(",") for line in lines).most_common(1)[0][0]
        header = any(s.count(",") == commas > 0 and not re.search(r"\d,\d|, ", s) for s in sample)
        if header or scores.keys() - {",", " "}:
            del scores[" "]
    return max(scores, key=scores.__getitem__, default=_ONE_COLUMN)


def _placeholder(quoted: re.Match[str]) -> str:
    """Stands in for a quoted cell, whose separators do not count."""
    return "0" if re.search(r"\d", quoted[0]) else "a"


def _split(name: str, text: str, separator: str, answers: Mapping[str, str], paired: bool) -> Grid:
    taken = 0

    def counted_lines() -> Iterator[str]:
        nonlocal taken
        for line in re.finditer(r"[^\r\n]+[\r\n]*", text):
            taken = line.end()
            yield line[0]

    head, starts = [], [0]
    for row in islice(_rows(counted_lines(), separator), MARGIN_ROWS):
        check_shape(0, len(row))
        head.append(row)
        starts.append(taken)
    layout = find_layout(name, head, answers, spaced=separator == " ")
    body = text[starts[layout.start] :]
    width = len(layout.names)
    if '"' in body and body.count('"') % 2:
        # A lone mark may mean inches; one that opens a cell would swallow the rows after it.
        deque(csv.reader(io.StringIO(body, newline=None), delimiter=separator, strict=True), maxlen=0)
    # In one of two files, an empty line is a missing value that keeps the rest in step.
    keep_empty = paired and width == 1
    columns = None if keep_empty else _regular_columns(body, separator, width)
    misfits = 0
    if columns is None:
        rows = _rows(io.StringIO(body.strip("\r\n"), newline=None), separator, keep_empty)
        columns, misfits = transposed(rows, width, pad=separator != " ")
    grid = to_grid(name, layout, columns, keep_empty, dot_is_decimal=separator not in "\t;")
    if misfits and paired:
        raise Refusal("tables.uneven_rows", file=name)
    if misfits:
        grid.notes.append(Phrase("tables.misfit_rows", count=misfits, width=width))
    return grid


def _rows(lines: Iterable[str], separator: str, keep_empty: bool = False) -> Iterator[Row]:
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return (row for row in rows if keep_empty or "".join(row).strip())


def _regular_columns(body: str, separator: str, width: int) -> list[Cells] | None:
    """Arrow's fast split, or None where rows differ in width or use forms that only `csv` knows."""
    if separator == " " or not separator.isascii() or ('"' in body and f'{separator} "' in body):
        return None
    names = [str(place) for place in range(width)]
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(body.encode()),
            arrow_csv.ReadOptions(column_names=names),
            arrow_csv.ParseOptions(delimiter=separator, newlines_in_values='"' in body),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    is_padded = not body.isascii() or any(space in body for space in " \t" if space != separator)
    columns = [column.to_pandas() for column in table.columns]
    return [cells.str.strip() for cells in columns] if is_padded else columns
