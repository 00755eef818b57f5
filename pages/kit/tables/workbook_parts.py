"""What calamine does not tell of a workbook: its active sheet, its unsaved formulas, and its size beforehand.

calamine allocates every cell between a sheet's corners, so one stray value far away could take gigabytes.
"""

import html
import io
import posixpath
import re
import struct
import zipfile
from xml.etree import ElementTree

from ..words import Refusal
from .limits import MAX_CELLS, check_cells, check_sheet, check_unpacked

_FORMULA = re.compile(rb'<c r="([A-Z]{1,3})(\d+)"([^>]*)><f\b[^>]*?(?:/>|>([^<]*)</f>)(?:<v ?/>|<v>([^<]*)</v>)?</c>')
_XLS_WINDOW = re.compile(rb"(?s)\x3d\0\x12\0.{10}(..)")
_XLS_SIZE = re.compile(rb"(?s)\0\x02\x0e\0..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0")


class Parts:
    def __init__(self, name: str, content: bytes) -> None:
        self.active = 0
        self._sheets: list[str] = []  # the parts of an .xlsx; the other formats are read whole, so are checked whole
        self._awaits_calculation = False
        if not content.startswith(b"PK"):
            self._open_xls(content)
            return
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        check_unpacked(sum(part.file_size for part in self._archive.infolist()))
        names = self._archive.namelist()
        if "content.xml" in names and b"spreadsheet" in self._archive.read("mimetype"):
            self._open_ods()
            return
        main = next((path for path, kind in self._relations("").values() if kind.endswith("/officeDocument")), "")
        if not (main.endswith(".xml") and self._open_xlsx(main)):
            raise Refusal("tables.archive", file=name)

    def check_sheet(self, place: int) -> tuple[int, dict[int, dict[int, str]]]:
        """Refuses a sheet that is far too large. Returns its rows, and its unsaved formulas by row and column."""
        xml = self._archive.read(self._sheets[place]) if self._sheets else b""
        length = xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>")
        check_sheet(length, 1)
        end = max(xml.rfind(b"v></"), xml.rfind(b"is></"), 0)
        bottom = max(map(int, re.findall(rb' r="[A-Z]+(\d+)"', xml[max(end - 2000, 0) : end])), default=0)
        letters = 1 if 26 * bottom > MAX_CELLS else 2  # columns with shorter names cannot make too many cells
        columns = {cell[1] for cell in re.finditer(rb' r="([A-Z]{%d,3})\d+"[^>/]*>' % letters, xml)}
        check_cells(bottom * max(map(_column, columns), default=0))
        formulas = _FORMULA.findall(xml) if b"<f" in xml else []
        # Programs that cannot calculate write nothing or 0, and ask the spreadsheet to do it on opening.
        zeros = self._awaits_calculation and all(value == b"0" for *_, value in formulas)
        unsaved: dict[int, dict[int, str]] = {}
        for column, line, attributes, formula, value in formulas:
            if zeros or not (value or b't="str"' in attributes):  # a formula may give empty text
                unsaved.setdefault(int(line), {})[_column(column) - 1] = f"={html.unescape(formula.decode()) or '…'}"
        return length, unsaved

    def _relations(self, part: str) -> dict[str, tuple[str, str]]:
        """The path and type of each part that this one refers to."""
        folder, file = posixpath.split(part)
        path = posixpath.join(folder, "_rels", f"{file}.rels")
        links = ElementTree.fromstring(self._archive.read(path)) if path in self._archive.namelist() else ()
        return {
            link.attrib["Id"]: (
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
                link.attrib["Type"],
            )
            for link in links
        }

    def _open_xlsx(self, main: str) -> bool:
        book, relations = ElementTree.fromstring(self._archive.read(main)), self._relations(main)
        ids = (value for sheet in book.iterfind("{*}sheets/*") for key, value in sheet.items() if key.endswith("}id"))
        self._sheets = [relations[key][0] for key in ids]
        self.active = next((int(view.get("activeTab", 0)) for view in book.iterfind("{*}bookViews/*")), 0)
        self._awaits_calculation = book.find("{*}calcPr[@fullCalcOnLoad]") is not None
        return bool(self._sheets)

    def _open_xls(self, content: bytes) -> None:
        """Its records are found by their type and length, as the BIFF8 format gives them."""
        check_cells(
            sum(
                struct.unpack("<I", rows)[0] * struct.unpack("<H", columns)[0]
                for rows, columns in _XLS_SIZE.findall(content)
            )
        )
        if window := _XLS_WINDOW.search(content):
            (self.active,) = struct.unpack("<H", window[1])

    def _open_ods(self) -> None:
        titles, cells = [], 0
        for table in self._archive.read("content.xml").split(b"<table:table ")[1:]:
            titles += re.findall(rb'table:name="([^"]*)"', table[:1000])[:1]
            used = table[: table.rfind(b"office:value-type") + 100]  # empty rows and cells at the end are not read
            rows = used.count(b"<table:table-row")
            check_sheet(rows, 1)
            rows += sum(map(int, re.findall(rb'number-rows-repeated="(\d+)"', used)))
            runs = re.findall(
                rb'number-columns-repeated="(\d+)"(?:[^>/]*>|[^>]*/><table:table-cell [^>]*office:value)', used
            )
            cells += rows * max(map(int, runs), default=1)
        check_cells(cells)
        settings = self._archive.read("settings.xml") if "settings.xml" in self._archive.namelist() else b""
        if (active := re.search(rb'name="ActiveTable"[^>]*>([^<]*)', settings)) and active[1] in titles:
            self.active = titles.index(active[1])


def _column(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
