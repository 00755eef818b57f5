"""The data with this moment's predictions, as CSV."""

import csv
import io

import numpy as np

from ... import core
from ..lesson import Call
from ..protocol import Reply
from ..words import say
from .sharing import download


def _inert(text: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text


def save_csv(call: Call) -> Reply:
    data, picture = call.scene.data, call.finished(call.scene)
    columns = picture.columns_of(data).names
    names = [name.worded(call.locale).unescape() for name in columns.values()]
    if data.classes and data.classes != ("0", "1") and data.n in columns:
        names[-1] += f" (1 = {data.classes[1]})"
    names.append(say("code.role").worded(call.locale).unescape())
    predict = picture.predict if data.size else None
    if predict:
        names.append(say("code.prediction").worded(call.locale).unescape())
    text = io.StringIO()
    text.write("\ufeff")  # or Excel misreads names that are not ASCII
    # Quoted, so that a name holding a semicolon cannot start a cell of its own where that is the separator.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerow(map(_inert, names))
    lines = [text.getvalue()]
    for part in core.numerics.tall.row_blocks(data.size):
        rows = data.rows[part, [*columns, -1]]
        if predict:
            rows = np.column_stack([rows, predict(data.rows[part, : data.n])])
        lines.append("".join(",".join(map(repr, row.tolist())).replace("nan", "") + "\r\n" for row in rows))
    return download(f"{call.lesson.name}.csv", "".join(lines))
