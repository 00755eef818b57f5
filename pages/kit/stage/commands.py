"""Edits that need Python, and other things the browser may ask for.

Each returns more for the reply: a new `scene`, a `notice`, HTML for a `drawer`, or a `download`.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from .. import exports, tours
from ..lesson import Call
from ..scene import TEST, VALIDATION, Dataset
from ..scene.dataset import UndrawnRows
from ..scene.split import with_share
from ..words import say
from . import offline, uploads
from .wire import Message

Command = Callable[[Call], Message]


def _example(call: Call) -> Message:
    scene = call.scene
    if scene.data.origin != "example":  # a split of the user's data says nothing about ours
        scene = replace(scene, held_out=call.lesson.default.held_out, test_share=0.0)
    return {"scene": call.lesson.with_example(scene)}


def _points(call: Call) -> Message:
    return {
        "scene": call.lesson.with_fresh_points(replace(call.scene, seed=call.scene.seed + bool(call.args.get("fresh"))))
    }


def _clear(call: Call) -> Message:
    return {
        "scene": replace(call.scene, data=call.scene.data.with_rows(call.scene.data.drawn[:0]), view=call.scene.window)
    }


def _hold_out(call: Call) -> Message:
    return {"scene": call.scene.with_split(with_share(call.scene.data, VALIDATION, call.scene.held_out))}


def _hold_for_test(call: Call) -> Message:
    return {"scene": call.scene.with_split(with_share(call.scene.data, TEST, call.scene.test_share))}


def _split_as_in_file(call: Call) -> Message:
    data = call.scene.data
    return {"scene": call.scene.with_split(data.with_roles(data.file_roles)) if data.is_resplit else call.scene}


def _step(call: Call) -> Message:
    return {"scene": tours.scene_of(call.lesson, tours.guide(call.lesson.name)[call.args["index"]])}


_COMMANDS: dict[str, Command] = {
    "set": lambda call: {"scene": call.scene.with_values(call.args)},
    "fit": lambda call: {"scene": call.scene.framed()},
    "reset": lambda call: {"scene": replace(call.lesson.default)},
    "example": _example,
    "points": _points,
    "clear": _clear,
    "hold_out": _hold_out,
    "hold_for_test": _hold_for_test,
    "split_as_in_file": _split_as_in_file,
    "step": _step,
    "upload": uploads.upload,
    "describe": uploads.describe,
    "html": offline.save_html,
    **exports.COMMANDS,
}
_REPLACE_POINTS = ("reset", "example", "step", "upload", "carry")


def run(name: str, call: Call, undrawn_by_key: Mapping[str, UndrawnRows]) -> Message:
    reply = _run(name, call, undrawn_by_key)
    if name in _REPLACE_POINTS and "scene" in reply and call.scene.edited and len(call.scene.data.drawn):
        reply["notice"] = say("frame.edits_dropped") + " " + reply.get("notice", "")
    return reply


def _run(name: str, call: Call, undrawn_by_key: Mapping[str, UndrawnRows]) -> Message:
    lesson, scene, args = call.lesson, call.scene, call.args
    if name == "restore":
        return {"scene": lesson.parse(args["scene"], undrawn_by_key)}
    if name == "carry":
        source = args["scene"]
        data = Dataset.parse(source["data"], lesson.takes, undrawn_by_key)
        example = source.get("example", "") if data.origin == "upload" else ""
        history = {"example": example, "checksum": source.get("checksum", 0)}
        return {"scene": lesson.with_data(scene, data).with_values(history)}
    if name in lesson.commands:
        return {"scene": lesson.commands[name](scene, args)}
    return _COMMANDS[name](call)
