"""Delimited text: find the separator and split the rows."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice

from charset_normalizer import from_bytes

from ..words import Refusal, say
from .layout import COMMENT, NUMERIC, check_length
from .limits import MARGIN_ROWS, MAX_ROWS, check_sheet
from .model import Answers, Guess, listed, worded
from .numbers import is_one_number
from .sheet import Row, Sheet

_LEGACY = {"cp1252": "Windows-1252", "gb18030": "GBK"}
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", *_LEGACY]
_SEPARATORS = "\t;|,，； "  # the earlier wins a tie; a space stands for any run of white space
_ONE_COLUMN = "\x1f"
_SAMPLE_CHARACTERS = 50_000
_QUOTED = re.compile(r'"[^"]*"')
_FOREIGN = re.compile(r"[A-Za-z]{0,12}[^\0-\x7f][^\s,;\"]{0,12}")
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19]")
_REMARK = re.compile(r'(?m) (?<=\d ) {0,40}(?:#|% (?=[A-Za-z])|//)[^\d\n,;\t|"][^\n,;\t|"]{0,200}$')
_CODE = re.compile(
    r"(?m)^[ \t]*+(?:(?:import|from|def|function|const|let|var|#include) [^,\t\n]*[(=<].*|import [a-z][\w. ]*$"
    r"|[A-Za-z_][\w.]*+ ?(?:=|<-) ?[\w.]*+[\[(].*|[a-z][\w.]++\([^()\n]*\);?$)"
)
_BRACKETED = re.compile(
    r"(?:[\[{(]\s{0,9}|\b[A-Z] ?)?[\[{(]([^\[\]{}(),;，\s]*+[,;，\s][^\[\]{}()]*+)[\]})][\]}),;，\s]*"
)


def read_delimited(name: str, content: bytes, answers: Answers, is_paired: bool) -> tuple[Sheet, list[Guess]]:
    text, options = _decoded(name, content, answers)
    code = _CODE.findall(text[:_SAMPLE_CHARACTERS])
    if len(code) > 1 or any(re.search(r"\[[\s\[(]*[-\d]", line) for line in code):  # a title may be "y = f(x)"
        raise Refusal("tables.not_a_table", file=name, value=code[0].strip()[:60])
    text = _plain(text)
    lines = [line for line in _sample(text) if not COMMENT.match(line.lstrip())] or _sample(text)
    separator = _separator(lines)
    with_commas = [line.strip() for line in lines if "," in line]
    # A file of one column has no separator to show that the comma in 1,5 is part of the number.
    if is_paired and separator == "," and all(map(is_one_number, with_commas)):
        question = say("tables.ask_commas", value=with_commas[0])
        options.append(answers.guess("commas", question, worded("commas", "one", "many"), "one"))
        separator = "," if options[-1].value == "many" else _ONE_COLUMN
    try:
        sheet = _split(text, lines, separator)
    except csv.Error as error:
        raise Refusal("tables.open_quote", file=name) from error
    attributes = re.findall(r"""(?im)^@attribute\s+('.*?'|".*?"|\S+)""", text[:_SAMPLE_CHARACTERS])  # Weka's ARFF
    names = [attribute.strip("'\"") for attribute in attributes] or None
    return replace(sheet, names=names, is_spaced=separator == " ", dot_is_decimal=separator not in "\t;"), options


def _decoded(name: str, content: bytes, answers: Answers) -> tuple[str, list[Guess]]:
    """A few Western letters can also be rare Chinese characters. Then the visitor is shown both spellings."""
    best = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if best is None or len(_CONTROL.findall(str(best)[:1000])) > 1:
        raise Refusal("tables.binary", file=name)
    if best.encoding not in _LEGACY:
        return str(best), []
    spellings = {key: _FOREIGN.findall(str(content[:_SAMPLE_CHARACTERS], key, "ignore")) for key in _LEGACY}
    labels = {key: f"{listed(spellings[key], 3)} ({_LEGACY[key]})" for key in _LEGACY}
    sure = best.encoding == "cp1252" or len(spellings["gb18030"]) > 5 or all(map(_is_common, spellings["gb18030"]))
    guess = answers.guess("encoding", say("tables.ask_encoding"), labels, best.encoding if sure else "cp1252", sure)
    return str(content, guess.value, "replace"), [guess]


def _is_common(word: str) -> bool:
    return b"?" not in word.replace("?", "").encode("gb2312", "replace")


def _plain(text: str) -> str:
    """One row a line, with no remark at its end and no brackets around it."""
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = _REMARK.sub("", text)
    start = text[: _SAMPLE_CHARACTERS // 10]
    digits, outside = (sum(map(str.isdigit, part)) for part in (start, _BRACKETED.sub("", start)))
    return _BRACKETED.sub(_as_rows, text) if 5 * outside < digits else text


def _as_rows(group: re.Match[str]) -> str:
    """In square brackets a semicolon ends a row, as in Octave."""
    return (re.sub(r";\s*", "\n", group[1]) if group[0][0] == "[" else group[1]).strip() + "\n"


def _sample(text: str) -> list[str]:
    """The first lines, whole."""
    end = text.find("\n", _SAMPLE_CHARACTERS)
    return [line for line in text[: end if end > 0 else None].split("\n") if line.strip()][:MARGIN_ROWS]


def _separator(sample: list[str]) -> str:
    """The separator that leaves the most digits in cells that are whole numbers or dates."""
    lines = [_QUOTED.sub(_placeholder, line.strip()[:2000]) for line in sample[-60:]]
    digits = [len(re.findall(r"\d", line)) or 1 for line in lines]
    scores = {}
    for separator in _SEPARATORS:
        rows = [line.split(separator.strip(" ") or None) for line in lines]
        # Weighing rows by their digits keeps long titles from outvoting a short table.
        if 3 * sum(count for row, count in zip(rows, digits, strict=True) if len(row) > 1) > sum(digits):
            numeric = "".join(cell for row in rows for cell in row if NUMERIC.fullmatch(cell.strip()))
            scores[separator] = len(re.findall(r"\d", numeric))
    # "Room 12,5" also splits well at its space, but a header or a firmer separator says otherwise.
    if " " in scores and len(scores) > 1:
        commas = Counter(line.count(",") for line in lines).most_common(1)[0][0]
        header = any(s.count(",") == commas > 0 and not re.search(r"\d,\d|, ", s) for s in sample)
        if header or scores.keys() - {",", " "}:
            del scores[" "]
    return max(scores, key=scores.__getitem__, default=_ONE_COLUMN)


def _placeholder(quoted: re.Match[str]) -> str:
    """Stands in for a quoted cell, whose separators do not count."""
    return "0" if re.search(r"\d", quoted[0]) else "a"


def _split(text: str, sample: list[str], separator: str) -> Sheet:
    def lines() -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")

    if text.count('"') % 2:
        # A lone mark may mean inches; one that opens a cell would swallow the rows after it.
        deque(csv.reader(lines(), delimiter=separator, strict=True), maxlen=0)

    def rows(source: Iterator[str], width: int) -> Iterator[Row]:
        if separator == " ":
            return _spaced_rows(source, width)
        return csv.reader(source, delimiter=separator, skipinitialspace=True)

    head, height = list(rows(iter(sample), 0)), text.count("\n") + 1
    width = max(map(len, head), default=1)
    if separator == " " and (with_numbers := [row for row in head if any(map(NUMERIC.fullmatch, row))]):
        width = Counter(map(len, reversed(with_numbers[-60:]))).most_common(1)[0][0]
    check_sheet(len(head), width)
    if height > MAX_ROWS:  # counting is several times quicker than reading
        check_length(
            sum(islice(filter(None, map(any, rows(lines(), 0))), 2 * MAX_ROWS)), list(rows(iter(_sample(text)), 0))
        )
    return Sheet.of(rows(lines(), width), height, width + 1)


def _spaced_rows(lines: Iterator[str], width: int) -> Iterator[Row]:
    """A row with too many cells may hold a name with spaces in it: "New York 3 4", or "floor area  price"."""
    for line in lines:
        row = (re.sub(r"^\s*([#%]+)\s+", r"\1", line) if "#" in line or "%" in line else line).split()
        if '"' in line:
            row = next(csv.reader([" ".join(row)], delimiter=" "))
        if len(row) > width > 0:
            runs = groupby(row, lambda cell: bool(NUMERIC.fullmatch(cell)))
            joined = [cell for is_number, run in runs for cell in (run if is_number else [" ".join(run)])]
            unlabelled = row[1:] if row[0].endswith(":") else row
            row = next(
                (way for way in (re.split(r"\s\s+", line.strip()), unlabelled, joined) if len(way) == width), row
            )
        yield row
