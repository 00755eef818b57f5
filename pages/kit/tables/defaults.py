"""The columns that a lesson takes until the visitor chooses. Where none is a sensible default, none is taken."""

import re

import numpy as np

from ..scene import DataShape
from .model import NO_CLASS, Choice, Column, Mask, Table

_TARGET_NAME = re.compile(r"(?i)y|target|label|class|outcome|response|标签|类别")
_OUTCOME_NAME = re.compile(r"price|prix|preis|precio|sales|sold|demand|quantity|profit|mpg|[房售]价|价格|销量")


def completed(table: Table, wanted: DataShape, choice: Choice) -> Choice:
    """The choice with a default in each gap that has one."""
    chosen = {*(choice.features or ()), choice.target}
    fullest = max(np.count_nonzero(~column.blank) for column in table.columns)
    free = {
        place: column
        for place, column in enumerate(table.columns)
        if place not in chosen and 2 * np.count_nonzero(~column.blank) >= fullest
    }
    target = _target(free, wanted, table) if choice.target is None else choice.target
    if target is not None:
        free.pop(target, None)
    rows = table.rows if target in (None, NO_CLASS) else ~table.columns[target or 0].blank
    features = (None,) * wanted.least_features if choice.features is None else choice.features
    if table.is_series and not wanted.labels and choice.features is None and 0 in free:
        return Choice((0,), target, choice.positive)
    gaps = features.count(None)
    defaults = _features(free, wanted, rows, gaps, wanted.most_features if choice.features is None else gaps)
    if choice.features is None:
        features = (None,) * max(gaps, len(defaults))
    spare = iter(defaults)
    return Choice(tuple(next(spare, None) if place is None else place for place in features), target, choice.positive)


def _target(free: dict[int, Column], wanted: DataShape, table: Table) -> int | None:
    numbers = [place for place, column in free.items() if column.kind == "number"]
    places = [place for place, column in free.items() if _holds_classes(column)] if wanted.labels else numbers
    if wanted.canvas in ("regression", "clustering"):
        spare = (
            place for place in places if _is_spare_class(free[place], len(set(numbers) - {place}), wanted, table.rows)
        )
        return max(spare, default=NO_CLASS)
    if table.is_series and not wanted.labels:
        return next((place for place in numbers if place), None)
    usable = [place for place, column in free.items() if column.kind in ("number", "label")]

    def rank(place: int) -> tuple[int, ...]:
        """A name tells most. Classes stand first or last, and two are likelier than more."""
        name, levels = free[place].name.lower(), len(free[place].levels)
        is_named = bool(_TARGET_NAME.fullmatch(name)) and not (name == "y" and _is_plane(free))
        if wanted.labels:
            return is_named, place in (usable[0], usable[-1]), levels == 2, place
        is_outcome = len(free) > 2 and place in (numbers[0], numbers[-1]) and bool(_OUTCOME_NAME.search(name))
        return is_named, levels != 1, is_outcome, place

    return max(places, key=rank, default=None)


def _is_plane(free: dict[int, Column]) -> bool:
    """Beside an x and a third column, y is a coordinate."""
    return len(free) > 2 and any(column.name.lower() == "x" for column in free.values())


def _is_spare_class(column: Column, other_numbers: int, wanted: DataShape, rows: Mask) -> bool:
    """A class that nobody asked for must be plainly one, and cost no row and no feature."""
    plain = column.kind == "label" or len(column.levels) == 2
    return plain and other_numbers >= wanted.least_features and not np.isnan(column.values[rows]).any()


def _holds_classes(column: Column) -> bool:
    """Words, two values, or a few whole numbers that recur. Measurements do not, however few they are."""
    if column.kind not in ("number", "label") or len(column.levels) < 2:
        return False
    if column.kind == "label" or len(column.levels) == 2:
        return True
    whole = all(level.lstrip("-").isdigit() for level in column.levels)
    return whole and len(column.levels) <= min(10, np.count_nonzero(~column.blank) / 2)


def _features(free: dict[int, Column], wanted: DataShape, rows: Mask, least: int, most: int) -> list[int]:
    numbers = [place for place, column in free.items() if column.kind == "number"]
    varying = [place for place in numbers if len(free[place].levels) != 1]
    whole = [place for place in varying if not free[place].blank[rows].any()]
    if wanted.canvas and len(whole) >= most:  # any two will do, so take two that cost no row
        varying = whole
    if wanted.canvas == "regression" and len(varying) > most > 0:
        varying.insert(most - 1, varying.pop())
    # Where those are too few: dates, then a count of the rows, then constants.
    spare = [place for kind in ("date", "count") for place, column in free.items() if column.kind == kind]
    spare += [place for place in numbers if len(free[place].levels) == 1]
    taken: list[int] = []
    left = rows
    for place in varying + spare:
        costs_most = taken and 2 * np.count_nonzero(left & ~free[place].blank) < np.count_nonzero(rows)
        if len(taken) < (most if place in varying else least) and not costs_most:
            taken.append(place)
            left = left & ~free[place].blank
    return sorted(taken)
