"""Totals, subtotals and averages among the rows, told by their numbers.

A row is a summary if it would be too great a coincidence otherwise. Its label and looks only add to that evidence.
"""

import re
import warnings
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..words import say
from .model import Answers, Column, Floats, Guess, Mask, listed, worded
from .numbers import BLANKS
from .sheet import Sheet

_SURE, _WORTH_ASKING = 1e-4, 5e-3  # chances that a row of data would match so well
_NAMED, _UNLIKE_THE_REST, _HAS_A_LABEL, _EACH_MISMATCH = 1e-4, 1e-2, 0.1, 10
_TOTAL = r"\b(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|mean|average|avg|mittelwert|moyenne)\b|[合总小]计|平均值?"
_ONLY_TOTAL = re.compile(rf"(?i)(?:{_TOTAL}|points possible|out of|满分)\W*")
_STATISTIC = re.compile(
    rf"(?i){_TOTAL}|\b(?:median|count|min(imum)?|max(imum)?|st\.?d(ev)?|sd|var(iance)?)\b|^n ?[=:]?$|标准差"
)
_FOOT, _RECENT, _MOST_COLUMNS, _MOST_SUSPECTS = 10, 30, 8, 40


def find_summaries(sheet: Sheet, columns: tuple[Column, ...], rows: Mask, answers: Answers) -> dict[int, Guess]:
    """By row of the sheet, each with its question if the evidence is thin. A row that the visitor restored is data."""
    numbers = [column for column in columns if column.kind == "number"]
    numbers.sort(key=lambda column: -(len(column.levels) or np.inf))  # the most varied tell the most
    if not (sheet.is_text and numbers and rows.sum() > 2):
        return {}
    places = np.flatnonzero(rows)
    inside = [place for place, column in enumerate(columns) if column.kind != "aside"]
    values = np.array([column.values[places] for column in numbers[:_MOST_COLUMNS]]).T
    is_number = [columns[place].kind == "number" for place in inside]
    classes = {level for place in inside[is_number.index(True) :] for level in columns[place].levels}
    is_data = np.ones(len(places), dtype=bool)
    found: dict[int, Guess] = {}

    def is_summary(at: int, group: slice, follows: bool = False) -> bool:
        line, own = int(sheet.lines[places[at]]), sheet.text((places[at], inside))
        others = sheet.text((places[group][-_RECENT:, None], inside))
        # "average" is no sign if it is a class, or if the rows next to it say it too.
        seen = classes.union(*others, *sheet.text(places[at + 1 : at + 2]))
        labels = [cell for cell in own if cell not in seen and any(map(str.isalpha, cell))]
        named, unlike = any(map(_STATISTIC.search, labels)), _is_unlike(own, others, is_number)
        at_foot = at >= len(places) - _FOOT
        is_last = follows or at == len(places) - 1 or (at_foot and unlike)  # or among the last, by its looks
        groups = [values[group], *([values[:at][is_data[:at]]] if at_foot and 0 < group.start <= at else [])]
        chance = min(_coincidence(values[at], part, named, unlike and at > 0, is_last) for part in groups)
        ends_table = follows and len(places) - at <= min(3, len(groups[0]) / 2)  # too few to be another group
        chance *= (_HAS_A_LABEL if labels else 1 if unlike else 1 / _HAS_A_LABEL) * (
            _UNLIKE_THE_REST if ends_table else 1
        )
        if any(column.kind == "date" and not np.isnan(column.values[places[at]]) for column in columns):
            chance /= _UNLIKE_THE_REST  # a summary has no date of its own
        if not (is_last or (named and (at_foot or at == 0))):
            chance *= _EACH_MISMATCH if named or unlike or at == 0 else len(places)  # any row might have matched
        is_called_total = (at_foot or at == 0) and any(map(_ONLY_TOTAL.fullmatch, labels))
        if named and follows:
            chance = 0
        elif is_called_total or ends_table or (is_last and _is_stale_total(values[at], groups[-1])):
            chance = min(chance, _WORTH_ASKING)
        if chance > _WORTH_ASKING:
            return False
        question = say("tables.ask_summary", line=line, value=listed(list(filter(None, own))))
        guess = answers.guess(f"row:{line}", question, worded("summary", "drop", "keep"), "drop", chance < _SURE)
        if guess.value == "drop":
            found[int(places[at])], is_data[at] = guess, False
        return True  # restored or not, the next subtotal starts after it

    with warnings.catch_warnings(action="ignore"):  # a group may have no number at all in some column
        start = int(is_summary(0, slice(1, None)))
        while start < len(places):
            end = next((at for at in _suspects(values, start) if is_summary(at, slice(start, at))), len(places))
            after = range(end + 1, len(places))
            start = next((at for at in after if not is_summary(at, slice(start, end), follows=True)), len(places))
    return found


