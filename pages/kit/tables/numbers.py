"""Numbers as people write them: either decimal mark, thousands marks, signs and units."""

import re
from dataclasses import dataclass

import numpy as np

from pages.kit.tables.limits import MAX_VALUE
from pages.kit.tables.model import Cells, Floats, Phrase

BLANKS = frozenset(["", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "?", ".", "--", "—", "–"])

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
_UNIT = r"^[-+]?[0-9.,]*[0-9] ?([^-+0-9.,/: ][^0-9]{0,11}[23]?)$"


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column read under each decimal mark. The readings differ only at cells such as 1,234 and 1.234."""

    readings: dict[str, Floats]
    marks: frozenset[str]  # the decimal marks that some cell proves
    note: Phrase | None = None

    def count(self) -> int:
        return int(np.isfinite(self.readings["."]).sum())

    def unclear_row(self) -> int | None:
        """A row that the marks read differently: one like 1.234 if there is any, else one like 1,234."""
        dot, comma = np.abs(self.readings["."]), np.abs(self.readings[","])
        return next((int(rows.argmax()) for rows in (dot < comma, dot > comma) if rows.any()), None)


def read_numbers(cells: Cells) -> Numbers:
    if plain := _plain(cells):
        return plain
    if cells.str.contains("[0-9０-９]").any():
        return _spelled(cells)
    return Numbers(dict.fromkeys(".,", np.full(len(cells), np.nan)), frozenset())


def is_one_number(text: str) -> bool:
    return bool(re.fullmatch(f"{_WITH_DOT}|{_WITH_COMMA}", text))


def _floats(cells: Cells) -> Floats:
    """Arrow's parser gives the nearest double, as Python's does."""
    values = cells.astype("float64[pyarrow]").to_numpy(dtype=np.float64, na_value=np.nan)
    return np.where(np.abs(values) < MAX_VALUE, values, np.nan)


def _plain(cells: Cells) -> Numbers | None:
    """The fast way, for a column as programs write it."""
    head = cells.iloc[:50].tolist()
    try:
        for cell in filter(None, head):
            float(cell)
        values = _floats(cells if all(head) else cells.mask(cells == ""))
    except ValueError:
        return None
    if any("." in cell and not re.fullmatch(_WITH_COMMA, cell) for cell in head):
        return Numbers({".": values, ",": values}, frozenset("."))
    if not cells.str.contains(".", regex=False).any():
        return Numbers({".": values, ",": values}, frozenset())
    return None


def _spelled(cells: Cells) -> Numbers:
    if not cells.str.isascii().all():
        # Full-width digits and no-break spaces become plain, but 10³ must not become 103.
        cells = cells.mask(cells.str.contains("[0-9][⁰¹²³⁴-⁹₀-₉]"), "").str.normalize("NFKC")
    if cells.str.contains(r"[^-0-9.,]|-$").any():
        for pattern, replacement in _SPELLINGS:
            cells = cells.str.replace(pattern, replacement, regex=True)
    cells, note = _without_unit(cells)
    dot = _floats(cells.where(cells.str.fullmatch(_WITH_DOT)).str.replace(",", ""))
    comma = _floats(cells.where(cells.str.fullmatch(_WITH_COMMA)).str.replace(".", "").str.replace(",", "."))
    only = {".": np.isnan(comma) & ~np.isnan(dot), ",": np.isnan(dot) & ~np.isnan(comma)}
    readings = {".": np.where(only[","], comma, dot), ",": np.where(only["."], dot, comma)}
    return Numbers(readings, frozenset(mark for mark in only if only[mark].any()), note)


def _without_unit(cells: Cells) -> tuple[Cells, Phrase | None]:
    """Drop a unit that most cells share. The rest become unreadable: 900 beside 1.2k has another scale."""
    head = cells.iloc[:50].tolist()
    units = [match[1] for cell in head if (match := re.match(_UNIT, cell))]
    unit = max(units, key=units.count, default="")
    if 2 * units.count(unit) <= sum(map(bool, head)):
        return cells, None
    bare = cells.where(cells.str.endswith(unit), "").str.removesuffix(unit).str.strip()
    return bare, Phrase("tables.unit_dropped", unit=unit)
