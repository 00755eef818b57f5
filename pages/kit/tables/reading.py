"""From uploads to a table: tell each file's format by its content, and join x to y."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath

import numpy as np

from pages.kit.scene import ROLES
from pages.kit.tables.columns import typed_columns
from pages.kit.tables.delimited import read_delimited
from pages.kit.tables.limits import MAX_BYTES, MEGABYTE, check_shape
from pages.kit.tables.model import Doubt, Grid, Phrase, Table
from pages.kit.words import Refusal

PREVIEW_ROWS = 6

_UNREAD_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "tables.old_excel",
    rb"MATLAB 7\.3|\x89HDF": "tables.hdf5",
    rb"Octave-1-|(?:[#%] Created by Octave.*\s+)?[#%] name: .*\s+[#%] type: ": "tables.octave",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|%PDF-": "tables.picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ": "tables.archive",
    rb'(?i)\s*(?:<\?xml|<!doctype|<html|\{\s*"|\[\s*[\[{]|\{\\rtf)': "tables.markup",
}
_TARGET_WORD = re.compile(r"(?i)label|target|output|class|标签")


def read_table(files: Sequence[tuple[str, bytes]], answers: Mapping[str, str] = {}) -> Table:
    """Read one (name, content) file, or x and y as two. `answers` holds replies to earlier Questions."""
    if len(files) not in (1, 2):
        raise Refusal("tables.one_or_two_files")
    if sum(len(content) for _, content in files) > MAX_BYTES:
        raise Refusal("tables.too_large", limit=MAX_BYTES // MEGABYTE)
    # An answer belongs to its file, whichever was selected first.
    files = sorted(files)
    grids = [_read_grid(name, content, answers, paired=len(files) == 2) for name, content in files]
    grid = grids[0] if len(grids) == 1 else _joined(grids, [name for name, _ in files], answers)
    rows = len(grid.columns[0])
    check_shape(rows, len(grid.columns))
    return Table(
        columns=typed_columns(grid, answers),
        head=tuple(zip(*(cells.iloc[:PREVIEW_ROWS].tolist() for cells in grid.columns), strict=True)),
        rows=rows,
        has_header=any(grid.names),
        roles=np.repeat(np.array(ROLES, float), (rows - sum(grid.held_out), *grid.held_out)),
        notes=tuple(grid.notes),
        doubts=tuple(doubt for doubt in grid.doubts if answers.get(doubt.id) not in doubt.options),
    )


def _read_grid(name: str, content: bytes, answers: Mapping[str, str], paired: bool) -> Grid:
    for signature, key in _UNREAD_FORMATS.items():
        if re.match(signature, content[:1000]):
            raise Refusal(key, file=name)
    if content.startswith(b"PK\x03\x04"):
        from pages.kit.tables.workbook import read_workbook

        return read_workbook(name, content, answers)
    if content[124:128] in (b"\0\1IM", b"\1\0MI"):
        from pages.kit.tables.matlab import read_matlab

        return read_matlab(name, content)
    return read_delimited(name, content, answers, paired)


def _joined(grids: list[Grid], files: list[str], answers: Mapping[str, str]) -> Grid:
    doubts = [doubt for grid in grids for doubt in grid.doubts]
    counts = [len(grid.columns[0]) for grid in grids]
    if counts[0] != counts[1]:
        raise Refusal("tables.unequal_files", first=files[0], rows=counts[0], second=files[1], other=counts[1])
    first, second = (_target_signs(grids[i], files[i], files[1 - i]) for i in (0, 1))
    if not (first[0] or second[0] or doubts):
        raise Refusal("tables.no_target_file")
    first_is_target = first > second
    if first == second:
        options = {str(i): Phrase("tables.as_typed", text=file) for i, file in enumerate(files)}
        doubts.append(Doubt("target_file", Phrase("tables.ask_target_file"), options))
        first_is_target = answers.get("target_file") == "0"
    x, y = reversed(grids) if first_is_target else grids
    dot_is_decimal = x.dot_is_decimal and y.dot_is_decimal
    return Grid(x.names + y.names, x.columns + y.columns, dot_is_decimal, x.held_out, x.notes + y.notes, doubts)


def _target_signs(grid: Grid, file: str, other: str) -> tuple[bool, ...]:
    """The signs that this file holds y and the other x, strongest first."""
    stem, other_stem = PurePath(file).stem.lower(), PurePath(other).stem.lower()
    return (
        len(grid.columns) == 1,
        grid.names[0].lower() == "y",
        [(a, b) for a, b in zip(stem, other_stem, strict=False) if a != b] == [("y", "x")],
        "y" in re.split(r"[^a-z]", stem) or bool(_TARGET_WORD.search(f"{stem} {grid.names[0]}")),
    )
