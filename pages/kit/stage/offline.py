"""One HTML file that shows the current picture and plays a reel along one slider, with no server."""

import base64
import posixpath
import re
import time
from dataclasses import replace

from markupsafe import Markup

from ..exports.sharing import download
from ..frame import browser_words, render, with_toolbar
from ..lesson import Call
from ..picture import Picture
from ..plots import Plot, Solid
from ..protocol import ExportedPage, PackedFrame, Reply, Slider
from ..scene.paths import with_value
from ..words import Refusal
from .assets import PLOTLY, WEB
from .wire import Parts, encode

_LONGEST_SECONDS = 6


def save_html(call: Call) -> Reply:
    lesson, scene, args = call.lesson, call.scene, call.args
    slider = _slider(call.finished(scene), args.get("path"))
    stops = sorted({*slider["stops"], slider["value"]})
    here = stops.index(slider["value"])
    parts = Parts(call.locale)
    frames: dict[float, PackedFrame] = {}
    deadline = time.monotonic() + _LONGEST_SECONDS
    for index in sorted(range(len(stops)), key=lambda index: abs(index - here)):  # a slow reel is cut at its ends
        moved = with_value(scene, slider["path"], stops[index])
        try:
            picture = call.finished(moved)
        except Refusal:
            if not frames:
                raise
            break
        frames[stops[index]] = parts.frame(with_toolbar(replace(picture, tools=()), lesson, moved))
        if time.monotonic() > deadline:
            break
    content: ExportedPage = {
        "scene": scene.dump(),
        "slider": slider | {"stops": sorted(frames), "limit": None, "beside": "", "counts": False},
        "frames": list(frames.items()),
        "parts": parts.texts(),
        "words": browser_words(call.locale),
    }
    html = render(
        "offline.html",
        call.locale,
        page=lesson.name,
        theme="dark" if args.get("theme") == "dark" else "light",
        styles=Markup(_styles()),
        plotly=Markup(PLOTLY.read_text(encoding="utf-8")),
        modules={"imports": _modules("viewer.js", {})},
        content=Markup(encode(content, call.locale).decode().replace("<", "\\u003c")),
    )
    return download(f"{lesson.name}.html", html)


def _slider(picture: Picture, path: str | None) -> Slider:
    """The one that was moved last; or else the player, or the first."""
    items = [item for cell in picture.cells.values() if not isinstance(cell, Plot | Solid) for item in cell]
    items = [part for item in items for part in (item["items"] if item["type"] == "row" else [item])]
    sliders = [item for item in items if "stops" in item and not item["locked"]]
    if not sliders:
        raise Refusal("code.nothing_fitted")
    return max(sliders, key=lambda item: (item["path"] == path, item["type"] == "player"))


def _styles() -> str:
    sheets = "".join(path.read_text(encoding="utf-8") for path in sorted(WEB.rglob("*.css"), reverse=True))
    font = base64.b64encode((WEB / "fonts" / "maths.woff2").read_bytes()).decode()
    return sheets.replace("../fonts/maths.woff2", f"data:font/woff2;base64,{font}")


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """An import map for a module and all that it imports. Addresses that hold data cannot be relative."""

    def from_the_top(relative: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative[0]))
        _modules(imported, found)
        return imported

    if name not in found:
        found[name] = ""  # in case its imports lead back to it
        source = re.sub(r'(?<=from ")\.[^"]+', from_the_top, (WEB / name).read_text(encoding="utf-8"))
        found[name] = "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()
    return found
