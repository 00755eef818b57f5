"""The examples of a scene. Large data is fitted whole, but only a thinned part is drawn and edited."""

import hashlib
import zlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ... import Array, core
from ..formulas import shortened
from ..words import Refusal, Text, html, namespace, say
from . import packing
from .fields import LARGEST, Marks, Options, Rows, checked_rows

MOST_ROWS = 200_000
MOST_FEATURES = 50
LARGEST_UNDRAWN = 8 * MOST_ROWS * (MOST_FEATURES + 3)  # bytes
MOST_DRAWN = 2_000
THIN_ABOVE = 1_000
THINNED_TO = 600
TRAINING, VALIDATION, TEST = ROLES = range(3)
ROLE_NAMES = ("training", "validation", "test")
HELD_OUT = {ROLE_NAMES[role]: role for role in (VALIDATION, TEST)}
_MOST_REMEMBERED = 16
_ORIGINS = Options(("example", "upload", "link"))
_FILE_SPLIT = Rows(ROLE_NAMES, 2, 2, among_data=False)

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class DataShape:
    """The data that a lesson takes."""

    labels: bool  # the target is a class
    least_features: int
    most_features: int
    # For a canvas, whose features are its two axes and whose class may be absent: the task that picks the defaults.
    canvas: str = ""


ONE_FEATURE = DataShape(labels=False, least_features=1, most_features=1)
ANY_FEATURES = DataShape(labels=False, least_features=1, most_features=MOST_FEATURES)
TWO_FEATURES = DataShape(labels=True, least_features=2, most_features=2)


class MissingRows(Exception):
    """The undrawn rows are not in this server's memory, so the browser must send them."""


@dataclass(frozen=True, eq=False)
class UndrawnRows:
    """The undrawn rows. They cross the wire once and go by `key` after that."""

    rows: Array  # the first column is the row's place among all rows

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(self._bytes).hexdigest()[:20]

    @property
    def _bytes(self) -> memoryview:
        return np.ascontiguousarray(self.rows, "<f8").reshape(-1).view(np.uint8).data

    def packed(self) -> str:
        return "".join([f"{self.rows.shape[1]}:", *packing.packed(self._bytes)])

    @classmethod
    def unpack(cls, packed: Any) -> Self:
        """From text, or from its bytes."""
        try:
            text = packed if isinstance(packed, bytes) else str(packed).encode()
            body = text.index(b":") + 1
            raw = packing.unpacked(memoryview(text)[body:], LARGEST_UNDRAWN)
            rows = np.frombuffer(raw, "<f8").reshape(-1, int(text[: body - 1]))[:MOST_ROWS]
        except (TypeError, ValueError, zlib.error) as error:
            raise Refusal("scene.wrong_kind", name="bulk") from error
        if not -LARGEST <= rows.min(initial=0) <= rows.max(initial=0) <= LARGEST:
            raise Refusal("scene.too_large", name="bulk")
        return cls(rows)


