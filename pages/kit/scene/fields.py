"""A control declares its default, range and scale once; widget, link and check all read that."""

import dataclasses
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from core.checks import Array
from pages.kit.formulas import num
from pages.kit.words import Refusal

LARGEST = 1e100

Marks = tuple[tuple[float, ...], ...]

_SYMBOLS = {"alpha": "α", "raw_alpha": "α", "sigma": "σ", "lam": "λ"}
_COARSE_DECADE = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_FINE_DECADE = (1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9)


@lru_cache(maxsize=256)
def log_stops(low: float, high: float) -> tuple[float, ...]:
    """Round values from low to high, about evenly spaced on a logarithmic scale."""
    decade = _FINE_DECADE if high / low < 2e4 else _COARSE_DECADE
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    values = (float(f"{digits}e{power}") for power in powers for digits in decade)
    return tuple(value for value in values if low <= value <= high)


@lru_cache(maxsize=256)
def linear_stops(low: float, high: float, step: float) -> tuple[float, ...]:
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return tuple(float(f"{multiple * step:.15g}") for multiple in multiples)


def checked_rows(name: str, raw: Any, width: int, least: int, most: int) -> Array:
    if not isinstance(raw, list | tuple):
        raise Refusal("scene.wrong_kind", name=name)
    if not least <= len(raw) <= most:
        raise Refusal("scene.wrong_count", name=name, least=least, most=f"{most:,}")
    try:
        rows = np.array(raw, dtype=float).reshape(len(raw), width)
    except (TypeError, ValueError, OverflowError) as error:
        raise Refusal("scene.wrong_kind", name=name) from error
    if not (np.abs(rows) <= LARGEST).all():
        raise Refusal("scene.too_large", name=name)
    return rows


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    step: float | None  # None is a logarithmic scale
    whole: bool
    zero: bool

    def parse(self, name: str, raw: Any) -> float:
        if isinstance(raw, bool) or not isinstance(raw, int | float):
            raise Refusal("scene.wrong_kind", name=name)
        low = 0 if self.zero else self.low
        if not low <= raw <= self.high:
            raise Refusal("scene.out_of_range", name=_SYMBOLS.get(name, name), low=num(low), high=num(self.high))
        if self.whole and raw != int(raw):
            raise Refusal("scene.not_whole", name=name)
        return int(raw) if self.whole else float(raw)

    def stops(self, within: tuple[float, float] | None = None) -> tuple[float, ...]:
        low, high = (min(max(end, self.low), self.high) for end in within or (self.low, self.high))
        stops = log_stops(low, high) if self.step is None else linear_stops(low, high, self.step)
        if self.whole and self.step is None:
            stops = tuple(stop for stop in stops if stop == int(stop))
        return (0.0, *stops) if self.zero else stops or (low,)


@dataclass(frozen=True)
class Options:
    options: tuple[Any, ...]
    many: bool = False

    def parse(self, name: str, raw: Any) -> Any:
        given = raw if self.many else [raw]
        if not isinstance(given, list | tuple) or any(value not in self.options for value in given):
            raise Refusal("scene.unknown_option", name=name, options=", ".join(map(str, self.options)))
        chosen = tuple(option for option in self.options if option in given)
        return chosen if self.many else chosen[0]


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    least: int
    most: int
    among_data: bool

    def parse(self, name: str, raw: Any) -> Marks:
        return tuple(map(tuple, checked_rows(name, raw, len(self.columns), self.least, self.most).tolist()))


Spec = Number | Options | Rows


def _declare(default: Any, spec: Spec) -> Any:
    return dataclasses.field(default=default, metadata={"spec": spec})


def number(
    default: float,
    low: float = -LARGEST,
    high: float = LARGEST,
    *,
    step: float | None = None,
    zero: bool = False,
) -> Any:
    """Logarithmic unless `step` is given, whole if `default` is an int. `zero` puts 0 before a log scale."""
    return _declare(default, Number(low, high, step, isinstance(default, int), zero))


def choice(default: str, *others: str) -> Any:
    return _declare(default, Options((default, *others)))


def several(default: tuple[str, ...], options: tuple[str, ...]) -> Any:
    return _declare(default, Options(options, many=True))


def switch(default: bool = False) -> Any:
    return _declare(default, Options((False, True)))


def marks(default: Marks, columns: tuple[str, ...], *, least: int = 0, most: int = 1, among_data: bool = False) -> Any:
    """Rows of numbers, such as landmarks. With `among_data`, the first two columns lie in the data's plot."""
    return _declare(default, Rows(columns, least, most, among_data))
