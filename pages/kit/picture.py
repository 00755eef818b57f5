"""A picture: everything a lesson shows for one scene, as plain data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike

from core.checks import Array
from pages.kit.figures import Layer, Plot, Solid

Item = dict[str, Any]  # a control or a piece of text, from pages.kit.panels
Cell = Plot | Solid | Sequence[Item]


@dataclass(frozen=True)
class Tool:
    """Places `row` in "data" or in a marks field, with the plotted columns taken from the pointer."""

    name: str
    path: str
    row: Sequence[float]
    style: Layer


@dataclass(frozen=True)
class Picture:
    layout: str  # rows of cell names, such as "data contours / fit fit"
    cells: Mapping[str, Cell]  # in the order a phone stacks them
    facts: Mapping[str, Any] = field(default_factory=dict)  # for readouts, guided steps and challenges
    tools: Sequence[Tool] = ()
    widths: Sequence[float] = ()  # of the columns; equal if not given
    heights: Sequence[float] = (3, 2)  # of the rows
    predict: Callable[[Array], ArrayLike] | None = None  # X to predictions, for the exported table
    progress: float | None = None  # of unfinished work: the stage asks again until this is None
