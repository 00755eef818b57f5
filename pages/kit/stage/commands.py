"""Edits that need Python, and other things the browser may ask for.

Each returns more for the reply: a new `scene`, a `notice`, HTML for a `drawer`, or a `download`.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pages.kit import exports, tours
from pages.kit.lesson import Args, Lesson
from pages.kit.scene import TEST, VALIDATION, Dataset, Scene
from pages.kit.scene.dataset import Bulk
from pages.kit.scene.split import with_share

from . import files, offline, uploads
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
    "open": files.open_file,
    "html": offline.save_html,
    **exports.COMMANDS,
}


def run(lesson: Lesson[Any], scene: Scene, command: Message, bulks: Mapping[str, Bulk]) -> Message:
    name, args = command["name"], command["args"]
    if name == "restore":
        return {"scene": lesson.parse(args["scene"], bulks)}
    if name == "carry":
        data = Dataset.parse(args["scene"]["data"], lesson.need, bulks)
        # No checksum matches, so they count as the user's own work.
        return {"scene": replace(lesson.with_data(replace(scene, example=""), data), checksum=0)}
    if name in lesson.commands:
        return {"scene": lesson.commands[name](scene, args)}
    return _COMMANDS[name](lesson, scene, args)
