"""A control declares its default, range, scale and label once; widget, link and check all read that."""

import dataclasses
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ... import Array
from .. import words
from ..words import Refusal, Text

LARGEST = 1e100

Marks = tuple[tuple[float, ...], ...]

# Limits beyond these guard floating point, and would mean nothing to a person.
_SMALLEST_TOLD, _LARGEST_TOLD = 1e-9, 1e10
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


def even_stops(low: float, high: float) -> tuple[float, ...]:
    """Between 120 and 300 round values."""
    power = 10.0 ** math.floor(math.log10((high - low) / 120))
    return linear_stops(low, high, max(digit * power for digit in (0.5, 1, 2, 5) if digit * power * 120 <= high - low))


def converted(value: float, gain: float) -> float:
    """A setting in other units. Converted back, it is the round number that it was."""
    exact = float(value * gain)
    short = float(f"{exact:.10g}")
    return short if math.isclose(short, exact, rel_tol=1e-14) else exact


def checked_rows(name: Text | str, raw: Any, width: int, least: int, most: int) -> Array:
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
    label: str = ""

    def parse(self, name: str, raw: Any) -> float:
        label = label_of(self, name)
        if isinstance(raw, bool) or not isinstance(raw, int | float):
            raise Refusal("scene.wrong_kind", name=label)
        if not (0 if self.zero else self.low) <= raw <= self.high:
            raise self._out_of_range(label, raw)
        if self.whole and raw != int(raw):
            raise Refusal("scene.not_whole", name=label)
        return int(raw) if self.whole else float(raw)

    def _out_of_range(self, name: Text, raw: float) -> Refusal:
        low, high = 0 if self.zero else self.low, self.high
        told_low, told_high = low == 0 or _SMALLEST_TOLD <= abs(low) <= _LARGEST_TOLD, high <= _LARGEST_TOLD
        if told_low and told_high:
            cause = "out_of_range"
        elif raw > high:
            cause = "at_most" if told_high else "huge"
        else:
            cause = "at_least" if told_low else "huge" if low < 0 else "above_zero" if raw <= 0 else "tiny"
        return Refusal(f"scene.{cause}", name=name, low=_in_full(low), high=_in_full(high))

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
    label: str = ""
    listed: bool = True  # in the table of coordinates

    def parse(self, name: str, raw: Any) -> Marks:
        rows = checked_rows(label_of(self, name), raw, len(self.columns), self.least, self.most)
        return tuple(map(tuple, rows.tolist()))


Spec = Number | Options | Rows


def label_of(spec: Number | Rows, name: str) -> Text:
    """A label is a key in the words, or a symbol. A field that no control shows goes by its `name` in files."""
    if not spec.label:
        return words.html("{}", name)
    return words.say(spec.label) if "." in spec.label else words.math(spec.label)


def _in_full(limit: float) -> str:
    return f"{limit:,.9f}".rstrip("0").rstrip(".")


def _declare(default: Any, spec: Spec) -> Any:
    return dataclasses.field(default=default, metadata={"spec": spec})


def number(
    default: float,
    low: float = -LARGEST,
    high: float = LARGEST,
    *,
    step: float | None = None,
    zero: bool = False,
    label: str = "",
) -> Any:
    """Logarithmic unless `step` is given, whole if `default` is an int. `zero` puts 0 before a log scale."""
    return _declare(default, Number(low, high, step, isinstance(default, int), zero, label))


def choice(default: str, *others: str) -> Any:
    return _declare(default, Options((default, *others)))


def several(default: tuple[str, ...], options: tuple[str, ...]) -> Any:
    return _declare(default, Options(options, many=True))


def switch(default: bool = False) -> Any:
    return _declare(default, Options((False, True)))


def marks(
    default: Marks,
    columns: tuple[str, ...],
    *,
    least: int = 0,
    most: int = 1,
    among_data: bool = False,
    label: str = "",
    listed: bool = True,
) -> Any:
    """Rows of numbers, such as landmarks. With `among_data`, the first two columns lie in the data's plot."""
    return _declare(default, Rows(columns, least, most, among_data, label, listed))


def rounded(value: float, span: float) -> float:
    """Without the digits that a hand cannot mean, on an axis that is `span` long."""
    return round(value, 3 - math.floor(math.log10(span))) + 0.0