@dataclass(frozen=True, eq=False)
class Dataset:
    names: tuple[str, ...]  # the features, then the target
    drawn: Array  # each row is the features, the target, then its role
    classes: tuple[str, ...] | None = None  # the names of class 0 and class 1
    origin: str = "example"  # an "upload" stays out of the address
    undrawn: UndrawnRows | None = None
    # Where a file's own training, validation and test rows end: among the drawn rows, then among the undrawn.
    file_split: Marks = ()
    _remembered: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        names: Sequence[str],
        roles: ArrayLike = TRAINING,
        classes: tuple[str, ...] | None = None,
        origin: str = "example",
    ) -> Self:
        rows = np.column_stack([X, y, np.broadcast_to(roles, np.shape(y))]).astype(float, copy=False)
        return cls(tuple(names), rows[:0], classes, origin).with_rows(rows)

    def with_rows(self, rows: Array) -> Self:
        if len(rows) <= THIN_ABOVE:
            return replace(self, drawn=rows, undrawn=None, file_split=())
        shown = np.zeros(len(rows), dtype=bool)
        shown[np.random.default_rng(0).choice(len(rows), THINNED_TO, replace=False)] = True
        shown[rows.argmin(axis=0)] = shown[rows.argmax(axis=0)] = True  # so that the view holds every row
        places = np.flatnonzero(~shown)
        undrawn = np.empty((len(places), rows.shape[1] + 1))
        for part in core.numerics.tall.row_blocks(len(places)):
            undrawn[part, 0], undrawn[part, 1:] = places[part], rows[places[part]]
        return replace(self, drawn=rows[shown], undrawn=UndrawnRows(undrawn), file_split=())

    def with_roles(self, roles: Array) -> Self:
        """`roles` is in the order of `rows`. The same rows stay drawn."""
        if np.array_equal(roles, self.roles):
            return self
        if self.undrawn is None:
            return replace(self, drawn=np.column_stack([self.drawn[:, :-1], roles]))
        places = self._drawn_places + np.arange(len(self.drawn))
        undrawn = UndrawnRows(np.column_stack([self.undrawn.rows[:, :-1], np.delete(roles, places)]))
        return replace(self, drawn=np.column_stack([self.drawn[:, :-1], roles[places]]), undrawn=undrawn)

    def remembering_split(self) -> Self:
        """For rows that come in the order training, validation, test."""
        if self.m == self.size:
            return self
        ends = (np.searchsorted(part[:, -1], ROLES, side="right").tolist() for part in self._parts)
        return replace(self, file_split=tuple(map(tuple, ends)))

    @cached_property
    def file_roles(self) -> Array:
        """Each row's role in its file. A row added since keeps the role that it has."""
        roles = []
        for part, ends in zip(self._parts, self.file_split, strict=True):
            in_file = np.searchsorted(ends, np.arange(len(part)), side="right")
            roles.append(np.where(in_file <= TEST, in_file, part[:, -1]))
        return np.insert(roles[1], self._drawn_places, roles[0])

    @cached_property
    def is_resplit(self) -> bool:
        return bool(self.file_split) and not np.array_equal(self.file_roles, self.roles)

    @property
    def _parts(self) -> tuple[Array, Array]:
        return self.drawn, self.undrawn.rows[:, 1:] if self.undrawn else self.drawn[:0]

    @cached_property
    def _drawn_places(self) -> NDArray[np.intp]:
        """How many undrawn rows come before each drawn one."""
        drawn_before = self.undrawn.rows[:, 0] - np.arange(len(self.undrawn.rows)) if self.undrawn else np.empty(0)
        return np.searchsorted(drawn_before, np.arange(len(self.drawn)), side="right")

    @cached_property
    def rows(self) -> Array:
        """Every row, in the order it was loaded."""
        return np.insert(self._parts[1], self._drawn_places, self.drawn, axis=0) if self.undrawn else self.drawn

    @property
    def size(self) -> int:
        """How many rows there are. Like `column`, it spares `rows` its copy of large data."""
        return sum(map(len, self._parts))

    def column(self, place: int) -> Array:
        drawn, undrawn = self._parts
        return np.insert(undrawn[:, place], self._drawn_places, drawn[:, place]) if self.undrawn else drawn[:, place]

    @cached_property
    def roles(self) -> Array:
        return self.column(-1)

    @cached_property
    def checksum(self) -> int:
        """Of the rows that can be edited."""
        return zlib.crc32((self.drawn + 0.0).astype("<f8").tobytes())  # a browser writes −0 as 0

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """By role."""
        return tuple(int(np.count_nonzero(self.roles == role)) for role in ROLES)

    @cached_property
    def _by_role(self) -> list[Array]:
        return [self.rows if self.counts[role] == self.size else self._having(role) for role in ROLES]

    def _having(self, role: int) -> Array:
        drawn, undrawn = self._parts
        of_drawn, of_undrawn = drawn[:, -1] == role, undrawn[:, -1] == role
        if not self.undrawn:
            return drawn[of_drawn]
        places = np.append(0, np.cumsum(of_undrawn))[self._drawn_places[of_drawn]]
        return np.insert(undrawn[of_undrawn], places, drawn[of_drawn], axis=0)

    def examples(self, role: int) -> tuple[Array, Array]:
        """X and y of the rows that have this role."""
        return self._by_role[role][:, :-2], self._by_role[role][:, -2]

    @property
    def X(self) -> Array:
        return self.examples(TRAINING)[0]

    @property
    def y(self) -> Array:
        return self.examples(TRAINING)[1]

    @property
    def drawn_training(self) -> Array:
        return self.drawn[self.drawn[:, -1] == TRAINING]

    @property
    def m(self) -> int:
        return self.counts[TRAINING]

    @property
    def n(self) -> int:
        return len(self.names) - 1

    def label(self, column: int, longest: int = 0) -> Text:
        """A column's name: translated if it is ours, as typed, or cut to `longest`, if it is the user's."""
        name = self.names[column]
        if self.origin == "example" and name in namespace("columns"):
            return say(f"columns.{name}")
        return html("{}", shortened(name, longest or len(name)))

    def once(self, compute: Callable[..., T], *args: Hashable) -> T:
        """`compute(self, *args)`, remembered until the data is edited, so sliders cost nothing per row."""
        key = (compute, *args)
        result = self._remembered.pop(key) if key in self._remembered else compute(self, *args)
        self._remembered[key] = result
        if len(self._remembered) > _MOST_REMEMBERED:
            del self._remembered[next(iter(self._remembered))]
        return result

    def dump(self) -> dict[str, Any]:
        return {
            "names": self.names,
            "rows": self.drawn.tolist(),
            "classes": self.classes,
            "origin": self.origin,
            "bulk": self.undrawn and self.undrawn.key,
            **({"file_split": self.file_split} if self.file_split else {}),
        }

    @classmethod
    def parse(cls, raw: Any, wanted: DataShape, undrawn_by_key: Mapping[str, UndrawnRows]) -> Self:
        if not isinstance(raw, dict):
            raise Refusal("scene.wrong_kind", name="data")
        names = _texts("names", raw.get("names"), wanted.least_features + 1, wanted.most_features + 1)
        key = raw.get("bulk")
        if key is not None and str(key) not in undrawn_by_key:
            raise MissingRows
        undrawn = None if key is None else undrawn_by_key[str(key)]
        if undrawn and undrawn.rows.shape[1] != len(names) + 2:
            raise Refusal("scene.wrong_kind", name="bulk")
        data = cls(
            names,
            checked_rows(say("frame.data"), raw.get("rows"), len(names) + 1, 0, MOST_DRAWN),
            _texts("classes", raw.get("classes"), 2, 2) if wanted.labels else None,
            _ORIGINS.parse("origin", raw.get("origin")),
            undrawn,
            _FILE_SPLIT.parse("file_split", raw["file_split"]) if "file_split" in raw else (),
        )
        if sum(data.counts) != data.size:
            raise Refusal("scene.not_a_role")
        if wanted.labels and any(((part[:, -2] != 0) & (part[:, -2] != 1)).any() for part in data._parts):
            raise Refusal("scene.not_a_class")
        return data


def _texts(name: str, raw: Any, least: int, most: int) -> tuple[str, ...]:
    if not isinstance(raw, list | tuple) or not all(isinstance(text, str) for text in raw):
        raise Refusal("scene.wrong_kind", name=name)
    if not least <= len(raw) <= most:
        raise Refusal("scene.wrong_count", name=name, least=least, most=most)
    return tuple(raw)
