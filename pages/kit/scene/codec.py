"""The stored forms of a scene: a link's token, and a file of slides. docs/formats.md describes both."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import orjson

from pages.kit.words import Refusal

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
    packed = zlib.compress(orjson.dumps({"lesson": lesson, "scene": scene}))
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
        stored = orjson.loads(inflater.decompress(base64.urlsafe_b64decode(body + "=="), _LARGEST_LINKED_SCENE))
        if not inflater.eof or stored["scene"]["data"].get("bulk"):
            raise ValueError("cut short")
        if stored["lesson"] == lesson:
            return stored["scene"]
    except (ValueError, zlib.error, KeyError, TypeError, AttributeError) as error:
        raise Refusal("scene.damaged_link") from error
    raise Refusal("scene.other_lesson")


def from_file(content: bytes, lessons: Sequence[str]) -> tuple[str, list[dict[str, Any]], dict[str, str]]:
    """The kind, slides and bulks of a file. A lesson checks each scene when it is shown."""
    try:
        stored = orjson.loads(content.removeprefix(b"\xef\xbb\xbf"))
        kind = {"thetalab-scene": "scene", "thetalab-deck": "deck"}[stored["format"]]
        check_version(stored["version"])
        slides = [{key: slide[key] for key in ("lesson", "caption", "scene")} for slide in stored["slides"]]
        bulks = dict(stored["bulks"])
        whole = all(
            slide["lesson"] in lessons
            and isinstance(slide["caption"], str)
            and slide["scene"]["data"]["bulk"] in (None, *bulks)
            for slide in slides
        )
    except Refusal:
        raise
    except (ValueError, KeyError, TypeError) as error:
        raise Refusal("browser.damaged_file") from error
    if not whole or not slides or not all(isinstance(packed, str) for packed in bulks.values()):
        raise Refusal("browser.damaged_file")
    _check_size(content, slides)
    return kind, slides, bulks


def _check_size(content: bytes, slides: Sequence[object]) -> None:
    if len(content) > LARGEST_FILE:
        raise Refusal("browser.too_big_to_send", limit=LARGEST_FILE // 2**20)
    if len(slides) > MOST_SLIDES:
        raise Refusal("browser.too_many_slides", limit=f"{MOST_SLIDES:,}")
