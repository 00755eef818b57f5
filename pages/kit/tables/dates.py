"""Dates as decimal years, in which 2024.5 is the middle of 2024. Without a year: months, days or minutes."""

import re
from calendar import isleap
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from math import nan

import numpy as np

from .model import Floats
from .sheet import Places, Row

_MONTH_NAMES = (
    "jan january januar|feb february februar|mar march mär mrz märz|apr april|may mai|jun june juni|jul july juli|"
    "aug august|sep sept september|oct october okt oktober|nov november|dec december dez dezember"
)
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES.split("|"), 1) for name in names.split()}
_FILLER = re.compile(
    r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b|(?<=\d)(?:st|nd|rd|th|m(?=\d))|[年月日]"
)
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(?:([ap])\.?m\.?)? ?(?:z|utc|([-+]\d\d):?(\d\d)?)?")
_DAY_AND_CLOCK = re.compile(r"(.*?)(?:(?:^|[t ]|, )(\d{1,3}:\d\d.*))?", re.DOTALL)
# What the parts of a date may be, by their forms: Y is four digits, n one or two, M a month's name and Q a quarter.
_ORDERS = {
    "Ynn": ("ymd",), "YMn": ("ymd",), "nMY": ("dmy",), "nMn": ("dmy",), "MnY": ("mdy",), "Mnn": ("mdy",),
    "nnY": ("dmy", "mdy"), "nnn": ("dmy", "mdy", "ymd"), "Mn": ("my", "md"), "nM": ("ym", "dm"),
    "Yn": ("ym",), "YM": ("ym",), "nY": ("my",), "MY": ("my",), "YQ": ("yq",), "QY": ("qy",),
    "nn": ("dm", "md", "my"), "Qn": ("qy",), "M": ("m",), "Q": ("q",), "Y": ("y",),
}  # fmt: skip
_PERIODS = _ORDERS.keys() - {"Y", "Q", "nn"}  # not every four digits are a year, and Q1 may be a question
_UNITS = {"m": ("months", 12), "q": ("quarters", 4), "md": ("days", 365), "dm": ("days", 365)}
_LATEST_SHORT_YEAR = 40


@dataclass(frozen=True, eq=False)
class Moments:
    values: Floats
    unit: str = "years"


def is_period(cell: str) -> bool:
    """A year, a month or a date, such as may head a column."""
    return bool(re.fullmatch(r"(?:18|19|20)\d\d(?:年| \[\w+\])?", cell)) or _parts(cell.lower())[0] in _PERIODS


def read_dates(cells: Row, is_named: bool) -> dict[str, Moments]:
    """The column under each order of its parts that no other order improves on.

    7/10 may be a mark or a fraction, so it is a date only in a column that is named as one.
    """
    split = [_DAY_AND_CLOCK.fullmatch(cell.lower()) for cell in cells]
    days = [match[1] if match else "" for match in split]
    minutes = np.array(list(map(cache(_minutes), (match[2] if match else None for match in split))))
    if 2 * days.count("") > len(days):
        minutes[list(map(bool, days))] = nan
        return {"clock": Moments(_unwrapped(minutes, 720 if np.nan_to_num(minutes).max() < 780 else 1440), "minutes")}
    places = {day: place for place, day in enumerate(dict.fromkeys(days))}
    parts, rows = list(map(_parts, places)), np.array([places[day] for day in days])
    parts = [("?" if form == "nn" and not is_named else form, numbers) for form, numbers in parts]
    if len(parts) > 1 and all(form == "Yn" and (numbers[0] + 1) % 100 == numbers[1] for form, numbers in parts):
        parts = [("Y", numbers) for _, numbers in parts]  # seasons, as in 2019-20
    orders = max((_ORDERS.get(form, ()) for form, _ in parts), key=len)
    # Nov-21, Dec-21, Jan-22 are months; Nov-21, Nov-22 may be days.
    if len(orders) == 2 and orders[1] in ("md", "dm"):
        month = orders[0].index("m")
        pairs = [numbers for form, numbers in parts if len(form) == 2]
        if len({pair[month] for pair in pairs}) > len({pair[1 - month] for pair in pairs}):
            orders = orders[:1]
    readings: dict[str, Moments] = {}
    for order in orders:
        values = _values(parts, order, rows, minutes)
        unit, period = _UNITS.get(order, ("years", 0))
        if not any(np.array_equal(values, other.values, equal_nan=True) for other in readings.values()):
            readings[order] = Moments(_unwrapped(values, period) if period else values, unit)
    counts = {order: np.isfinite(moments.values).sum() for order, moments in readings.items()}
    return {order: moments for order, moments in readings.items() if counts[order] == max(counts.values())}


