"""x and y from two files, as one sheet. Rows pair by a key that both files have, or else by position."""

import re
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from ..words import Refusal, say
from .limits import check_shape
from .model import Answers, Guess, Question, Table
from .sheet import TEXT, Places, Row, Sheet

_TARGET_WORD = re.compile(r"(?i)label|target|output|class|标签")


def side_by_side(tables: list[Table], files: list[str], answers: Answers) -> tuple[Sheet, list[Guess]]:
    options = [
        replace(option, text=say("tables.in_file", file=file, text=option.text))
        for table, file in zip(tables, files, strict=True)
        for option in (*table.options, *table.guesses)
        if option.is_open or option.value != "kept" or option.id in answers.given
    ]
    places = [
        [i for i, column in enumerate(table.columns) if column.kind not in ("aside", "empty")] for table in tables
    ]
    names = [
        [table.columns[i].name if _is_named(table) else "" for i in part]
        for table, part in zip(tables, places, strict=True)
    ]
    key = names[0][0] if names[0][0] in names[1] and min(map(len, names)) == 2 and names[0] != names[1] else ""
    signs = [
        _target_signs([name for name in names[i] if not key or name != key], files[i], files[1 - i]) for i in (0, 1)
    ]
    labels = {str(place): file for place, file in enumerate(files)}
    target = answers.guess(
        "target_file", say("tables.ask_target_file"), labels, str(int(signs[1] >= signs[0])), signs[0] != signs[1]
    )
    y = int(target.value)
    if key:
        spots = _by_key(tables, [part[own.index(key)] for part, own in zip(places, names, strict=True)], key)
        del places[y][names[y].index(key)], names[y][names[y].index(key)]
    else:
        spots = [_positions(table) for table in tables]
    counts = [int(part.max()) + 1 for part in spots]
    if not (signs[y][0] and (key or counts[0] == counts[1])):
        if guess := next((option for option in options if option.is_open), None):
            raise Question(guess)
        if not signs[y][0]:
            raise Refusal("tables.no_target_file")
        raise Refusal("tables.unequal_files", first=files[0], rows=counts[0], second=files[1], other=counts[1])
    lines = np.union1d(*spots)
    check_shape(len(lines), len(names[0] + names[1]))
    is_text = any(table.sheet.is_text for table in tables)
    cells = np.full((len(lines), len(names[0] + names[1])), "" if is_text else np.nan, TEXT if is_text else float)
    for column, (i, place) in enumerate((file, own) for file in (1 - y, y) for own in places[file]):
        table = tables[i]
        known = table.rows & ~table.columns[place].blank  # each file declares its own codes for a blank
        cells[np.searchsorted(lines, spots[i][known[table.rows]]), column] = table.sheet.cells[known, place]
    dot_is_decimal = all(table.sheet.dot_is_decimal for table in tables)
    return Sheet(cells, lines + 1, names[1 - y] + names[y], dot_is_decimal=dot_is_decimal), [*options, target]


def _is_named(table: Table) -> bool:
    return table.header is not None or any(table.sheet.names or ())


def _positions(table: Table) -> Places:
    """How far each row lies below its header or title. An empty row or a spoilt one keeps its place."""
    lines, first = table.sheet.lines, int(table.rows.argmax())
    above = lines[first - 1] if first else 0
    if first and table.header != first - 1:  # an empty line under a title is no value
        above = lines[first] - 1
    return (lines - above - 1 - np.cumsum((table.reasons == "comment") & (lines > above)))[table.rows]


def _by_key(tables: list[Table], places: list[int], name: str) -> list[Places]:
    keys = [table.sheet.text((table.rows, place)) for table, place in zip(tables, places, strict=True)]
    if any(len(set(part)) < len(part) for part in keys):
        raise Refusal("tables.repeated_key", column=name)
    order = {key: spot for spot, key in enumerate(dict.fromkeys(keys[0] + keys[1]))}
    return [np.array([order[key] for key in part]) for part in keys]


def _target_signs(names: Row, file: str, other: str) -> tuple[bool, ...]:
    """The signs that this file holds y and the other x, strongest first."""
    stem, other_stem = PurePath(file).stem.lower(), PurePath(other).stem.lower()
    return (
        len(names) == 1,
        names[0].lower() == "y",
        [(a, b) for a, b in zip(stem, other_stem, strict=False) if a != b] == [("y", "x")],
        "y" in re.split(r"[^a-z]", stem) or bool(_TARGET_WORD.search(f"{stem} {names[0]}")),
    )