def _suspects(values: Floats, start: int) -> Iterator[int]:
    """Rows near the sum or the mean of those since `start`, then the last few. Short groups are looked for first."""
    foot = max(start + 1, len(values) - _FOOT)
    units = np.array([_unit(column) for column in values[start : start + _RECENT].T])
    done, size = 1, 64
    while start + done < foot:
        part = values[start : min(start + size, foot)]
        sums, counts = np.nancumsum(part, axis=0)[:-1], np.arange(1, len(part))[:, None]
        is_sum = np.abs(part[1:] - sums) <= units * np.sqrt(counts) / 2 + 1e-9 * np.abs(sums)
        is_mean = (np.abs(part[1:] - sums / counts) <= units / 2) & (counts < 200)
        votes = 2 * (is_sum | is_mean).sum(axis=1) + is_sum.any(axis=1)  # a sum breaks a tie
        near = np.flatnonzero(votes > np.isfinite(part[1:]).sum(axis=1)) + 1
        yield from islice((start + int(at) for at in near if at >= done), _MOST_SUSPECTS)
        done, size = size, size * 8
    yield from range(foot, len(values))


def _is_stale_total(row: Floats, group: Floats) -> bool:
    """Far above every row and near their sum, as if a few rows had changed since."""
    return bool(((np.abs(row / np.nansum(group, axis=0) - 1) < 0.2) & (row > 3 * np.nanmax(group, axis=0))).all())


def _is_unlike(own: list[str], others: list[list[str]], numeric: list[bool]) -> bool:
    """Whether its label has another form than those above: a word among numbers or letters, or a gap."""

    def form(cell: str) -> tuple[bool, ...]:
        return bool(cell), any(map(str.isdigit, cell)), len(cell) > 1 and cell[:2].isalpha()

    return any(
        len(forms := set(map(form, rest))) == 1
        and form(cell) not in forms
        and not (is_number and (place or cell in BLANKS))
        for place, (is_number, cell, *rest) in enumerate(zip(numeric, own, *others, strict=True))
    )


def _coincidence(row: Floats, group: Floats, named: bool, unlike: bool, is_last: bool) -> float:
    """The chance that a row of data would match the group's statistics as well as this one does; inf if it does not."""
    low, high, total = np.nanmin(group, axis=0), np.nanmax(group, axis=0), np.nansum(group, axis=0)
    count = np.isfinite(group).sum(axis=0)
    statistics = [total / np.maximum(count, 1)]
    if named or is_last:
        variance = np.nanvar(group, axis=0) * np.array([count / count, count / (count - 1)])  # both conventions
        statistics += [
            *np.sqrt(variance),
            *([low, high, count, np.nanmedian(group, axis=0), *variance] if named else []),
        ]
    chances = {}
    for j in np.flatnonzero(np.isfinite(row) & (count >= (1 if named else 3))):
        usual, unit = _unit(group[-_RECENT:, j]), _unit(row[j : j + 1])
        # A rounded match counts only where the row has more decimals than data has, or looks different anyway.
        is_rounded = named or unlike or unit < usual
        slack = (min(unit, 1) / 2 if is_rounded else 0) + 1e-12 * abs(row[j])
        unit, size = min(unit, usual), max(abs(low[j]), abs(high[j]))
        # The rows may show fewer decimals than were added up.
        drift = usual * np.sqrt(count[j]) / 2 if usual < 1 and (named or unlike) else 0
        if abs(row[j] - total[j]) <= slack + drift and (named or abs(abs(total[j]) - size) > slack):
            chances[j] = unit / max(abs(total[j]), size, unit) * min(1, size / max(abs(total[j]), unit)) ** 2
        elif (miss := np.nanmin([abs(row[j] - statistic[j]) for statistic in statistics])) <= slack:
            window = unit / count[j] if miss <= 1e-12 * abs(row[j]) else 2 * slack
            chances[j] = min(1, window / max(high[j] - low[j], unit))
    mismatches = int(np.isfinite(row).sum()) - len(chances)
    if not chances or mismatches >= len(chances) + named:
        return np.inf
    # Columns in proportion to each other match together, so they count once.
    recent = np.nan_to_num(group[-_RECENT:, list(chances)])
    is_total = np.allclose(row[list(chances)], total[list(chances)], rtol=0.01)
    rank = np.linalg.matrix_rank(recent if is_total else recent - recent[0])
    chance = float(np.prod(sorted(chances.values())[:rank])) * _EACH_MISMATCH**mismatches
    return chance * (_NAMED if named else _UNLIKE_THE_REST if unlike else 1)


def _unit(values: Floats) -> float:
    """The largest power of ten that they are all multiples of."""
    units = 10.0 ** np.arange(6, -10, -1)
    ratios = values[np.isfinite(values) & (values != 0), None] / units
    is_whole = (np.abs(ratios - ratios.round()) <= 1e-13 * np.abs(ratios)).all(axis=0)
    return float(units[is_whole].max(initial=1e-10)) if len(ratios) else 1.0
