"""Which rows of a sheet are not data, as far as their looks tell, and which the visitor has dropped or restored."""

import re

import numpy as np

from pages.kit.tables.layout import Layout, count_values
from pages.kit.tables.limits import MARGIN_ROWS
from pages.kit.tables.model import Answers, Mask, Reasons
from pages.kit.tables.numbers import BLANKS
from pages.kit.tables.sheet import Sheet
from pages.kit.words import Refusal

_CODE = re.compile(r"^(?:def|import|function|return|for|if|const|var|let)\b.*[(=:]|\w\(.*\)[;:]?$|\w ?(?:<-|=) ?[\[{(]")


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
    for key, answer in answers.given.items():
        if (line := re.fullmatch(rf"{re.escape(answers.scope)}row:(\d{{1,9}})", key)) and answer in ("keep", "drop"):
            reasons[(sheet.lines == int(line[1])) & (reasons != "header")] = "" if answer == "keep" else "dropped"
    if not np.isin(reasons, ("", "dropped")).any() and answers.get("header") is None:
        raise Refusal("tables.empty", file=file)
    return reasons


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
    """Prose and programs have numbers in them too, but not row after row in the same places."""
    rows = np.flatnonzero(np.isin(reasons, ("", "misfit")))[:MARGIN_ROWS]
    if sheet.lengths is None or not layout.numeric or not len(rows):
        return
    misfits = reasons[rows] == "misfit"
    if layout.header is not None and not sheet.is_spaced and misfits.mean() > 0.5 and len(set(sheet.lengths[rows])) < 4:
        raise Refusal("tables.uneven_rows", file=file, line=int(sheet.lines[rows[misfits][0]]))
    data = (
        np.array([2 * count_values(row, layout.numeric) >= len(layout.numeric) for row in sheet.text(rows)]) & ~misfits
    )
    around = np.flatnonzero(np.isin(reasons, ("title", "note", "other")))[:MARGIN_ROWS]
    lines = [
        " ".join(filter(None, sheet.text(row))) for row in np.union1d(around, rows[~data] if len(around) else rows)
    ]
    is_prose = data.mean() < 0.5 or (
        data.sum() < 3 and len(around) + np.sum(~data) >= data.sum() and not any(layout.names)
    )
    if is_prose or sum(bool(_CODE.search(line[:200])) for line in lines) > max(1, len(lines) / 5):
        raise Refusal("tables.not_a_table", file=file, value=(lines or [""])[0][:60])
