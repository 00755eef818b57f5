"""What passes between the reader's steps: file → Grid → Table → Selection."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
from markupsafe import Markup
from numpy.typing import NDArray

from pages.kit.words import Refusal, say

Cells: TypeAlias = "pd.Series[str]"
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Kind: TypeAlias = Literal["number", "date", "label", "text", "id"]

NO_CLASS = -1


class Phrase:
    """Text that is worded when shown, so that a cached table follows the visitor's language."""

    def __init__(self, key: str, /, **fields: object) -> None:
        self.key = key
        self.fields = fields

    def said(self, **more: object) -> Markup:
        return say(self.key, **self.fields, **more)


def listed(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")


@dataclass(frozen=True)
class Doubt:
    """An ambiguity that becomes a Question only if it touches the data in use."""

    id: str
    phrase: Phrase
    options: dict[str, Phrase]


class Question(Refusal):
    """Read again with `answers={id: value}`, the value being that of one of the (value, label) options."""

    def __init__(self, doubt: Doubt, **fields: object) -> None:
        super().__init__(doubt.phrase.key, **doubt.phrase.fields, **fields)
        self.id = doubt.id
        self.options = [(value, label.said()) for value, label in doubt.options.items()]


@dataclass
class Grid:
    """A file's data rows as text, column by column. A name is "" where the file gives none."""

    names: list[str]
    columns: list[Cells]
    dot_is_decimal: bool  # whether the format itself suggests that 1.234 is not a thousand and more
    held_out: tuple[int, int] = (0, 0)  # how many of the last rows are for validation, then for test
    notes: list[Phrase] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    cells: Cells
    blank: Mask
    values: Floats  # the number, the decimal year or a label's place in `levels`; NaN where there is none
    levels: tuple[str, ...] = ()
    note: Phrase | None = None
    doubt: Doubt | None = None


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    head: tuple[tuple[str, ...], ...]
    rows: int
    has_header: bool
    roles: Floats
    notes: tuple[Phrase, ...]
    doubts: tuple[Doubt, ...]


@dataclass(frozen=True)
class Choice:
    """Places in `Table.columns` and one of the target's levels. None asks for the default."""

    features: tuple[int, ...] | None = None
    target: int | None = None  # or NO_CLASS
    positive: str | None = None


@dataclass(frozen=True, eq=False)
class Selection:
    X: Floats  # (m, n)
    y: Floats  # (m,)
    roles: Floats  # (m,)
    names: tuple[str, ...]  # the features, then the target
    classes: tuple[str, str] | None
    choice: Choice
    levels: tuple[str, ...]
    notes: list[Markup]
