"""From a table and the visitor's choice to X and y, with an account of what was left out."""

import re

import numpy as np

from ..scene import HELD_OUT, TRAINING, DataShape
from ..words import NO_TEXT, Refusal, Text, say
from .defaults import completed
from .limits import MARGIN_ROWS, MAX_LEVELS
from .model import NO_CLASS, Choice, Column, Floats, Guess, Mask, Question, Selection, Table, listed
from .numbers import FORMULA, is_one_number

_YES = re.compile(r"(?i)y(es)?|t(rue)?|pos(itive)?|\+|pass(ed)?|good|oui|ja|s[ií]m?|wahr|vrai|是|真|好|有|正.?|阳性")
_NO = re.compile(r"(?i)no?|f(alse)?|neg(ative)?|-|fail(ed)?|bad|(not|non?)[-_ ].*|[否假坏无]|[不未非].*")
_DEFAULT = Choice()


def choose(table: Table, wanted: DataShape, choice: Choice = _DEFAULT) -> Selection:
    """The rows and columns that a lesson fits. Raises Question where something in use is ambiguous."""
    _ask(*table.options, *table.guesses)
    features, target = _places(table, wanted, choice)
    places = features if target == NO_CLASS else (*features, target)
    used = [table.columns[place] for place in places]
    _ask(*(guess for column in used for guess in column.guesses))
    keep, left_out = _usable_rows(table, places)
    rows = np.flatnonzero(keep)[np.argsort(table.roles[keep], kind="stable")]
    roles = table.roles[rows]
    if not (roles == TRAINING).any():
        raise Refusal("tables.no_usable_rows", columns=listed([column.name for column in used]))
    notes = [say("tables.rows_used", used=len(rows), rows=int(table.rows.sum())), *left_out, *table.notes]
    notes += [
        say("tables.read_from", sheet=o.options[o.value])
        for o in table.options
        if o.id.endswith("sheet") and len(o.options) > 1
    ]
    if table.sheet.has_cells(np.isin(table.reasons, ("", "header"))).sum() > 2:
        quoted = listed([f"“{column.name}”" for column in used[: len(features)]])
        notes.insert(
            0,
            say("tables.axes_used" if wanted.canvas else "tables.columns_used", target=used[-1].name, features=quoted),
        )
    notes += [column.note for column in used if column.note]
    for key, role in HELD_OUT.items():
        if count := int((roles == role).sum()):
            notes.append(say(f"tables.{key}_rows", count=count))
    inputs = [_quantity(column, notes) for column in used[: len(features)]]
    names = tuple(column.name for column in used)
    if target == NO_CLASS:
        return Selection(
            inputs, rows, np.zeros(len(rows)), roles, (*names, "0/1"), ("0", "1"), Choice(features, target), notes
        )
    if wanted.labels:
        y, classes = _classes(used[-1], choice.positive, notes)
        if len(np.unique(y[rows])) < 2:
            raise Refusal("tables.one_class", column=used[-1].name)
    else:
        y, classes = _quantity(used[-1], notes), None
    return Selection(
        inputs, rows, y[rows], roles, names, classes, Choice(features, target, classes[1] if classes else None), notes
    )


def _ask(*guesses: Guess) -> None:
    if guess := next((guess for guess in guesses if guess.is_open), None):
        raise Question(guess)


