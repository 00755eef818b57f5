"""The parts of the frame that follow the scene: readouts, tools and the example's controls."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
from markupsafe import escape

from ..examples import REAL
from ..formulas import num, percent, shortened, vector
from ..lesson import Lesson
from ..panels import button, note, slider, text
from ..picture import Item, Picture, Tool
from ..plots import swatch
from ..protocol import Options, UploadLabel
from ..scene import TEST, VALIDATION, Scene
from ..scene.split import reachable_shares, shown_share
from ..words import Text, html, say

_LONGEST_NAME = 22
_COST_NAMES = {None: "cost", True: "cost_with_penalty", False: "cost_without_penalty"}


def with_toolbar(picture: Picture, lesson: Lesson[Any], scene: Scene, upload: UploadLabel | None = None) -> Picture:
    """`upload` is the id and name of the last table that the user loaded, if this lesson can use it."""
    cells: dict[str, list[Item]] = {
        "readouts": _readouts(picture, scene),
        "tools": [_tool(tool) for tool in picture.tools],
        "example": _example(lesson, scene, upload),
        "split": _split(picture, scene),
        "computed": [{"type": "computed", "path": path, "column": column} for path, column in picture.computed.items()],
    }
    return replace(picture, cells={**picture.cells, **cells})


def _readouts(picture: Picture, scene: Scene) -> list[Item]:
    facts = {"points": scene.data.size, **picture.facts}
    shown: dict[str, Callable[[Any], Text]] = {
        "points": lambda count: say("frame.one_point") if count == 1 else say("frame.points", count=f"{count:,}"),
        "theta": lambda theta: say(
            "frame.own_theta" if facts.get("scaled") else "frame.theta", theta=vector(theta, 5, most=3)
        ),
        "J": lambda cost: say(f"frame.{_COST_NAMES[facts.get('penalised')]}", cost=num(cost)),
        "accuracy": lambda share: say("frame.accuracy", share=percent(share)),
        "won": lambda won: say("frame.won" if won else "frame.not_won"),
    }
    return [
        text(f"note readout-{name}", _readout(name, facts[name], words(facts[name])))
        for name, words in shown.items()
        if facts.get(name) is not None
    ]


def _readout(name: str, value: Any, words: Text) -> Text:
    exact = msgspec.json.encode(np.asarray(value).tolist()).decode()
    return html('<span data-readout="{}" data-value="{}">{}</span>', name, exact, words)


def _split(picture: Picture, scene: Scene) -> list[Item]:
    """The shares are counted from the rows, whatever was asked for."""
    data, stops, items = scene.data, reachable_shares(scene.data), []
    for role, name, colour, path, command in (
        (VALIDATION, "validation", "held", "held_out", "hold_out"),
        (TEST, "test", "pink", "test_share", "hold_for_test"),
    ):
        count, cost = data.counts[role], picture.facts.get(f"J_{name}")
        words = _readout(f"{name}_points", count, say(f"frame.{name}_points", count=f"{count:,}"))
        items += [
            slider(scene, path, colour=colour, stops=stops, value=shown_share(data, role), then=command),
            note(words if cost is None else words + say("frame.cost_there", cost=num(cost, 5))),
        ]
    restore = button("split_as_in_file", say("frame.split_as_in_file"), enabled=data.is_resplit)
    return [*items, restore] if data.file_split else items


def _tool(tool: Tool) -> Item:
    look = tool.style["look"]
    return {
        "type": "tool",
        "name": tool.name,
        "path": tool.path,
        "row": tool.row,
        "label": swatch(look) + look["name"],
    }


def _example(lesson: Lesson[Any], scene: Scene, upload: UploadLabel | None) -> list[Item]:
    names = [(name, say(f"examples.{name}")) for name in lesson.examples]
    table = [(upload["id"], escape(shortened(upload["name"], _LONGEST_NAME)), "open_upload")] if upload else []
    own = scene.edited or scene.example not in [value for value, *_ in (*table, *names)]
    menu: Options = {
        "type": "menu",
        "path": "example",
        "label": say("frame.example"),
        "options": [*table, *[("", say("examples.own"))] * own, *names],
        "value": "" if own else scene.example,
        "then": "example",
    }
    if scene.example not in lesson.examples or scene.example in (*REAL, "none"):
        return [menu]
    # Locked and not removed, or the first edit would shift the page under the hand that makes it.
    return [
        menu,
        slider(scene, "noise", locked=own, then="points"),
        slider(scene, "size", value=scene.data.size, locked=own, then="points"),
    ]
