"""The grid in "Your data": a file as it was read, with what is in use and why the rest is not."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from ..formulas import shortened
from ..frame import render
from ..scene import DataShape
from ..tables import NO_CLASS, Choice, Question, Selection, Table
from ..words import Locale, Refusal, Text, say

_FIRST, _LAST, _LEFT_OUT, _PAGE = 12, 4, 20, 50  # how many rows are shown of each sort
_MOST_CELLS = 8_000
_LONGEST_CELL = 60


@dataclass(frozen=True)
class GridRow:
    line: int
    cells: list[str]
    is_prose: bool  # its one cell spans the columns
    is_header: bool
    is_wanted: bool  # not dropped, though it may still lack a value
    why: Text | None
    hidden_above: int
    first_hidden: int  # a line


def grid_html(
    locale: Locale,
    files: str,
    table: Table,
    wanted: DataShape,
    choice: Choice,
    chosen: Selection | Refusal,
    start: int | None,
) -> Markup:
    """`start` is a line that the visitor has asked to see."""
    used = [place for place in (*(choice.features or ()), choice.target) if place not in (None, NO_CLASS)]
    used = [place for place in used if place in range(len(table.columns))]
    has_cells = table.sheet.has_cells(~np.isin(table.reasons, ("title", "comment", "misfit", "note")))
    places = [place for place in range(len(table.columns)) if has_cells[place] or place in used]
    settled = [*table.options, *(guess for place in used for guess in table.columns[place or 0].guesses)]
    return render(
        "preview.html",
        locale,
        files=files,
        table=table,
        wanted=wanted,
        choice=choice,
        chosen=chosen if isinstance(chosen, Selection) else None,
        refusal=chosen if isinstance(chosen, Refusal) else None,
        question=chosen.guess if isinstance(chosen, Question) else None,
        swap=table.options[-1],
        settled=[d for d in settled if not d.is_open and len(d.options) > 1 and d is not table.options[-1]],
        columns={place: table.columns[place] for place in places},
        used=used,
        levels=table.columns[choice.target].levels if wanted.labels and choice.target in used else (),
        rows=_rows(table, places, [place or 0 for place in used], start),
        NO_CLASS=NO_CLASS,
    )


def _rows(table: Table, places: list[int], used: list[int], start: int | None) -> list[GridRow]:
    sheet, count = table.sheet, len(table.reasons)
    lacking = np.any([np.isnan(table.columns[place].values) for place in used], axis=0) & table.rows
    first = int(table.rows.argmax())
    asked = count if start is None else int(np.searchsorted(sheet.lines, start))
    page = min(_PAGE, _MOST_CELLS // max(len(places), 1))
    shown = {
        *range(max(first - _LAST, 0), first + (page if count - first <= page else min(_FIRST, page))),
        *range(asked, asked + page),
        *range(count - _LAST, count),
        *np.flatnonzero(lacking)[: _LEFT_OUT // 2].tolist(),
        *(first + np.flatnonzero(~table.rows[first:]))[: _LEFT_OUT // 2].tolist(),
        *np.flatnonzero(np.isin(table.reasons, ("header", "dropped")))[:_LEFT_OUT].tolist(),
    }
    rows, before = [], -1
    for row in sorted(row for row in shown if 0 <= row < count):
        reason, cells = str(table.reasons[row]), sheet.text(row)
        why = say(f"tables.row_{reason}") if reason else None
        if lacking[row]:
            column = next(table.columns[place] for place in used if np.isnan(table.columns[place].values[row]))
            why = say("tables.row_blank" if column.blank[row] else "tables.row_unread", column=column.name[:20])
        is_prose = reason in ("title", "comment", "note", "misfit") and (
            sheet.is_spaced or sum(map(bool, cells)) == 1 or sum(map(bool, cells)) > sum(bool(cells[i]) for i in places)
        )
        if is_prose:
            cells = [shortened((" " if sheet.is_spaced else " │ ").join(filter(None, cells)), 3 * _LONGEST_CELL)]
        else:
            cells = [shortened(cells[place], _LONGEST_CELL) for place in places]
        line, first_hidden = int(sheet.lines[row]), int(sheet.lines[before + 1])
        rows.append(
            GridRow(line, cells, is_prose, row == table.header, not reason, why, row - before - 1, first_hidden)
        )
        before = row
    return rows
