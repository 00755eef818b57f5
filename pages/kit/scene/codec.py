"""A scene as a link's token, and the limits on files. docs/formats.md describes both; the browser reads files."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any

import msgspec

from ..words import Refusal
from .base import VERSION, check_version

LONGEST_TOKEN = 7_000  # proxies often stop near 8 kB
MOST_SLIDES = 5_000  # about what a browser's local storage holds
LARGEST_FILE = 140 * 2**20  # bytes of a scene file or a deck
LARGEST_TABLE = 20 * 2**20  # bytes of the files that make one table
_LARGEST_LINKED_SCENE = 1_000_000


def to_token(lesson: str, scene: Mapping[str, Any]) -> str | None:
    """None if the scene is too large for a link."""
    data = scene["data"]
    if data["bulk"]:
        return None
    if data["origin"] == "upload":
        scene = {**scene, "data": {**data, "origin": "link"}}
    packed = zlib.compress(msgspec.json.encode({"lesson": lesson, "scene": scene}))
    token = f"{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    return token if len(token) <= LONGEST_TOKEN else None


def from_token(lesson: str, token: str) -> Any:
    """The unchecked scene in a link."""
    version, dot, body = token.partition(".")
    if dot and version.isdecimal() and len(version) < 4:
        check_version(int(version))
    else:
        raise Refusal("scene.damaged_link")
    try:
        inflater = zlib.decompressobj()
        stored = msgspec.json.decode(inflater.decompress(base64.urlsafe_b64decode(body + "=="), _LARGEST_LINKED_SCENE))
        if not inflater.eof or stored["scene"]["data"].get("bulk"):
            raise ValueError("cut short")
        if stored["lesson"] == lesson:
            return stored["scene"]
    except (ValueError, zlib.error, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise Refusal("scene.damaged_link") from error
    raise Refusal("scene.other_lesson")
