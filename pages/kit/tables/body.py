"""Which rows of a sheet are not data, as far as their looks tell."""

import numpy as np

from ..words import Refusal
from .layout import Layout, count_values
from .limits import MARGIN_ROWS
from .model import Answers, Mask, Reasons
from .numbers import BLANKS
from .sheet import Sheet

_FEW = 10


def row_reasons(sheet: Sheet, layout: Layout, file: str, answers: Answers) -> Reasons:
    reasons = np.full(len(sheet.cells), "", dtype="U8")
    inside = [place for place in range(sheet.cells.shape[1]) if place not in layout.aside]
    reasons[~sheet.filled[:, inside].any(axis=1)] = "empty"
    misfits = _misfits(sheet, layout)
    reasons[misfits] = "misfit"
    reasons[: layout.start] = "title"
    reasons[layout.comments] = "comment"
    if layout.header is not None:
        reasons[layout.header] = "header"
    if sheet.is_text and layout.numeric:
        _mark_words(sheet, layout, reasons)
    if answers.get("header") is None:
        _check_is_table(sheet, layout, reasons, file)
    reasons[corrected(sheet, answers, "keep") & (reasons != "header")] = ""
    if "" not in reasons and answers.get("header") is None:
        raise Refusal("tables.empty", file=file)
    return reasons


def corrected(sheet: Sheet, answers: Answers, way: str) -> Mask:
    """The rows that the visitor has asked to "keep" or to "drop"."""
    lines = [name.removeprefix(f"{answers.scope}row:") for name, answer in answers.given.items() if answer == way]
    return np.isin(sheet.lines, [int(line[:9]) for line in lines if line.isdecimal()])


def _misfits(sheet: Sheet, layout: Layout) -> Mask:
    """Lines whose cells cannot be matched to columns. Cells beyond an empty one are only notes at the side."""
    if sheet.lengths is None or layout.start >= len(sheet.cells):
        return np.zeros(len(sheet.cells), dtype=bool)
    if sheet.is_spaced:
        return sheet.lengths != sheet.cells.shape[1] - 1
    if layout.header is None:
        width = int(np.bincount(sheet.lengths[layout.start :]).argmax())
    else:
        width = max(int(sheet.lengths[layout.header]), len(np.trim_zeros(np.array(list(map(len, layout.names))), "b")))
    return sheet.filled[:, min(width, sheet.cells.shape[1] - 1)]


def _mark_words(sheet: Sheet, layout: Layout, reasons: Reasons) -> None:
    """Rows with words where the numbers belong: the header again, another table's header, or notes at the foot."""
    rows = np.flatnonzero(np.isin(reasons, ("", "misfit")))
    if layout.header is not None:
        place = next(iter(layout.numeric))
        for row in rows[sheet.cells[rows, place] == sheet.cells[layout.header, place]][:MARGIN_ROWS]:
            reasons[row] = "header" if sheet.text(row) == sheet.text(layout.header) else reasons[row]

    def words(row: int) -> int:
        cells = sheet.text(row)
        return 0 if count_values(cells, layout.numeric) else sum(cell not in BLANKS for cell in cells)

    gaps = np.diff(sheet.lines[rows])
    for after_gap in np.flatnonzero(gaps > gaps.min(initial=1))[:MARGIN_ROWS] + 1:
        # It may have a title of its own.
        if any(words(row) > 1 and reasons[row] != "header" for row in rows[after_gap:-1][:2]) and words(
            rows[after_gap]
        ):
            reasons[rows[after_gap:]] = "other"
            rows = rows[:after_gap]
            break
    for row in rows[::-1][:MARGIN_ROWS]:
        if not words(row):
            break
        reasons[row] = "note"


def _check_is_table(sheet: Sheet, layout: Layout, reasons: Reasons, file: str) -> None:
    """Prose has numbers in it too, but not row after row in the same places."""
    rows = np.flatnonzero(np.isin(reasons, ("", "misfit")))[:MARGIN_ROWS]
    if sheet.lengths is None or not layout.numeric or not len(rows):
        return
    misfits = reasons[rows] == "misfit"
    if layout.header is not None and not sheet.is_spaced and misfits.mean() > 0.5 and len(set(sheet.lengths[rows])) < 4:
        raise Refusal("tables.uneven_rows", file=file, line=int(sheet.lines[rows[misfits][0]]))
    cells = sheet.text(rows)
    values = np.array([count_values(row, layout.numeric) for row in cells])
    is_even = not sheet.is_spaced and len(set(sheet.lengths[rows])) == 1 and len(rows) > 2
    is_data = ~misfits & (is_even | (2 * values >= len(layout.numeric)))
    others = np.union1d(np.flatnonzero(np.isin(reasons, ("title", "note", "other"))), rows[~is_data])
    # A few rows are a table only with little else after them, and without words strewn among their numbers.
    is_thin = is_data.sum() < _FEW and not (is_even and layout.header is not None)
    is_crowded = np.sum(others > rows[0]) >= is_data.sum() or len(others) >= 2 * is_data.sum() < 6
    is_wordy = sheet.is_spaced and layout.header is None and 2 * values.sum() <= sheet.lengths[rows].sum()
    if is_data.mean() < 0.5 or (is_thin and (is_crowded or is_wordy)):
        line = " ".join(filter(None, sheet.text(others[0] if len(others) else rows[0])))
        raise Refusal("tables.not_a_table", file=file, value=line[:60])
