"""Dates as decimal years, in which 2024.5 is the middle of 2024."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pages.kit.tables.model import Cells, Floats

_PART = r"(?:[0-9]{1,4}|[A-Za-z]{3,9})"
_DAY = rf"{_PART}(?:[-./年, ]{{1,2}}{_PART}[-./月, ]{{1,2}}[0-9]{{1,4}}日?|[-/年 ]{_PART}月?)"
_CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?: ?[AaPp][Mm])?(?: ?(?:Z|UTC|[-+][0-9:]{2,5}))?"
_DATE = rf"^({_DAY})(?:[T ]({_CLOCK}))?$"
_ORDERS = {"dmy": ("%d-%m-%Y", "%d-%m-%y"), "mdy": ("%m-%d-%Y", "%m-%d-%y"), "ymd": ("%y-%m-%d",)}
_UNMISTAKABLE = ("%Y-%m-%d", "%Y-%m", "%m-%Y", "%Y-%b-%d", "%d-%b-%y", "%d-%b-%Y", "%b-%d-%Y", "%b-%Y")


def read_dates(cells: Cells) -> dict[str, Floats]:
    """The column under each order of day, month and year that no other order improves on."""
    head = cells[cells != ""].iloc[:50].tolist()
    if 2 * sum(bool(re.match(_DATE, cell) and re.search(r"\d", cell)) for cell in head) <= len(head):
        return {}
    cells = cells.where(cells.str.fullmatch(_DATE), "")
    days = cells.str.replace(_DATE, r"\1", regex=True).str.replace(r"[-./年月日, ]+", "-", regex=True)
    clocks = ("1970-01-01 " + cells.str.replace(_DATE, r"\2", regex=True)).str.strip()
    times = pd.to_datetime(clocks, format="mixed", errors="coerce", utc=True).dt.tz_localize(None)
    since_midnight = times.to_numpy("datetime64[us]") - np.datetime64(0, "us")
    days = days.str.rstrip("-").str.replace(r"([A-Za-z]{3})[A-Za-z]+", r"\1", regex=True)
    clear = _years(days, _UNMISTAKABLE, since_midnight)
    rest = days.where(np.isnan(clear), "")
    readings: dict[str, Floats] = {}
    for order, formats in _ORDERS.items():
        years = np.fmax(clear, _years(rest, formats, since_midnight))
        if not any(np.array_equal(years, other, equal_nan=True) for other in readings.values()):
            readings[order] = years
    read = {order: ~np.isnan(years) for order, years in readings.items()}
    return {
        order: readings[order]
        for order, mask in read.items()
        if not any((other >= mask).all() and other.sum() > mask.sum() for other in read.values())
    }


def _years(days: Cells, formats: tuple[str, ...], since_midnight: NDArray[np.timedelta64]) -> Floats:
    moments = np.full(len(days), np.datetime64("NaT", "us"))
    for form in formats:
        unread = np.isnat(moments) & (days != "").to_numpy()
        if unread.any():
            moments[unread] = pd.to_datetime(days[unread], format=form, errors="coerce").to_numpy()
    moments += since_midnight
    year = moments.astype("datetime64[Y]")
    start, end = year.astype(moments.dtype), (year + 1).astype(moments.dtype)
    return 1970 + year.astype(np.int64) + (moments - start) / (end - start)
