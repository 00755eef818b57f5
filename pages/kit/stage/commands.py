"""Edits that need Python, and other things the browser may ask for."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NoReturn

from .. import exports, tours
from ..lesson import Call, Lesson
from ..protocol import Place, Reply, malformed
from ..scene import TEST, VALIDATION, Dataset, Scene
from ..scene.dataset import UndrawnRows
from ..scene.split import with_share
from ..words import say
from . import offline, uploads


class GivenArgs(dict[str, Any]):
    """The protocol knows each argument's type, but only a command knows which it needs."""

    def __missing__(self, name: str) -> NoReturn:
        raise malformed()


def _example(call: Call) -> Scene:
    scene = call.scene
    if scene.data.origin != "example":  # a split of the user's data says nothing about ours
        scene = replace(scene, held_out=call.lesson.default.held_out, test_share=0.0)
    return call.lesson.with_example(scene)


def _points(call: Call) -> Scene:
    return call.lesson.with_fresh_points(replace(call.scene, seed=call.scene.seed + call.args.get("fresh", 0)))


def _clear(call: Call) -> Scene:
    return replace(call.scene, data=call.scene.data.with_rows(call.scene.data.drawn[:0]), view=call.scene.window)


def _split_as_in_file(call: Call) -> Scene:
    data = call.scene.data
    return call.scene.with_split(data.with_roles(data.file_roles)) if data.is_resplit else call.scene


def step_at(lesson: str, place: Place) -> tours.Step:
    if place.index >= len(steps := tours.guide(lesson)):
        raise malformed()
    return steps[place.index]


def scene_at(lesson: Lesson[Any], place: Place) -> Scene:
    return tours.scene_of(lesson, step_at(lesson.name, place).after(place.guess))


def _carry(call: Call, undrawn_by_key: Mapping[str, UndrawnRows]) -> Scene:
    source = call.args["scene"]
    data = Dataset.parse(source.get("data"), call.lesson.takes, undrawn_by_key)
    example = source.get("example", "") if data.origin == "upload" else ""
    history = {"example": example, "checksum": source.get("checksum", 0)}
    return call.lesson.with_data(call.scene, data).with_values(history)


_EDITS: dict[str, Callable[[Call], Scene]] = {
    "set": lambda call: call.scene.with_values(call.args),
    "fit": lambda call: call.scene.framed(),
    "reset": lambda call: replace(call.lesson.default),
    "example": _example,
    "points": _points,
    "clear": _clear,
    "hold_out": lambda call: call.scene.with_split(with_share(call.scene.data, VALIDATION, call.scene.held_out)),
    "hold_for_test": lambda call: call.scene.with_split(with_share(call.scene.data, TEST, call.scene.test_share)),
    "split_as_in_file": _split_as_in_file,
    "step": lambda call: scene_at(call.lesson, call.args["place"]),
}
_QUERIES: dict[str, Callable[[Call], Reply]] = {"describe": uploads.describe, "html": offline.save_html}
_QUERIES |= exports.COMMANDS
_REPLACE_POINTS = ("reset", "example", "upload", "carry")


def run(name: str, call: Call, undrawn_by_key: Mapping[str, UndrawnRows]) -> tuple[Scene, Reply]:
    """The scene after a command, and what else it has for the browser."""
    lesson, scene = call.lesson, call.scene
    reply: Reply = {}
    if name in lesson.commands:
        scene = lesson.commands[name](scene, call.args)
    elif name in ("restore", "step") and "scene" in call.args:
        scene = lesson.parse(call.args["scene"], undrawn_by_key)
    elif name in _EDITS:
        scene = _EDITS[name](call)
    elif name in _QUERIES:
        reply = _QUERIES[name](call)
    elif name == "upload":
        scene, reply = uploads.upload(call)
    elif name == "carry":
        scene = _carry(call, undrawn_by_key)
    else:
        raise malformed()
    if name in _REPLACE_POINTS and scene is not call.scene and call.scene.edited and len(call.scene.data.drawn):
        reply["notice"] = say("frame.edits_dropped") + " " + reply.get("notice", "")
    return scene, reply
