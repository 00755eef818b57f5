"""A NumPy script that prints the numbers on screen, with its scikit-learn equivalent."""

import json
import zlib
from typing import Any

import numpy as np

from ... import core
from ..frame import render
from ..lesson import Call
from ..picture import Columns
from ..protocol import Reply
from ..scene import HELD_OUT, TRAINING, Dataset
from ..script import comment, literal
from ..words import Refusal, say
from .sharing import download

_FROM_CSV = """\
with open("{lesson}.csv", encoding="utf-8-sig", newline="") as file:
    rows = np.array([row[:{width}] for row in csv.reader(file)][1:], dtype=float)
if zlib.crc32((rows + 0.0).astype("<f8").tobytes()) != {checksum}:
    raise SystemExit({mismatch!r})"""


def cells(call: Call) -> list[str]:
    """The data, the NumPy version and the scikit-learn version."""
    picture = call.finished(call.scene)
    if not (call.lesson.script and picture.facts):
        raise Refusal("code.nothing_fitted")
    script = call.lesson.script(call.scene, picture.facts)
    return [_data_cell(call, picture.columns_of(call.scene.data)), *script.cells(call.locale)]


def _data_cell(call: Call, columns: Columns) -> str:
    data, locale, used = call.scene.data, call.locale, [*columns.names, -1]
    # repr keeps a user's names as string literals, whatever they hold.
    lines = ["import numpy as np", "", f"names = {[name.worded(locale).unescape() for name in columns.names.values()]}"]
    if data.undrawn:
        mismatch = say("code.other_csv", file=f"{call.lesson.name}.csv").worded(locale).striptags()
        reading = _FROM_CSV.format(
            lesson=call.lesson.name, width=len(used), checksum=_checksum(data, used), mismatch=mismatch
        )
        lines = ["import csv", "import zlib", "", *lines, comment(say("code.from_csv"), locale), reading]
    else:
        lines += [comment(say("code.rows"), locale), f"rows = {literal(data.drawn[:, used])}"]

    def having(role: int) -> str:
        chosen = f"rows[rows[:, -1] == {role}"
        return f"{chosen}, :-2], {chosen}, -2]" if columns.target else f"{chosen}, :-1]"

    held_out = "".join(f'\n    "{name}": ({having(role)}),' for name, role in HELD_OUT.items() if data.counts[role])
    lines += [f"{'X, y' if columns.target else 'X'} = {having(TRAINING)}", "m = len(X)"]
    return "\n".join([*lines, f"held_out = {{{held_out}\n}}" if held_out else "held_out = {}"])


def _checksum(data: Dataset, columns: list[int]) -> int:
    checksum = 0
    for part in core.numerics.tall.row_blocks(data.size):
        checksum = zlib.crc32(np.ascontiguousarray(data.rows[part, columns] + 0.0, "<f8").tobytes(), checksum)
    return checksum


def show_code(call: Call) -> Reply:
    opening, numpy, sklearn = cells(call)
    needs_csv = bool(call.scene.data.undrawn)
    html = render("code.html", call.locale, opening=opening, numpy=numpy, sklearn=sklearn, needs_csv=needs_csv)
    return {"drawer": {"name": "code", "html": html, "open": True}}


def save_script(call: Call) -> Reply:
    return download(f"{call.lesson.name}.py", "\n\n\n".join(cells(call)) + "\n")


def save_notebook(call: Call) -> Reply:
    blank: dict[str, Any] = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "cells": [blank | {"id": f"cell-{place}", "source": cell} for place, cell in enumerate(cells(call))],
    }
    return download(f"{call.lesson.name}.ipynb", json.dumps(notebook, indent=2, ensure_ascii=False))
