"""Numbers as people write them: either decimal mark, thousands marks, signs and units."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from .limits import MAX_VALUE
from .model import Floats
from .sheet import Row, batches

_BLANK_WORDS = ("", "na", "n/a", "n.a.", "#n/a", "<na>", "NaN", "null", "?", ".", "..", ":", "--", "—", "–")
BLANKS = frozenset(case(word) for word in _BLANK_WORDS for case in (str, str.lower, str.upper, str.title))

FORMULA = re.compile(r"=[^=\s]")

_EXPONENT = r"(?:[eE][-+]?[0-9]+)?"
_WITH_DOT = r"[-+]?(?:(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{2,3})*,[0-9]{3})(?:\.[0-9]*)?|\.[0-9]+)" + _EXPONENT
_WITH_COMMA = r"[-+]?(?:(?:[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+)(?:,[0-9]+)?|,[0-9]+)" + _EXPONENT
_SPELLINGS = (
    (r"[−–]", "-"),
    (r"^([-+(]?)(?:R\$|US\$|[$€£¥₹]) ?", r"\1"),
    (r"^\(([0-9][0-9., ]*)\)$", r"-\1"),
    (r"^([0-9][0-9., ]*)-$", r"-\1"),
    (r"[ '’]([0-9]{3})\b", r"\1"),
)
_UNIT = re.compile(r"[-+]?[0-9.,]*[0-9] ?([^-+0-9.,/: ][^0-9]{0,11}[23]?)")


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column read under each decimal mark. The readings differ only at cells such as 1,234 and 1.234."""

    readings: dict[str, Floats]
    marks: frozenset[str]  # the decimal marks that some cell proves
    unit: str = ""

    def count(self) -> int:
        return int(np.isfinite(self.readings["."]).sum())

    def unclear_row(self) -> int | None:
        """A row that the marks read differently: one like 1.234 if there is any, else one like 1,234."""
        dot, comma = np.abs(self.readings["."]), np.abs(self.readings[","])
        return next((int(rows.argmax()) for rows in (dot < comma, dot > comma) if rows.any()), None)


def read_numbers(cells: Row) -> Numbers:
    """The cells are not blank. They are worked on as one text, a line each, which is many times faster."""
    text = "\n".join(cells)
    return _plain(cells, text) or _spelled(
        text if text.count("\n") < len(cells) else "\n".join(c.replace("\n", " ") for c in cells)
    )


def exactly(values: Floats, marks: str = "") -> Numbers:
    values = np.where(np.abs(values) < MAX_VALUE, values, np.nan)
    return Numbers({".": values, ",": values}, frozenset(marks))


def is_one_number(text: str) -> bool:
    return bool(re.fullmatch(f"{_WITH_DOT}|{_WITH_COMMA}", text))


def _plain(cells: Row, text: str) -> Numbers | None:
    """The fast way, for a column as programs write it."""
    for mark, other, other_way in (".", ",", _WITH_COMMA), (",", ".", _WITH_DOT):
        is_proved = any(mark in cell and not re.fullmatch(other_way, cell) for cell in cells[:50])
        if other not in text and "_" not in text and (is_proved or mark not in text):
            with suppress(ValueError):
                plain = cells if mark == "." else [cell.replace(",", ".") for cell in cells]
                return exactly(_parsed(plain), mark * is_proved)
    return None


def _parsed(cells: Row) -> Floats:
    return np.concatenate([np.fromiter(map(float, cells[part]), float) for part in batches(len(cells))])


def _spelled(text: str) -> Numbers:
    if not text.isascii():
        # Full-width digits and no-break spaces become plain, but 10³ must not become 103.
        text = unicodedata.normalize("NFKC", re.sub("(?<=[0-9])[⁰¹²³⁴-⁹₀-₉]", "^0", text))
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    cells, unit = _without_unit(text.split("\n"))
    dot = _floats(cells, _WITH_DOT, {",": None})
    comma = _floats(cells, _WITH_COMMA, {".": None, ",": "."})
    only = {".": np.isnan(comma) & ~np.isnan(dot), ",": np.isnan(dot) & ~np.isnan(comma)}
    readings = {".": np.where(only[","], comma, dot), ",": np.where(only["."], dot, comma)}
    return Numbers(readings, frozenset(mark for mark in only if only[mark].any()), unit)


def _floats(cells: Row, pattern: str, marks: dict[str, str | None]) -> Floats:
    is_number = re.compile(pattern).fullmatch
    text = "\n".join(cell if is_number(cell) else "nan" for cell in cells).translate(str.maketrans(marks))
    return exactly(_parsed(text.split("\n"))).readings["."]


def _without_unit(cells: Row) -> tuple[Row, str]:
    """Drop a unit that most cells share. The rest become unreadable: 900 beside 1.2k has another scale."""
    units = [match[1] for cell in cells[:50] if (match := _UNIT.fullmatch(cell))]
    unit = max(units, key=units.count, default="")
    if 2 * units.count(unit) <= len(cells[:50]):
        return cells, ""
    return [cell.removesuffix(unit).strip() if cell.endswith(unit) else "" for cell in cells], unit
