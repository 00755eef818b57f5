"""What passes between the reader's steps: file → Sheet → Table → Selection."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..words import Refusal, Text, say
from .sheet import Places, Sheet

Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
# For each row of a sheet, why it is left out: a `row_…` key of words/tables.toml, or "" if it is not.
Reasons: TypeAlias = NDArray[np.str_]
Kind: TypeAlias = Literal["number", "date", "label", "text", "count", "id", "ours", "aside", "empty"]

NO_CLASS = -1


def listed(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")


@dataclass(frozen=True)
class Guess:
    """Something that can be read in several ways. An open one becomes a Question if it touches the data in use."""

    id: str
    text: Text
    options: Mapping[str, Text | str]  # each value's label
    value: str  # the visitor's answer, or else the likeliest
    is_open: bool


@dataclass(frozen=True)
class Answers:
    """The visitor's answers and corrections. `scope` keeps those about one sheet from applying to another."""

    given: Mapping[str, str]
    scope: str = ""

    def within(self, part: str) -> Self:
        return type(self)(self.given, f"{self.scope}{part}/")

    def get(self, name: str) -> str | None:
        return self.given.get(self.scope + name)

    def guess(self, name: str, text: Text, options: Mapping[str, Text | str], likely: str, sure: bool = False) -> Guess:
        answer = self.get(name)
        if answer is not None and answer in options:
            return Guess(self.scope + name, text, options, answer, is_open=False)
        return Guess(self.scope + name, text, options, likely, is_open=not sure)


def worded(prefix: str, *values: str) -> dict[str, Text]:
    return {value: say(f"tables.{prefix}_{value}") for value in values}


class Question(Refusal):
    """Read again with `answers={guess.id: value}`, the value being one of `guess.options`."""

    def __init__(self, guess: Guess) -> None:
        super().__init__("tables.as_typed", text=guess.text)
        self.guess = guess


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    # For each row of the sheet: the number, the decimal year or a label's place in `levels`; NaN where there is none.
    values: Floats
    blank: Mask
    levels: tuple[str, ...] = ()
    note: Text | None = None
    guesses: tuple[Guess, ...] = ()
    missing: str = ""  # the values that stand for a blank


@dataclass(frozen=True)
class Choice:
    """Places in `Table.columns` and one of the target's levels. None, for all or for one, asks for the default."""

    features: tuple[int | None, ...] | None = None
    target: int | None = None  # or NO_CLASS
    positive: str | None = None


@dataclass(frozen=True, eq=False)
class Table:
    sheet: Sheet
    header: int | None  # a row of the sheet
    columns: tuple[Column, ...]  # one for each of the sheet's
    reasons: Reasons
    roles: Floats
    is_series: bool  # it lay sideways under a row of years, which is now its first column
    scope: str  # of the answers about its rows and columns
    notes: tuple[Text, ...]
    options: tuple[Guess, ...]  # about the file: which sheet, which way round
    guesses: tuple[Guess, ...]  # about its rows

    @property
    def rows(self) -> Mask:
        return self.reasons == ""


@dataclass(frozen=True, eq=False)
class Selection:
    inputs: list[Floats]  # each feature, for every row of the sheet
    rows: Places  # the m that are used
    y: Floats  # (m,)
    roles: Floats  # (m,)
    names: tuple[str, ...]  # the features, then the target
    classes: tuple[str, str] | None
    choice: Choice
    notes: list[Text]

    @property
    def X(self) -> Floats:
        """(m, n). It is made when asked for, so that a large table's cells can be freed first."""
        X = np.empty((len(self.rows), len(self.inputs)))
        for j, values in enumerate(self.inputs):
            X[:, j] = values[self.rows]
        return X
