"""Delimited text: find the separator and split the rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

import charset_normalizer
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.csv as arrow_csv  # type: ignore[import-untyped]

from pages.kit.tables.layout import NUMERIC, Row, find_layout, to_grid, transposed
from pages.kit.tables.limits import MARGIN_ROWS, check_shape
from pages.kit.tables.model import Cells, Doubt, Grid, Phrase
from pages.kit.words import Refusal

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp1252"]
_SEPARATORS = "\t;|,，； "  # the earlier wins a tie; a space stands for any run of white space
_ONE_COLUMN = "\x1f"
_SAMPLE_CHARACTERS = 50_000
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19]")
_COMMA_NUMBER = re.compile(r"[-+]?[\d.]+(,\d+)*(\.\d+)?([eE][-+]?\d+)?")


def read_delimited(name: str, content: bytes, answers: Mapping[str, str], paired: bool) -> Grid:
    match = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if match is None or len(_CONTROL.findall(str(match)[:1000])) > 1:
        raise Refusal("tables.binary", file=name)
    text = str(match).lstrip("\ufeff").rstrip("\x1a")
    sample = text[:_SAMPLE_CHARACTERS].splitlines()[:MARGIN_ROWS]
    lines = [line.strip() for line in sample if re.search(r"\d", line)]
    separator = _separator(sample)
    doubts = []
    # A file of one column has no separator to show that the comma in 1,5 is part of the number.
    if paired and separator == "," and all(map(_COMMA_NUMBER.fullmatch, lines[1:])):
        options = {"one": Phrase("tables.one_number"), "many": Phrase("tables.several_columns")}
        doubt = Doubt(f"commas:{name}", Phrase("tables.ask_commas", file=name, value=lines[-1]), options)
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
    lines = [
        re.sub(r'"[^"]*"', lambda m: "0" * any(map(str.isdigit, m[0])) or "a", s.strip()) for s in sample
    ]
    lines = lines[-60:]
    digits = [len(re.findall(r"\d", line)) for line in lines]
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


def _split(name: str, text: str, separator: str, answers: Mapping[str, str], paired: bool) -> Grid:
    taken = 0

    def counted_lines() -> Iterator[str]:
        nonlocal taken
        for line in re.finditer(r"[^\r\n]+(?:\r*\n|\r)?|\r*\n|\r", text):
            taken = line.end()
            yield line[0]

    head, starts = [], [0]
    for row in islice(_rows(counted_lines(), separator, keep_empty=False), MARGIN_ROWS):
        check_shape(0, len(row))
        head.append(row)
        starts.append(taken)
    layout = find_layout(name, head, answers, spaced=separator == " ")
    body = text[starts[layout.start] :]
    width = len(layout.names)
    if body.count('"') % 2 and any("\n" in cell for row in _body_rows(body, separator) for cell in row):
        raise csv.Error
    # In one of two files, an empty line is a missing value that keeps the rest in step.
    keep_empty = paired and width == 1
    columns, misfits = None if keep_empty else _regular_columns(body, separator, width), 0
    if columns is None:
        rows = _body_rows(body.strip("\r\n"), separator, keep_empty)
        columns, misfits = transposed(rows, width, pad=separator != " ")
    grid = to_grid(name, layout, columns, keep_empty, dot_is_decimal=separator not in "\t;")
    if misfits and paired:
        raise Refusal("tables.uneven_rows", file=name)
    if misfits:
        grid.notes.append(Phrase("tables.misfit_rows", count=misfits, width=width))
    return grid


def _body_rows(body: str, separator: str, keep_empty: bool = False) -> Iterator[Row]:
    return _rows(io.StringIO(body, newline=None), separator, keep_empty)


def _rows(lines: Iterable[str], separator: str, keep_empty: bool) -> Iterator[Row]:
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
    return [column.to_pandas() for column in table.columns]
