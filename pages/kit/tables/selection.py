"""From a table and the visitor's choice to X and y, with an account of what was left out."""

import re

import numpy as np
from markupsafe import Markup

from pages.kit.scene import TEST, TRAINING, VALIDATION, Need
from pages.kit.tables.limits import MAX_LEVELS
from pages.kit.tables.model import NO_CLASS, Choice, Column, Floats, Mask, Question, Selection, Table, listed
from pages.kit.words import Refusal, say

_YES = re.compile(r"(?i)y(es)?|t(rue)?|pos(itive)?|\+|pass(ed)?|good|oui|ja|s[ií]m?|wahr|vrai|是|真|好|有|正.?|阳性")
_NO = re.compile(r"(?i)no?|f(alse)?|neg(ative)?|-|fail(ed)?|bad|(not|non?)[-_ ].*|[否假坏无]|[不未非].*")
_DEFAULT = Choice()


def choose(table: Table, need: Need, choice: Choice = _DEFAULT) -> Selection:
    """The rows and columns that a lesson fits. Raises Question where a column in use is ambiguous."""
    if table.doubts:
        raise Question(table.doubts[0])
    features, target = _places(table, need, choice)
    inputs = [table.columns[place] for place in features]
    used = inputs if target == NO_CLASS else [*inputs, table.columns[target]]
    for column in used:
        if column.doubt:
            raise Question(column.doubt, column=column.name)
    keep, left_out = _usable_rows(used)
    roles = table.roles[keep]
    if not (roles == TRAINING).any():
        raise Refusal("tables.no_usable_rows", columns=listed([column.name for column in used]))
    notes = [say("tables.rows_used", used=len(roles), rows=table.rows), *left_out]
    notes += [note.said() for note in table.notes]
    notes += [column.note.said(column=column.name) for column in used if column.note]
    for role, key in (VALIDATION, "validation"), (TEST, "test"):
        if count := int((roles == role).sum()):
            notes.append(say(f"tables.{key}_rows", count=count))
    if unused := [column.name for column in table.columns if column not in used]:
        notes.append(say("tables.columns_unused", columns=listed(unused)))
    X = np.column_stack([_quantity(column, notes)[keep] for column in inputs])
    names = tuple(column.name for column in used)
    if target == NO_CLASS:
        return Selection(X, np.zeros(len(X)), roles, (*names, "0/1"), ("0", "1"), Choice(features, target), (), notes)
    if need.labels:
        y, classes = _classes(used[-1], choice.positive, notes)
        if len(np.unique(y[keep])) < 2:
            raise Refusal("tables.one_class", column=used[-1].name)
    else:
        y, classes = _quantity(used[-1], notes), None
    resolved = Choice(features, target, classes[1] if classes else None)
    levels = used[-1].levels if need.labels else ()
    return Selection(X, y[keep], roles, names, classes, resolved, levels, notes)


def _places(table: Table, need: Need, choice: Choice) -> tuple[tuple[int, ...], int]:
    features, target = choice.features, choice.target
    if not isinstance(features, tuple | list | None):
        raise Refusal("tables.bad_choice")
    chosen = [*(features or ()), *([] if target is None or (need.canvas and target == NO_CLASS) else [target])]
    if not all(type(place) is int and 0 <= place < len(table.columns) for place in chosen):
        raise Refusal("tables.bad_choice")
    if len(set(chosen)) < len(chosen):
        raise Refusal("tables.column_twice")
    if len(table.columns) == 1:
        raise Refusal("tables.one_column")
    free = {place: column for place, column in enumerate(table.columns) if place not in chosen}
    if target is None:
        target = _default_target(free, need)
        free.pop(target, None)
    if features is None:
        features = _default_features(free, need, table.has_header)
    if not need.least <= len(features) <= need.most:
        key = "tables.too_few_features" if len(features) < need.least else "tables.too_many_features"
        raise Refusal(key, least=need.least, most=need.most, count=len(features))
    return tuple(features), target


def _default_target(free: dict[int, Column], need: Need) -> int:
    numbers = [place for place, column in free.items() if column.kind == "number"]
    if not need.labels:
        if not numbers:
            raise Refusal("tables.no_numbers")
        return numbers[-1]
    classes = [place for place, column in free.items() if _holds_classes(column)]
    if need.canvas in ("regression", "clustering"):
        return max(
            (place for place in classes if _is_spare_class(free[place], len(set(numbers) - {place}), need)),
            default=NO_CLASS,
        )
    if not classes:
        raise Refusal("tables.no_labels", limit=MAX_LEVELS)
    return classes[-1]


def _is_spare_class(column: Column, other_numbers: int, need: Need) -> bool:
    """A class that nobody asked for must be plainly one, and cost no row and no feature."""
    plain = column.kind == "label" or len(column.levels) == 2
    return plain and other_numbers >= need.least and not np.isnan(column.values).any()


def _holds_classes(column: Column) -> bool:
    """Words, two values, or a few whole numbers that recur. Measurements do not, however few they are."""
    if column.kind == "id" or len(column.levels) < 2:
        return False
    if column.kind == "label" or len(column.levels) == 2:
        return True
    whole = all(level.lstrip("-").isdigit() for level in column.levels)
    return whole and len(column.levels) <= min(10, len(column.values) / 2)


def _default_features(free: dict[int, Column], need: Need, has_header: bool) -> tuple[int, ...]:
    numbers = [place for place, column in free.items() if column.kind == "number"]
    varying = [place for place in numbers if len(free[place].levels) != 1]
    if need.canvas == "regression" and len(varying) > need.most:
        varying[need.most - 1] = varying[-1]
    varying = varying[: need.most]
    # Where those are too few: dates, then a count that no header calls an index, then constants.
    spare = [place for place, column in free.items() if column.kind == "date"]
    spare += [place for place, column in free.items() if column.kind == "id" and not has_header]
    spare += [place for place in numbers if place not in varying]
    return tuple(sorted(varying + spare[: max(0, need.least - len(varying))]))


def _usable_rows(used: list[Column]) -> tuple[Mask, list[Markup]]:
    """The rows that every column in use can fill. Each other row is blamed on one column only."""
    keep = np.ones(len(used[0].values), dtype=bool)
    notes = []
    for column in used:
        lost = keep & np.isnan(column.values)
        if np.isnan(column.values).all():
            raise Refusal("tables.not_usable", column=column.name, value=column.cells.iloc[0][:40])
        if blanks := int((lost & column.blank).sum()):
            notes.append(say("tables.blank_rows", count=blanks, column=column.name))
        if (unread := lost & ~column.blank).any():
            value = column.cells.iloc[int(unread.argmax())][:40]
            notes.append(say("tables.unreadable_rows", count=int(unread.sum()), column=column.name, value=value))
        keep &= ~lost
    return keep, notes


def _quantity(column: Column, notes: list[Markup]) -> Floats:
    if column.kind != "label":
        return column.values
    if len(column.levels) != 2:
        raise Refusal("tables.not_usable", column=column.name, value=column.levels[0][:40])
    return _classes(column, None, notes)[0]


def _classes(column: Column, positive: str | None, notes: list[Markup]) -> tuple[Floats, tuple[str, str]]:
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
