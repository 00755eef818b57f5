"""Trying a scene on a lesson other than the one that is open, so that a bad one is refused where the user is."""

import runpy
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from pages.kit.frame import script_of
from pages.kit.lesson import Lesson

from .kept import Kept
from .visit import Visit
from .wire import Message

_ROOT = Path(__file__).parents[3]
_loading = threading.Lock()  # runpy swaps entries of `sys` while it runs a script


@cache
def _lesson(name: str) -> Lesson[Any]:
    """From its page's script, as Streamlit finds it."""
    with _loading:
        return runpy.run_path(str(_ROOT / script_of(name)))["LESSON"]


def with_trials(answer: Callable[[Message], Message], kept: Kept, request: Message) -> Message:
    """`answer`, with the command "try_on": it changes nothing, but is refused if `lesson` would refuse `scene`."""
    command = request.get("command") or {}
    if command.get("name") != "try_on":
        return answer(request)
    plain = {key: value for key, value in request.items() if key != "command"}
    lesson, scene = command["args"]["lesson"], command["args"]["scene"]
    reply = _tried(lesson, kept, plain | {"scene": scene, "step": None, "setup": False})
    return reply if "refusal" in reply else answer(plain)


def _tried(lesson: str, kept: Kept, request: Message) -> Message:
    """The two scenes may have the same rows, which then cross only once. Their results are not to mix."""
    aside = Kept()
    aside.hold(kept.bulks)
    reply = Visit(_lesson(lesson), aside).answer(request)
    kept.hold({**kept.bulks, **aside.bulks})
    return reply
