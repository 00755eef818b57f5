"""From uploads to a table: tell each file's format by its content, then find the table in its cells."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from ..scene import ROLES, TRAINING
from ..words import Refusal, say
from .body import corrected, row_reasons
from .codes import is_role
from .columns import typed_columns
from .delimited import read_delimited
from .layout import upright
from .limits import MAX_BYTES, MEGABYTE, check_shape
from .matlab import read_matlab
from .model import Answers, Column, Floats, Guess, Table
from .pairing import side_by_side
from .sheet import Sheet
from .summaries import find_summaries
from .workbook import read_workbook

_UNREAD_FORMATS = {
    rb"MATLAB 7\.3|\x89HDF": "tables.hdf5",
    rb"Octave-1-|(?:[#%] Created by Octave.*\s+)?[#%] name: .*\s+[#%] type: ": "tables.octave",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|%PDF-": "tables.picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ": "tables.archive",
    rb'(?i)\s*(?:<\?xml|<!doctype|<html|\[?\s*\{\s*"|\{\\rtf)': "tables.markup",
    rb"(?:#.*\n)*[-+\d.]+(?:\s+\d+:[-+\d.e]+)*\s+\d+:(?![0-5]\d\b)[-+\d.e]+\s": "tables.libsvm",
}


def read_table(files: Sequence[tuple[str, bytes]], answers: Mapping[str, str] = {}) -> Table:
    """Read one (name, content) file, or x and y as two. `answers` holds the visitor's answers and corrections."""
    if len(files) not in (1, 2):
        raise Refusal("tables.one_or_two_files")
    if sum(len(content) for _, content in files) > MAX_BYTES:
        raise Refusal("tables.too_large", limit=MAX_BYTES // MEGABYTE)
    if len(files) == 1:
        return _read_one(*files[0], Answers(answers), is_paired=False)
    files = sorted(files)  # an answer belongs to its file, whichever was selected first
    tables = [_read_one(*file, Answers(answers).within(str(place)), is_paired=True) for place, file in enumerate(files)]
    names = [name for name, _ in files]
    sheet, options = side_by_side(tables, names, Answers(answers))
    return _table_in(sheet, ", ".join(names), options, Answers(answers), is_paired=False)


def _read_one(name: str, content: bytes, answers: Answers, is_paired: bool) -> Table:
    for signature, key in _UNREAD_FORMATS.items():
        if re.match(signature, content[:1000]):
            raise Refusal(key, file=name)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        sheet, options = read_workbook(name, content, answers)
    elif content[124:128] in (b"\0\1IM", b"\1\0MI"):
        sheet, options = read_matlab(name, content, answers)
    else:
        sheet, options = read_delimited(name, content, answers, is_paired)
    return _table_in(sheet, name, options, answers, is_paired)


def _table_in(sheet: Sheet, file: str, options: list[Guess], answers: Answers, is_paired: bool) -> Table:
    if not sheet.filled.any():
        raise Refusal("tables.empty", file=file)
    answers = answers.within("+".join(option.value for option in options if option.id.endswith("sheet")))
    sheet, layout, swap = upright(sheet, answers)
    answers = answers.within(swap.value)
    reasons = row_reasons(sheet, layout, file, answers)
    check_shape(int(np.sum(reasons == "")), int(sheet.has_cells(reasons == "").sum()))
    columns = typed_columns(sheet, layout, reasons == "", answers)
    # Totals in one of two files are judged by the numbers of both. A dropped row is still part of its total.
    summaries = {} if is_paired else find_summaries(sheet, columns, reasons == "", answers)
    dropped = corrected(sheet, answers, "drop") & (reasons == "")
    if summaries or dropped.any():
        reasons[dropped], reasons[list(summaries)] = "dropped", "summary"
        del columns  # a total is no class and no ID, so their kinds may change
        columns = typed_columns(sheet, layout, reasons == "", answers)
    guesses = (*layout.guesses, *summaries.values())
    counts = zip(*np.unique(reasons[reasons != ""], return_counts=True), strict=True)
    notes = [
        say("tables.lines_left_out", why=say(f"tables.row_{why}"), count=int(count))
        for why, count in counts
        if why not in ("header", "empty")
    ]
    if swap.value == "swapped":
        notes.insert(0, say("tables.was_swapped"))
    roles = _roles(columns) if sheet.roles is None else sheet.roles
    return Table(
        sheet,
        layout.header,
        columns,
        reasons,
        roles,
        layout.is_series,
        answers.scope,
        tuple(notes),
        (*options, swap),
        guesses,
    )


def _roles(columns: tuple[Column, ...]) -> Floats:
    """Our own exports say which rows were held out."""
    marks = next((column.values for column in columns if is_role(column.name)), np.zeros(len(columns[0].values)))
    return np.where(np.isin(marks, ROLES), marks, TRAINING)
