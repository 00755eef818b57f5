"""One HTML file that shows the current picture and plays a reel along one slider, with no server."""

import base64
import re
import time
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from pages.kit.exports.sharing import download
from pages.kit.figures import Plot, Solid
from pages.kit.frame import lesson_setup, render, with_toolbar
from pages.kit.lesson import Args, Lesson
from pages.kit.picture import Item, Picture
from pages.kit.scene import Scene
from pages.kit.words import Refusal

from .assets import PLOTLY, WEB
from .reel import at_stop
from .wire import Message, Parts, encode

_LONGEST_SECONDS = 6


def save_html(lesson: Lesson[Any], scene: Scene, args: Args) -> Message:
    slider = _slider(lesson.finished(scene), args.get("path"))
    stops = sorted({*slider["stops"], slider["value"]})
    here = stops.index(slider["value"])
    parts = Parts()
    frames: dict[float, Message] = {}
    deadline = time.monotonic() + _LONGEST_SECONDS
    for index in sorted(range(len(stops)), key=lambda index: abs(index - here)):  # a slow reel is cut at its ends
        moved = at_stop(scene, slider["path"], stops[index])
        try:
            picture = lesson.finished(moved)
        except Refusal:
            if not frames:
                raise
            break
        frames[stops[index]] = parts.frame(with_toolbar(replace(picture, tools=()), lesson, moved))
        if time.monotonic() > deadline:
            break
    setup = lesson_setup(lesson)
    content = {
        "scene": scene.dump(),
        "slider": slider | {"stops": sorted(frames), "limit": None, "beside": "", "counts": False},
        "frames": list(frames.items()),
        "parts": parts.texts(),
        "words": setup["words"],
    }
    html = render(
        "offline.html",
        page=lesson.name,
        theme="dark" if args.get("theme") == "dark" else "light",
        styles=Markup("".join(path.read_text(encoding="utf-8") for path in sorted(WEB.glob("*.css"), reverse=True))),
        plotly=Markup(PLOTLY.read_text(encoding="utf-8")),
        modules={"imports": _modules("viewer.js", {})},
        content=Markup(encode(content).decode().replace("<", "\\u003c")),
    )
    return download(f"{lesson.name}.html", html)


def _slider(picture: Picture, path: str | None) -> Item:
    """The one that was moved last; or else the player, or the first."""
    items = [item for cell in picture.cells.values() if not isinstance(cell, Plot | Solid) for item in cell]
    sliders = [part for item in items for part in item.get("items", [item]) if "stops" in part and not part["locked"]]
    if not sliders:
        raise Refusal("code.nothing_fitted")
    return max(sliders, key=lambda item: (item["path"] == path, item["type"] == "player"))


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """An import map for a module and all that it imports. Addresses that hold data cannot be relative."""
    source = (WEB / name).read_text(encoding="utf-8")
    found[name] = (
        "data:text/javascript;base64," + base64.b64encode(source.replace('from "./', 'from "').encode()).decode()
    )
    for imported in re.findall(r'from "\./(.+?)"', source):
        if imported not in found:
            _modules(imported, found)
    return found
