"""MATLAB files of versions 5 to 7: X and y, with Xval for validation and Xtest for test."""

import io
import re
import struct
import zlib
from collections.abc import Iterator

import numpy as np
import pandas as pd
import scipy.io

from pages.kit.tables.limits import MAX_UNPACKED_BYTES, check_shape, check_unpacked
from pages.kit.tables.model import Grid, Phrase, listed
from pages.kit.words import Refusal

_HEADER_BYTES = 128
_MATRIX, _COMPRESSED = 14, 15
_NUMBER_TYPES = (1, 2, 3, 4, 5, 6, 7, 9, 12, 13)
_NUMBER_CLASSES = range(6, 16)
_COMPLEX = 0x800


def read_matlab(name: str, content: bytes) -> Grid:
    try:
        loaded = scipy.io.loadmat(io.BytesIO(_plain_matrices(content)))  # type: ignore[arg-type]
    except Refusal:
        raise
    except Exception as error:  # zlib, struct and SciPy share no error type
        raise Refusal("tables.damaged", file=name) from error
    arrays = {
        key: array.T if len(array) == 1 else array
        for key, array in loaded.items()
        if isinstance(array, np.ndarray) and array.ndim == 2 and array.size > 1
    }
    if not arrays:
        raise Refusal("tables.no_matrices", file=name)
    known = {re.sub(r"_|train", "", key.lower()): key for key in arrays}
    if "x" in known and "y" in known:
        pairs = [(f"x{part}", f"y{part}") for part in ("", "val", "cv", "test")]
        groups = [[known[x], known[y]] for x, y in pairs if x in known and y in known]
    else:
        rows = max(map(len, arrays.values()))
        keys = [key for key in arrays if len(arrays[key]) == rows]
        groups = [sorted(keys, key=lambda key: (key == known.get("y"), arrays[key].shape[1] == 1))]
    widths = [arrays[key].shape[1] for key in groups[0]]
    for group in groups:
        if [arrays[key].shape for key in group] != [(len(arrays[group[0]]), width) for width in widths]:
            raise Refusal("tables.unequal_matrices", file=name)
    check_shape(sum(len(arrays[group[0]]) for group in groups), sum(widths))
    blocks = [np.hstack([arrays[key] for key in group], dtype=np.float64) for group in groups]
    names = [
        key if arrays[key].shape[1] == 1 else f"{key}{place + 1}"
        for key in groups[0]
        for place in range(arrays[key].shape[1])
    ]
    data = np.vstack(blocks)
    columns = [pd.Series(values, dtype="float64[pyarrow]").astype("str").fillna("") for values in data.T]
    unused = [key for key in arrays if not any(key in group for group in groups)]
    notes = [Phrase("tables.variables_unused", names=listed(unused))] if unused else []
    test = len(blocks[-1]) if len(groups) > 1 and groups[-1][0] == known.get("xtest") else 0
    held_out = len(data) - len(blocks[0]) - test, test
    return Grid(names, columns, dot_is_decimal=True, held_out=held_out, notes=notes)


def _plain_matrices(content: bytes) -> bytes:
    """The file unpacked within the limit, with only its real numeric matrices.

    SciPy trusts a file's type codes and sizes, and a damaged one can crash the interpreter.
    """
    order = "<" if content[126:128] == b"IM" else ">"
    kept, unpacked = [content[:_HEADER_BYTES]], 0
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
            _dimensions, _name, (number_type, _) = parts
            if number_type not in _NUMBER_TYPES:
                raise ValueError("unknown number type")
            kept += [struct.pack(f"{order}II", kind, len(body)), bytes(body)]
    return b"".join(kept)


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
