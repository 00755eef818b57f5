"""A file's cells as they lie in it, less its empty rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, islice
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .limits import MARGIN_ROWS, MAX_CELLS, check_sheet

Row: TypeAlias = list[str]
Places: TypeAlias = NDArray[np.intp]

TEXT = np.dtypes.StringDType()
_CELLS_AT_ONCE = 2_000  # Python's own strings take four times the room


@dataclass(frozen=True, eq=False)
class Sheet:
    cells: NDArray[Any]  # text, or the numbers of a format that holds nothing else
    lines: Places  # each row's number in the file, from 1
    names: Row | None = None  # where the format names the columns itself
    roles: NDArray[np.float64] | None = None
    lengths: Places | None = None  # how many cells each line of a text file has
    is_spaced: bool = False  # spaces separate the cells, so an empty one leaves no trace
    dot_is_decimal: bool = True  # whether the format itself suggests that 1.234 is not a thousand and more

    @classmethod
    def of(cls, rows: Iterator[Row], height: int, width: int) -> Self:
        """From at most `height` rows. The last column takes whatever lies beyond it."""
        check_sheet(1, width - 1)
        height = min(height, MAX_CELLS // max(width - 1, 1) + MARGIN_ROWS)
        cells, (lines, lengths) = np.zeros((height, width), TEXT), np.zeros((2, height), np.intp)
        count, line = 0, 1
        while batch := list(islice(rows, _CELLS_AT_ONCE // width + 1)):
            sizes = np.fromiter(map(len, batch), np.intp)
            if sizes.min() < sizes.max() or sizes[0] > width:
                batch = [_fitted(row, width) if row else row for row in batch]
            places = np.flatnonzero(sizes)
            shape = len(places), max(map(len, batch))
            part = np.fromiter(map(str.strip, chain.from_iterable(batch)), object).reshape(shape)
            filled = np.logical_or.reduce(part != "", axis=1)
            start, count = count, count + int(filled.sum())
            check_sheet(count, width - 1)
            cells[start:count, : part.shape[1]] = part if filled.all() else part[filled]
            lines[start:count], lengths[start:count] = line + places[filled], sizes[places[filled]]
            line += len(batch)
        return cls(cells[:count], lines[:count], lengths=lengths[:count])

    @property
    def is_text(self) -> bool:
        return self.cells.dtype.kind != "f"

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        return self.cells != "" if self.is_text else ~np.isnan(self.cells)

    def has_cells(self, rows: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Which columns have something in these rows."""
        return rows @ self.filled

    def text(self, where: Any) -> Any:
        """The cells at this index, as lists of text."""
        part = self.cells[where]
        if not self.is_text:
            part = np.array(list(map(shown, part.ravel().tolist())), TEXT).reshape(part.shape)
        return part.tolist()

    def column(self, place: int, rows: NDArray[np.bool_]) -> Row:
        cells: Row = []
        for part in batches(len(rows)):
            cells += compress(self.text((part, place)), rows[part].tobytes())
        return cells

    def cell(self, row: int, column: int) -> str:
        return self.text(([row], column))[0]

    def swapped(self) -> Self:
        places = np.flatnonzero(self.filled.any(axis=0))
        return type(self)(self.cells.T[places], places + 1, dot_is_decimal=self.dot_is_decimal)


def batches(count: int) -> list[slice]:
    """One long call would keep other visitors' threads waiting."""
    return [slice(start, start + _CELLS_AT_ONCE) for start in range(0, count, _CELLS_AT_ONCE)]


def shown(value: float) -> str:
    """The shortest text that reads back exactly."""
    return "" if value != value else repr(float(value) + 0.0).removesuffix(".0")


def _fitted(row: Row, width: int) -> Row:
    if len(row) <= width:
        return row + [""] * (width - len(row))
    return [*row[: width - 1], " ".join(row[width - 1 :])]
