"""Edits that need Python, and other things the browser may ask for.

Each returns more for the reply: a new `scene`, a `notice`, HTML for a `drawer`, or a `download`.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from pages.kit import exports, tours
from pages.kit.lesson import Args, Lesson
from pages.kit.scene import TEST, VALIDATION, Dataset, Scene
from pages.kit.scene.dataset import Bulk
from pages.kit.scene.split import with_share
from pages.kit.words import say

from . import offline, uploads
from .wire import Message

Command = Callable[[Lesson[Any], Scene, Args], Message]


def _example(lesson: Lesson[Any], scene: Scene, _args: Args) -> Message:
    if scene.data.origin != "example":  # a split of the user's data says nothing about ours
        scene = replace(scene, held_out=lesson.default.held_out, test_share=0.0)
    return {"scene": lesson.with_example(scene)}


def _points(lesson: Lesson[Any], scene: Scene, args: Args) -> Message:
    return {"scene": lesson.with_fresh_points(replace(scene, seed=scene.seed + bool(args.get("fresh"))))}


def _clear(_lesson: Lesson[Any], scene: Scene, _args: Args) -> Message:
    return {"scene": replace(scene, data=scene.data.with_rows(scene.data.drawn[:0]), view=scene.window)}


def _hold_out(_lesson: Lesson[Any], scene: Scene, _args: Args) -> Message:
    return {"scene": scene.with_split(with_share(scene.data, VALIDATION, scene.held_out))}


def _hold_for_test(_lesson: Lesson[Any], scene: Scene, _args: Args) -> Message:
    return {"scene": scene.with_split(with_share(scene.data, TEST, scene.test_share))}


def _split_as_in_file(_lesson: Lesson[Any], scene: Scene, _args: Args) -> Message:
    data = scene.data
    return {"scene": scene.with_split(data.with_roles(data.file_roles)) if data.is_resplit else scene}


def _step(lesson: Lesson[Any], _scene: Scene, args: Args) -> Message:
    return {"scene": tours.scene_of(lesson, tours.guide(lesson.name)[args["index"]])}


_COMMANDS: dict[str, Command] = {
    "set": lambda _lesson, scene, args: {"scene": scene.with_values(args)},
    "fit": lambda _lesson, scene, _args: {"scene": scene.fitted()},
    "reset": lambda lesson, _scene, _args: {"scene": replace(lesson.default)},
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


def run(lesson: Lesson[Any], scene: Scene, command: Message, bulks: Mapping[str, Bulk]) -> Message:
    reply = _run(lesson, scene, command["name"], command["args"], bulks)
    if command["name"] in _REPLACE_POINTS and "scene" in reply and scene.edited and len(scene.data.drawn):
        reply["notice"] = Markup(" ").join([say("frame.edits_dropped"), reply.get("notice", "")])
    return reply


def _run(lesson: Lesson[Any], scene: Scene, name: str, args: Args, bulks: Mapping[str, Bulk]) -> Message:
    if name == "restore":
        return {"scene": lesson.parse(args["scene"], bulks)}
    if name == "carry":
        source = args["scene"]
        data = Dataset.parse(source["data"], lesson.need, bulks)
        example = source.get("example", "") if data.origin == "upload" else ""
        history = {"example": example, "checksum": source.get("checksum", 0)}
        return {"scene": lesson.with_data(scene, data).with_values(history)}
    if name in lesson.commands:
        return {"scene": lesson.commands[name](scene, args)}
    return _COMMANDS[name](lesson, scene, args)