def _places(table: Table, wanted: DataShape, choice: Choice) -> tuple[tuple[int, ...], int]:
    if not isinstance(choice.features, tuple | list | None):
        raise Refusal("tables.bad_choice")
    target = None if wanted.canvas and choice.target == NO_CLASS else choice.target
    chosen = [place for place in (*(choice.features or ()), target) if place is not None]
    if not all(type(place) is int and 0 <= place < len(table.columns) for place in chosen):
        raise Refusal("tables.bad_choice")
    if len(set(chosen)) < len(chosen):
        raise Refusal("tables.column_twice")
    choice = completed(table, wanted, choice)
    features = tuple(place for place in choice.features or () if place is not None)
    if sum(column.kind != "empty" for column in table.columns) == 1:
        raise Refusal("tables.one_column", why=_why_unusable(table, ()))
    if choice.target is None or len(features) < wanted.least_features:
        why = _why_unusable(table, (*features, choice.target))
        if choice.target is None:
            raise Refusal("tables.no_labels" if wanted.labels else "tables.no_numbers", limit=MAX_LEVELS, why=why)
        raise Refusal("tables.too_few_features", least=wanted.least_features, count=len(features), why=why)
    if len(features) > wanted.most_features:
        raise Refusal("tables.too_many_features", most=wanted.most_features, count=len(features))
    return features, choice.target


def _why_unusable(table: Table, taken: tuple[int | None, ...]) -> Text:
    """Why a column that might have served was passed over. One with digits in it is the likeliest."""
    firsts = [table.sheet.cell(int(column.blank.argmin()), place) for place, column in enumerate(table.columns)]
    for place in sorted(range(len(firsts)), key=lambda place: not any(map(str.isdigit, firsts[place]))):
        column = table.columns[place]
        if place in taken or column.kind in ("empty", "ours", "aside"):
            continue
        if column.kind in ("text", "label"):
            rows = np.flatnonzero(~column.blank)[:MARGIN_ROWS]
            row = next((row for row in rows if not is_one_number(table.sheet.cell(row, place))), rows[0])
            return _unread(table, place, row).message()
        if column.kind == "id":
            return say("tables.looks_like_id", column=column.name)
        if 2 * np.count_nonzero(~column.blank) < table.rows.sum():
            return say("tables.mostly_blank", column=column.name)
    return NO_TEXT


def _unread(table: Table, place: int, row: int) -> Refusal:
    cell, line = table.sheet.cell(row, place), int(table.sheet.lines[row])
    key = "tables.unsaved_formula" if FORMULA.match(cell) else "tables.unread_cell"
    return Refusal(key, column=table.columns[place].name, value=cell[:40], line=line)


def _usable_rows(table: Table, places: tuple[int, ...]) -> tuple[Mask, list[Text]]:
    """The rows that every column in use can fill. Each other row is blamed on one column only."""
    keep, notes = table.rows, []
    for place in places:
        column = table.columns[place]
        lost = keep & np.isnan(column.values)
        unread = lost & ~column.blank
        if blanks := int((lost & column.blank).sum()):
            notes.append(say("tables.blank_rows", count=blanks, column=column.name))
        if count := int(unread.sum()):
            why = _unread(table, place, int(unread.argmax()))
            if 2 * count > keep.sum():
                raise why
            notes.append(say("tables.unreadable_rows", count=count, why=why.message()))
        keep &= ~lost
    return keep, notes


def _quantity(column: Column, notes: list[Text]) -> Floats:
    if column.kind != "label":
        return column.values
    if len(column.levels) != 2:
        raise Refusal("tables.not_usable", column=column.name, value=column.levels[0][:40])
    return _classes(column, None, notes)[0]


def _classes(column: Column, positive: str | None, notes: list[Text]) -> tuple[Floats, tuple[str, str]]:
    levels = column.levels
    if not levels:
        raise Refusal("tables.not_classes", column=column.name, limit=MAX_LEVELS)
    if positive is None:
        positive = max(reversed(levels), key=lambda level: (bool(_YES.fullmatch(level)), not _NO.fullmatch(level)))
    if positive not in levels:
        raise Refusal("tables.unknown_class", column=column.name)
    rest = listed([level for level in levels if level != positive])
    if (rest, positive) != ("0", "1"):
        notes.append(say("tables.classes", column=column.name, positive=positive, rest=rest))
    code = levels.index(positive) if column.kind == "label" else float(positive)
    return (column.values == code).astype(np.float64), (rest, positive)
