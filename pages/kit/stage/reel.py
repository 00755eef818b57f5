"""Reels: pictures along one control, computed before they are asked for."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..lesson import Lesson
from ..protocol import Ahead, PackedFrame, Stop
from ..scene import Scene
from ..scene.paths import with_value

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


def ahead(lesson: Lesson[Any], scene: Scene, wanted: Ahead, frame_of: Callable[[Scene], PackedFrame]) -> list[Stop]:
    """Frames for the first of the wanted values: at least one, then as many as the time allows."""
    deadline = time.perf_counter() + min(wanted.seconds, LONGEST_SECONDS)
    stops: list[Stop] = []
    for value in wanted.values:
        moved = with_value(scene, wanted.path, value)
        if wanted.points:
            moved = lesson.with_fresh_points(moved)
        stop: Stop = {"value": value, "frame": frame_of(moved)}
        stops.append(stop | {"scene": moved.dump()} if wanted.points else stop)
        if _edits_in_progress or time.perf_counter() > deadline:
            break
    return stops
