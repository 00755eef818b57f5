"""A picture: everything a lesson shows for one scene, as plain data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from numpy.typing import ArrayLike

from .. import Array
from .plots import Plot, Solid
from .protocol import Item as Item
from .protocol import Named, Style
from .scene import Dataset
from .words import Text

Facts = Mapping[str, Any]
Cell = Plot | Solid | Sequence[Item]


P = TypeVar("P", bound=Named)


def named(name: str, *parts: P) -> list[P]:
    """Layers or items that a guided step can show by this name, and a formula's term can light up."""
    return [cast(P, {**part, "part": name}) for part in parts]


@dataclass(frozen=True)
class Tool:
    """Places `row` in "data" or in a marks field, with the plotted columns taken from the pointer."""

    name: str
    path: str
    row: Sequence[float]
    style: Style


@dataclass(frozen=True)
class Columns:
    """The data's columns that a model reads, each with its name."""

    features: Mapping[int, Text]
    target: Mapping[int, Text]  # one, or none

    @property
    def names(self) -> dict[int, Text]:
        return {**self.features, **self.target}


@dataclass(frozen=True)
class Picture:
    layout: str  # rows of cell names, such as "data contours / fit fit"
    cells: Mapping[str, Cell]  # in the order a phone stacks them
    facts: Facts = field(default_factory=dict)  # for readouts, guided steps and challenges
    tools: Sequence[Tool] = ()
    widths: Sequence[float] = ()  # of the columns; equal if not given
    heights: Sequence[float] = (3, 2)  # of the rows
    predict: Callable[[Array], ArrayLike] | None = None  # X to predictions, for the exported table
    progress: float | None = None  # of unfinished work: the stage asks again until this is None
    columns: Columns | None = None  # for exports, where the model does not read all of the data
    # For the table of coordinates: each marks field's column that the model sets, or None if it reads no row.
    computed: Mapping[str, tuple[int, Array] | None] = field(default_factory=dict)

    def columns_of(self, data: Dataset) -> Columns:
        return self.columns or Columns({j: data.label(j) for j in range(data.n)}, {data.n: data.label(data.n)})
