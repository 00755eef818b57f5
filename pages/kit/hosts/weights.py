"""How much memory a request may take, and how much it has left behind. `benchmarks.uploads` checks the estimates."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from ... import core
from ..protocol import ARGS, Request, TableArgs, Values
from ..scene.dataset import MOST_ROWS, UndrawnRows
from ..stage.kept import Kept, large_data_in

_MOST_TO_READ = 360_000_000  # the reader at its worst, or a first picture of what it read
_TEXT_GROWTH = 25
_DEFLATE_GROWTH = 1000
_BYTES_A_ROW = 300  # in a lesson that makes many features of one or two


def _files(request: Request) -> list[bytes]:
    if request.command and ARGS.get(request.command.name) is TableArgs:
        return [file["content"] for file in request.command.args["files"]]
    return []


def brings_data(request: Request) -> bool:
    return bool(request.undrawn or _files(request))


def bytes_needed(request: Request, held: Mapping[str, UndrawnRows]) -> int:
    """At most, with what is cached and without the rows that are `held`."""
    # The rows in order, and a working copy. A command may make a second dataset.
    needs, copies = [min(sum(map(_to_read, _files(request))), _MOST_TO_READ)], 4 if request.command else 2
    for key, data in large_data_in(request).items():
        if undrawn := held.get(key):
            needs.append(max(copies * undrawn.rows.nbytes, _BYTES_A_ROW * len(undrawn.rows)))
        elif key in request.undrawn:  # its length is not known until it is unpacked
            needs.append(MOST_ROWS * max(3 * 8 * _width(data), _BYTES_A_ROW))
    return max(needs)


def _width(data: Values) -> int:
    return len(data["names"]) + 2 if isinstance(data.get("names"), list) else 0


def _to_read(content: bytes) -> int:
    return len(content) * (_DEFLATE_GROWTH if b"\0" in content[:512] else _TEXT_GROWTH)


def cached_bytes(kept: Kept) -> int:
    """Of the arrays that were computed from large data. Those of small data are not worth the search."""
    undrawn_by_key = list(kept.undrawn_by_key.values())
    seen = {id(_owner(undrawn.rows)) for undrawn in undrawn_by_key}
    left: list[Any] = [kept.data and kept.data[1], kept.results] if undrawn_by_key else []
    total = 0
    while left:
        thing = _owner(left.pop())
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, np.ndarray):
            total += thing.nbytes
        elif isinstance(thing, dict):
            left += [*thing, *thing.values()]
        elif isinstance(thing, list | tuple):
            left += thing
        elif is_dataclass(thing) or type(thing).__module__.startswith(core.__name__):
            left.append(vars(thing))
    return total


def _owner(thing: Any) -> Any:
    """A view keeps its whole array alive."""
    while isinstance(thing, np.ndarray) and isinstance(thing.base, np.ndarray):
        thing = thing.base
    return thing
