"""Files from the browser. They arrive in a request and never touch the disk."""

import base64
from typing import Any

from pages.kit.frame import LESSONS
from pages.kit.lesson import Args, Lesson
from pages.kit.scene import Scene, codec

from .wire import Message


def contents(args: Args) -> list[tuple[str, bytes]]:
    """Each file's name and bytes. Its `content` is bytes from a parcel, or base64 in the request itself."""
    files = [(file["name"], file["content"]) for file in args["files"]]
    return [(name, content if isinstance(content, bytes) else base64.b64decode(content)) for name, content in files]


def open_file(_lesson: Lesson[Any], _scene: Scene, args: Args) -> Message:
    """Read a scene file or a deck."""
    kind, slides, bulks = codec.from_file(contents(args)[0][1], LESSONS)
    return {"opened": {"kind": kind, "slides": slides}, "bulks": bulks}
