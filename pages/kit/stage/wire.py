"""Pictures on the wire. A frame lists each cell's parts, and a part that frames share is sent once."""

from functools import partial
from typing import Any

import msgspec
import numpy as np

from ..picture import Picture
from ..plots import Plot, Solid
from ..protocol import Layout, PackedFrame, Request
from ..words import LANGUAGES, Locale, Text

_ENGLISH = Locale()


def _plain(locale: Locale, value: Any) -> Any:
    if isinstance(value, Text):
        value = value.html(locale)
    if isinstance(value, str):
        return str(value)  # Markup is a subclass, which msgspec does not take
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(type(value))


def encode(value: Any, locale: Locale = _ENGLISH) -> bytes:
    """JSON, with NaN as null and each Text worded."""
    return msgspec.json.encode(value, enc_hook=partial(_plain, locale))


def locale_of(request: Request, one_weight: bool = False) -> Locale:
    notation = "wb" if request.notation == "wb" else "theta"
    return Locale(request.lang if request.lang in LANGUAGES else "en", notation, one_weight)


class Parts:
    """The distinct parts of some frames, each as JSON text, so that the stage sees at once what changed."""

    def __init__(self, locale: Locale) -> None:
        self._locale = locale
        self._places: dict[bytes, int] = {}

    def texts(self) -> list[str]:
        return [part.decode() for part in self._places]

    def _place(self, part: Any) -> int:
        return self._places.setdefault(encode(part, self._locale), len(self._places))

    def frame(self, picture: Picture) -> PackedFrame:
        plots = [name for name, cell in picture.cells.items() if isinstance(cell, Plot | Solid)]
        rows = [row.split() for row in picture.layout.split("/")]
        layout: Layout = {
            "rows": rows,
            "order": list(picture.cells),
            "plots": {name: type(picture.cells[name]).__name__ for name in plots},
            "widths": picture.widths or [1] * len(rows[0]),
            "heights": picture.heights[: len(rows)],
        }
        cells = {
            name: [self._place(part) for part in (cell.parts() if isinstance(cell, Plot | Solid) else cell)]
            for name, cell in picture.cells.items()
        }
        return {"layout": self._place(layout), "cells": cells, "unfinished": picture.progress is not None}
