"""Reels: pictures along one control, computed before they are asked for."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import orjson

from ..lesson import Lesson
from ..scene import Scene
from .wire import Message, encode

LONGEST_SECONDS = 0.08

_edits_in_progress: set[object] = set()  # of all visitors


@contextmanager
def urgent(is_edit: bool) -> Iterator[None]:
    """While anyone's edit is being answered, work ahead stops."""
    ticket = object()
    if is_edit:
        _edits_in_progress.add(ticket)
    try:
        yield
    finally:
        _edits_in_progress.discard(ticket)


def at_stop(scene: Scene, path: str, value: float) -> Scene:
    """The scene with a slider moved. `path` is a field, or a cell such as "landmarks.0.2"."""
    name, *cell = path.split(".")
    if not cell:
        return scene.with_values({name: value})
    rows = orjson.loads(encode(getattr(scene, name)))
    rows[int(cell[0])][int(cell[1])] = value
    return scene.with_values({name: rows})


def ahead(lesson: Lesson[Any], scene: Scene, wanted: Message, frame_of: Callable[[Scene], Message]) -> list[Message]:
    """Frames for the first of the wanted values: at least one, then as many as the time allows."""
    deadline = time.perf_counter() + min(wanted["seconds"], LONGEST_SECONDS)
    stops = []
    for value in wanted["values"]:
        moved = at_stop(scene, wanted["path"], value)
        stop: Message = {"value": value}
        if wanted.get("points"):
            moved = lesson.with_fresh_points(moved)
            stop["scene"] = moved.dump()
        stops.append(stop | {"frame": frame_of(moved)})
        if _edits_in_progress or time.perf_counter() > deadline:
            break
    return stops
