"""Trying a scene on a lesson other than the one that is open, so that a bad one is refused where the user is."""

from collections.abc import Callable

from ..course import Course
from .kept import Kept
from .visit import Visit
from .wire import Message


def with_trials(course: Course, answer: Callable[[Message], Message], kept: Kept, request: Message) -> Message:
    """`answer`, with the command "try_on": it changes nothing, but is refused if `lesson` would refuse `scene`."""
    command = request.get("command") or {}
    if command.get("name") != "try_on":
        return answer(request)
    plain = {key: value for key, value in request.items() if key != "command"}
    lesson, scene = command["args"]["lesson"], command["args"]["scene"]
    reply = _tried(course, lesson, kept, plain | {"scene": scene, "step": None, "setup": False})
    return reply if "refusal" in reply else answer(plain)


def _tried(course: Course, lesson: str, kept: Kept, request: Message) -> Message:
    """The two scenes may have the same rows, which then cross only once. Their results are not to mix."""
    aside = Kept()
    aside.hold(kept.undrawn_by_key)
    reply = Visit(course, lesson, aside).answer(request)
    kept.hold({**kept.undrawn_by_key, **aside.undrawn_by_key})
    return reply