def _parts(day: str) -> tuple[str, list[int]]:
    """The form of each part, as in `_ORDERS`, and its number."""
    day = re.sub(r"第?([1-4一二三四])季度?", lambda m: f"q{'1234一二三四'.index(m[1]) % 4 + 1}", day[:40])
    day = re.sub(r"\b([1-4])q", r"q\1 ", day)
    form, numbers = "", []
    for word in re.findall(r"q[1-4](?!\d)|[0-9]+|[^\W\d_]+|[^-./,' ’]", _FILLER.sub(" ", day)):
        is_number = word.isascii() and word.isdigit()
        kind = {1: "n", 2: "n", 4: "Y"}.get(len(word), "?") if is_number else "M" if word in _MONTHS else "?"
        kind = "Q" if re.fullmatch(r"q[1-4]", word) else kind
        form += kind
        numbers.append(0 if kind == "?" else _MONTHS.get(word) or int(word.removeprefix("q")))
    return "?" if re.fullmatch(r"\d\.\d\d?\.\d", day) else form, numbers  # 1.6.1 is a version


def _values(parts: list[tuple[str, list[int]]], order: str, rows: Places, minutes: Floats) -> Floats:
    """A date that has only one order keeps it, whatever the order of the rest."""
    orders = [
        order if order in (ways := _ORDERS.get(form, ())) else ways[0] if len(ways) == 1 else "" for form, _ in parts
    ]
    dates = [dict(zip(own, numbers, strict=False)) for own, (_, numbers) in zip(orders, parts, strict=True)]
    # Two digits mean 1941 to 2040, unless that would cut a run of years in two.
    short, latest = {fields["y"] for fields in dates if fields.get("y", 100) < 100}, _LATEST_SHORT_YEAR
    while latest >= 0 and all(short.intersection(range(start, start + 5)) for start in (latest - 4, latest + 1)):
        latest -= 1
    starts, day_lengths = np.array(list(map(partial(_start, latest=latest, has_year="y" in order), dates))).T
    return starts[rows] + day_lengths[rows] * minutes / 1440


def _start(fields: dict[str, int], latest: int, has_year: bool) -> tuple[float, float]:
    """When this day, month or quarter starts, and a day's length, both in the column's unit."""
    year, month = fields.get("y", 2001), fields.get("m", 3 * fields.get("q", 1) - 2)
    if year < 100:
        year += 2000 if year <= latest else 1900
    try:
        day = date(year, month, fields.get("d", 1)).toordinal() - date(year, 1, 1).toordinal()
    except ValueError:
        return nan, nan
    if not fields or has_year != ("y" in fields):
        return nan, nan
    if "d" not in fields:
        return (year + (month - 1) / 12 if has_year else fields.get("q", month)), 0
    return (year + day / (365 + isleap(year)), 1 / (365 + isleap(year))) if has_year else (day + 1, 1)


def _minutes(clock: str | None) -> float:
    """Since midnight, in UTC where an offset is given."""
    if not (match := _CLOCK.fullmatch(clock or "0:00")):
        return nan
    hour, minute, second, half, offset_hour, offset_minute = match.groups("")
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    offset = 60 * int(offset_hour or 0) + int(offset_hour[:1] + (offset_minute or "0"))
    return 60 * hours + int(minute) + float(second or 0) / 60 - offset


def _unwrapped(values: Floats, period: int) -> Floats:
    """A run that only ever goes forward a little carries on past 12:59, midnight or New Year."""
    known = ~np.isnan(values)
    steps = np.diff(values[known], prepend=values[known][:1])
    if (steps % period <= period / 4).all():
        values[known] += period * np.cumsum(steps < 0)
    return values
