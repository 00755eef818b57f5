"""MATLAB files of versions 5 to 7: X and y, with Xval for validation and Xtest for test."""

import re
import struct
import zlib
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..scene import TEST, TRAINING, VALIDATION
from ..words import Refusal, say
from .limits import MAX_UNPACKED_BYTES, check_shape, check_sheet, check_unpacked
from .model import Answers, Guess, listed
from .sheet import Sheet

Matrices: TypeAlias = dict[str, NDArray[Any]]
Part: TypeAlias = tuple[int, list[str]]  # a role, and the matrices that lie side by side in its rows

_HEADER_BYTES = 128
_MATRIX, _COMPRESSED = 14, 15
_NUMBER_TYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
_NUMBER_CLASSES = range(6, 16)
_COMPLEX = 0x800
_HELD_OUT = {"val": VALIDATION, "valid": VALIDATION, "cv": VALIDATION, "test": TEST}


def read_matlab(name: str, content: bytes, answers: Answers) -> tuple[Sheet, list[Guess]]:
    try:
        matrices = dict(_matrices(content))
    except Refusal:
        raise
    except (ValueError, KeyError, RuntimeError, struct.error, zlib.error) as error:
        raise Refusal("tables.damaged", file=name) from error
    if not matrices:
        raise Refusal("tables.no_matrices", file=name)
    tables = _by_name(matrices) or _by_length(matrices)
    labels = {str(place): listed([key for _, keys in parts for key in keys]) for place, parts in enumerate(tables)}
    option = answers.guess("sheet", say("tables.variables"), labels, "0", sure=True)
    parts = tables[int(option.value)]
    widths = {key: matrices[key].shape[1] for key in parts[0][1]}
    heights = [len(matrices[keys[0]]) for _, keys in parts]
    for (_, keys), height in zip(parts, heights, strict=True):
        if [matrices[key].shape for key in keys] != [(height, width) for width in widths.values()]:
            raise Refusal("tables.unequal_matrices", file=name)
    check_sheet(sum(heights), sum(widths.values()))
    cells = np.empty((sum(heights), sum(widths.values())), order="F")
    for (_, keys), rows in zip(parts, np.split(cells, np.cumsum(heights[:-1], dtype=int)), strict=True):
        np.concatenate([matrices[key] for key in keys], axis=1, out=rows)
    names = [key if width == 1 else f"{key}{place + 1}" for key, width in widths.items() for place in range(width)]
    roles = np.repeat([float(role) for role, _ in parts], heights)
    return Sheet(cells, np.arange(len(cells)) + 1, names, roles), [option]


def _by_name(matrices: Matrices) -> list[list[Part]]:
    """Each X goes with the y of the same ending. Only the plain pair has rows held out."""
    known = {re.sub(r"_|train", "", key.lower()): key for key in matrices}
    pairs = {
        short[1:]: [key, known[f"y{short[1:]}"]]
        for short, key in sorted(known.items())
        if short.startswith("x") and f"y{short[1:]}" in known
    }
    for x, y in pairs.values():
        if len(matrices[x]) != len(matrices[y]) == matrices[x].shape[1]:
            matrices[x] = matrices[x].T
    held_out = sorted((role, pairs.pop(end)) for end, role in _HELD_OUT.items() if end in pairs and "" in pairs)
    return [[(TRAINING, keys), *([] if end else held_out)] for end, keys in pairs.items()]


def _by_length(matrices: Matrices) -> list[list[Part]]:
    """Matrices of one length side by side, with y or a single column last. The longest that make a table come first."""
    groups: dict[int, list[str]] = {}
    for key in sorted(matrices, key=lambda key: (key.lower() == "y", matrices[key].shape[1] == 1)):
        groups.setdefault(len(matrices[key]), []).append(key)
    ranked = sorted(
        groups.items(), key=lambda group: (sum(matrices[key].size for key in group[1]) > group[0], group[0])
    )
    return [[(TRAINING, keys)] for _, keys in reversed(ranked)]


def _matrices(content: bytes) -> Iterator[tuple[str, NDArray[Any]]]:
    """The real numeric matrices, with a row turned into a column. MATLAB's own have no name, or one like `__this`."""
    order = "<" if content[126:128] == b"IM" else ">"
    unpacked = 0
    for count, (kind, body) in enumerate(_elements(memoryview(content)[_HEADER_BYTES:], order), 1):
        check_shape(0, count // 2)
        if kind == _COMPRESSED:
            inflated = zlib.decompressobj().decompress(body, MAX_UNPACKED_BYTES - unpacked + 1)
            unpacked += len(inflated)
            check_unpacked(unpacked)
            kind, body = next(_elements(memoryview(inflated), order))
        parts = _elements(body, order)
        flags, _ = struct.unpack(f"{order}II", next(parts)[1])
        if kind == _MATRIX and flags & 0xFF in _NUMBER_CLASSES and not flags & _COMPLEX:
            (_, dimensions), (_, letters), (number_type, numbers) = parts
            name, shape = str(letters, "latin-1"), np.frombuffer(dimensions, f"{order}i4")
            matrix = np.frombuffer(numbers, order + _NUMBER_TYPES[number_type]).reshape(shape, order="F")
            if name and not name.startswith("__") and matrix.ndim == 2 and matrix.size > 1:
                yield name, matrix.T if len(matrix) == 1 else matrix


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    """The (type, body) of each element, as the MAT-file format lays them out."""
    while data:
        kind, size = struct.unpack_from(f"{order}II", data)
        if kind >> 16:  # a body of up to four bytes shares its tag's eight
            yield kind & 0xFFFF, data[4:8][: kind >> 16]
            data = data[8:]
        elif size > len(data) - 8:
            raise ValueError("cut short")
        else:
            yield kind, data[8 : 8 + size]
            data = data[8 + size + (0 if kind == _COMPRESSED else -size % 8) :]
