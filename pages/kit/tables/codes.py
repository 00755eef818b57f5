"""Numbers that are no measurements: IDs, codes for a blank, dates, and the columns that our exports add."""

import re
from datetime import datetime, timedelta

import numpy as np

from ..words import namespace
from .model import Floats, Kind
from .sheet import Row, shown

_ID_NAME = re.compile(
    r"(?i:(.*[ _.])?(id|idx)|index|unnamed: 0|row ?names|(zip|post(al)?) ?code|phone|.*(编号|序号|学号)"
    r"|(student|patient|customer|account|order|serial|sample( code)?|roll)[ _.]?(no\.?|nr\.?|number))|.*[a-z]I[dD]"
)
_COUNTER_NAME = re.compile(r"(?i)|#|n[or°º]?\.?|num(ber)?|obs\w*|row.*|case|sample|index|idx|(s|sl|sr)\W*no\.?")
_CODE_NAME = re.compile(r"(?i)(.*[ _.])?(code|ref|key|no\.?|nr\.?)|.*号")
_DATE_NAME = re.compile(r"(?i)(?<![a-z])(date|datum|fecha)(?![a-z])|日期|年月")
_DAY_NAME = re.compile(r"(?i)\b(day|week|month|data|when)\b|时间")
_TIME_NAME = re.compile(r"(?i)time|zeit|时[间刻]")
_BARE_CLOCK = re.compile(r"([01]\d|2[0-3])[0-5]\d")
_DAY_ZERO = datetime(1899, 12, 30)
_ABOUT_MISSING = re.compile(r"(?i)missing|no[ _]?data|fehlend|manquant|缺[失测]")
_NINES = re.compile(r"-99+(\.9+)?|9999+(\.9+)?|999\.9+")
_ORDINARY_CODES = (-1, -9, 99, 999)  # they stand out only among many other values


def is_role(name: str) -> bool:
    return name in (*namespace("code")["role"].values(), "held_out", "留出")


def is_prediction(name: str) -> bool:
    return name in namespace("code")["prediction"].values()


def is_date_name(name: str) -> bool:
    return bool(_DATE_NAME.search(name[:100]) or _DAY_NAME.search(name[:100]))


def with_colons(name: str, cells: Row) -> Row:
    """Under a name such as "time", 0815 is 08:15."""
    is_clock = _TIME_NAME.search(name[:100]) and all(map(_BARE_CLOCK.fullmatch, cells))
    return [f"{cell[:2]}:{cell[2:]}" for cell in cells] if is_clock and min(cells, default="1") < "1" else cells


def identifier_kind(name: str, values: Floats, is_first: bool, among_names: bool, width: int) -> Kind | None:
    """Whether a column only tells the rows apart. `values` are all that it has, and none if it is text."""
    name = name[-40:]
    if not len(values) or (values % 1).any():
        return "id" if not len(values) and _ID_NAME.fullmatch(name) else None
    counts = len(values) > 2 and values[0] in (0, 1) and (np.diff(values) == 1).all()
    if is_first and counts and _COUNTER_NAME.fullmatch(name):
        return "count"
    if is_first and (_ID_NAME.fullmatch(name) or (among_names and not name and width > 1)):  # pandas names no index
        return "id"
    is_long = width > 2 and values.min() >= 100_000 and np.mean(values % 10 == 0) < 0.5
    looks_so = is_long and (_CODE_NAME.fullmatch(name) or (is_first and (not name or np.ptp(values) < values[0] / 100)))
    return "id" if (looks_so or _ID_NAME.fullmatch(name)) and len(np.unique(values)) > 0.9 * len(values) else None


def declared_missing(titles: list[Row]) -> str:
    """From a line such as "Missing: -999"."""
    lines = filter(_ABOUT_MISSING.search, (" ".join(row)[:300] for row in titles))
    return " ".join(code for line in lines for code in re.findall(r"(?<![\w.])(?:-[1-9]\d*|99+)(?:\.\d+)?", line))


def likely_missing(values: Floats) -> str:
    """A value that is often a code, far from all the others."""
    known = values[~np.isnan(values)]
    for end in (known.min(), known.max()) if len(known) > 2 else ():
        is_nines, rest = _NINES.fullmatch(shown(end)), known[known != end]
        if (is_nines and len(rest) > 1) or (end in _ORDINARY_CODES and len(np.unique(rest)) > 5):
            is_far = np.abs(rest - end).min() > max((1 if end < 0 else 8) * np.ptp(rest), abs(end) / 2)
            if is_far or (is_nines and end < 0 <= rest.min()):
                return shown(end)
    return ""


def spelled_as_dates(name: str, values: Floats) -> tuple[Row, bool] | None:
    """20240720, 20072024, 202407, 2024.07, 20.07 or a spreadsheet's count of days as text, and whether it is sure."""
    low, high, steps = values.min(initial=np.inf), values.max(initial=0), np.diff(values)
    is_named = is_date_name(name)
    is_recent = len(values) > 2 and 25_000 < low <= high < 55_000 and np.mean(values % 5 == 0) < 0.9
    is_serial = (is_named and is_recent) or (10_000 <= low <= high <= 73_000 and bool(_DATE_NAME.search(name[:100])))
    if is_serial or (is_recent and not (values % 1).any() and ((steps >= 0).all() or (steps <= 0).all())):
        return [str(_DAY_ZERO + timedelta(seconds=round(days * 86_400))) for days in values.tolist()], is_serial
    if is_named and 1 <= low <= high < 32 and np.isin((values * 100).round(6) % 100, range(1, 13)).all():
        return [f"{value:.2f}" for value in values], True
    if not (1800 < low <= high < 1e8 and (is_named or len(np.unique(values[:100])) > 2)):
        return None
    for scale, digits, year_first in (1, 8, True), (1, 6, True), (100, 6, True), (1, 8, False):
        whole = (values * scale).round()
        years = whole // 10 ** (digits - 4) if year_first else whole % 10_000
        pairs = whole // (1 if year_first else 10_000) % 10 ** (digits - 4)
        parts = np.array([pairs // 100, pairs % 100] if digits == 8 else [pairs])
        in_range = (years > 1800) & (years < 2100) & (parts.min(axis=0) >= 1) & (parts.min(axis=0) <= 12)
        if (in_range & (parts.max(axis=0) <= 31) & (np.abs(whole - values * scale) < 1e-6)).all():
            fields = np.vstack([years, parts] if year_first else [parts, years]).astype(int).T.tolist()
            return ["-".join(map(str, row)) for row in fields], is_named or (digits == 8 and year_first)
    return None
