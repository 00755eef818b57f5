"""The examples of a scene. Large data is fitted whole, but only a thinned part is drawn and edited."""

import base64
import hashlib
import zlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike

from core.checks import Array
from pages.kit.words import Refusal, namespace, say

from .fields import LARGEST, Options, checked_rows

MOST_ROWS = 200_000
MOST_FEATURES = 50
MOST_DRAWN = 2_000
THIN_ABOVE = 1_000
THINNED_TO = 600
_MOST_REMEMBERED = 16
_ORIGINS = Options(("example", "upload", "link"))

T = TypeVar("T")


@dataclass(frozen=True)
class Need:
    """The data a lesson takes: whether the target is a class, and how many features."""

    labels: bool
    least: int
    most: int


class MissingBulk(Exception):
    """The undrawn rows are not in this server's memory, so the browser must send them."""


@dataclass(frozen=True, eq=False)
class Bulk:
    """The undrawn rows. They cross the wire once and go by `key` after that."""

    rows: Array  # the first column is the row's place among all rows

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(self.rows.tobytes()).hexdigest()[:20]

    def packed(self) -> str:
        raw = self.rows.astype("<f8").tobytes()
        level = 1 if len(raw) > 8e6 else 0  # compressing is only worth its time near the message limit
        return f"{self.rows.shape[1]}:{base64.b64encode(zlib.compress(raw, level)).decode()}"

    @classmethod
    def unpack(cls, text: Any) -> Self:
        try:
            width, body = str(text).split(":")
            raw = zlib.decompressobj().decompress(base64.b64decode(body), 8 * MOST_ROWS * (MOST_FEATURES + 3))
            rows = np.frombuffer(raw, "<f8").reshape(-1, int(width))[:MOST_ROWS]
        except (TypeError, ValueError, zlib.error) as error:
            raise Refusal("scene.wrong_kind", name="bulk") from error
        if not (np.abs(rows) <= LARGEST).all():
            raise Refusal("scene.too_large", name="bulk")
        return cls(rows)


@dataclass(frozen=True, eq=False)
class Dataset:
    names: tuple[str, ...]  # the features, then the target
    drawn: Array  # each row is the features, the target, then 1 if held out
    classes: tuple[str, ...] | None = None  # the names of class 0 and class 1
    origin: str = "example"  # an "upload" stays out of the address
    bulk: Bulk | None = None
    _remembered: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        names: Sequence[str],
        held: ArrayLike = 0,
        classes: tuple[str, ...] | None = None,
        origin: str = "example",
    ) -> Self:
        rows = np.column_stack([X, y, np.broadcast_to(held, np.shape(y))]).astype(float)
        return cls(tuple(names), rows[:0], classes, origin).with_rows(rows)

    def with_rows(self, rows: Array) -> Self:
        if len(rows) <= THIN_ABOVE:
            return replace(self, drawn=rows, bulk=None)
        shown = np.zeros(len(rows), dtype=bool)
        shown[np.random.default_rng(0).choice(len(rows), THINNED_TO, replace=False)] = True
        shown[rows.argmin(axis=0)] = shown[rows.argmax(axis=0)] = True  # so that the view holds every row
        bulk = Bulk(np.column_stack([np.flatnonzero(~shown), rows[~shown]]))
        return replace(self, drawn=rows[shown], bulk=bulk)

    @cached_property
    def rows(self) -> Array:
        """Every row, in the order it was loaded."""
        if self.bulk is None:
            return self.drawn
        undrawn_before = self.bulk.rows[:, 0] - np.arange(len(self.bulk.rows))
        places = np.searchsorted(undrawn_before, np.arange(len(self.drawn)), side="right")
        return np.insert(self.bulk.rows[:, 1:], places, self.drawn, axis=0)

    @cached_property
    def _split(self) -> tuple[Array, Array]:
        held = self.rows[:, -1] == 1
        return (self.rows[~held], self.rows[held]) if held.any() else (self.rows, self.rows[:0])

    @property
    def X(self) -> Array:
        return self._split[0][:, :-2]

    @property
    def y(self) -> Array:
        return self._split[0][:, -2]

    @property
    def X_held(self) -> Array:
        return self._split[1][:, :-2]

    @property
    def y_held(self) -> Array:
        return self._split[1][:, -2]

    @property
    def drawn_training(self) -> Array:
        """The drawn rows that are not held out."""
        return self.drawn[self.drawn[:, -1] == 0]

    @property
    def m(self) -> int:
        return len(self.y)

    @property
    def n(self) -> int:
        return len(self.names) - 1

    def label(self, column: int) -> Markup:
        """A column's name: translated if it is ours, as typed if it is the user's."""
        name = self.names[column]
        return say(f"columns.{name}") if self.origin == "example" and name in namespace("columns") else escape(name)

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
            "bulk": self.bulk and self.bulk.key,
        }

    @classmethod
    def parse(cls, raw: Any, need: Need, bulks: Mapping[str, Bulk]) -> Self:
        if not isinstance(raw, dict):
            raise Refusal("scene.wrong_kind", name="data")
        names = _texts("names", raw.get("names"), need.least + 1, need.most + 1)
        key = raw.get("bulk")
        if key is not None and str(key) not in bulks:
            raise MissingBulk
        bulk = None if key is None else bulks[str(key)]
        if bulk and bulk.rows.shape[1] != len(names) + 2:
            raise Refusal("scene.wrong_kind", name="bulk")
        data = cls(
            names,
            checked_rows("points", raw.get("rows"), len(names) + 1, 0, MOST_DRAWN),
            _texts("classes", raw.get("classes"), 2, 2) if need.labels else None,
            _ORIGINS.parse("origin", raw.get("origin")),
            bulk,
        )
        flags = data.rows[:, -2 if need.labels else -1 :]
        if not ((flags == 0) | (flags == 1)).all():
            raise Refusal("scene.not_a_flag")
        return data


def _texts(name: str, raw: Any, least: int, most: int) -> tuple[str, ...]:
    if not isinstance(raw, list | tuple) or not all(isinstance(text, str) for text in raw):
        raise Refusal("scene.wrong_kind", name=name)
    if not least <= len(raw) <= most:
        raise Refusal("scene.wrong_count", name=name, least=least, most=most)
    return tuple(raw)
