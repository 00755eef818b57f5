"""Files from the browser. They arrive in a request and never touch the disk."""

import base64
from typing import Any

from pages.kit.frame import LESSONS
from pages.kit.lesson import Args, Lesson
from pages.kit.scene import Scene, codec

from .wire import Message


def contents(args: Args) -> list[tuple[str, bytes]]:
    return [(file["name"], base64.b64decode(file["content"])) for file in args["files"]]


def open_file(_lesson: Lesson[Any], _scene: Scene, args: Args) -> Message:
    """Read a scene file or a deck."""
    kind, slides, bulks = codec.from_file(contents(args)[0][1], LESSONS)
    return {"opened": {"kind": kind, "slides": slides}, "bulks": bulks}
