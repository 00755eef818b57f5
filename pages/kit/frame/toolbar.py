"""The parts of the frame that follow the scene: readouts, tools and the example's controls."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import orjson
from markupsafe import Markup

from pages.kit.examples import REAL
from pages.kit.figures.plot import swatch
from pages.kit.formulas import num, percent, vector
from pages.kit.lesson import Lesson
from pages.kit.panels import slider, text
from pages.kit.picture import Item, Picture, Tool
from pages.kit.scene import Scene
from pages.kit.words import math, say


def with_toolbar(picture: Picture, lesson: Lesson[Any], scene: Scene) -> Picture:
    cells = {
        "readouts": _readouts(picture, scene),
        "tools": [_tool(tool) for tool in picture.tools],
        "example": _example(lesson, scene),
        "held_out": [slider(scene, "held_out", say("frame.held_out"), "held", then="hold_out")],
    }
    return replace(picture, cells={**picture.cells, **cells})


def _readouts(picture: Picture, scene: Scene) -> list[Item]:
    facts = {"points": len(scene.data.rows), **picture.facts}
    shown: dict[str, Callable[[Any], Markup]] = {
        "points": lambda count: say("frame.one_point") if count == 1 else say("frame.points", count=f"{count:,}"),
        "theta": lambda theta: math("θ = {theta}", theta=vector(theta, 5, most=3)),
        "J": lambda cost: math("J = {cost}", cost=num(cost)),
        "accuracy": lambda share: say("frame.accuracy", share=percent(share)),
        "won": lambda won: say("frame.won" if won else "frame.not_won"),
    }
    return [
        _readout(name, facts[name], words(facts[name])) for name, words in shown.items() if facts.get(name) is not None
    ]


def _readout(name: str, value: Any, words: Markup) -> Item:
    exact = orjson.dumps(np.asarray(value).tolist()).decode()
    return text(f"note readout-{name}", Markup(f'<span data-readout="{name}" data-value="{exact}">{words}</span>'))


def _tool(tool: Tool) -> Item:
    look = tool.style["look"]
    return {
        "type": "tool",
        "name": tool.name,
        "path": tool.path,
        "row": tool.row,
        "label": swatch(look) + look["name"],
    }


def _example(lesson: Lesson[Any], scene: Scene) -> list[Item]:
    names = [(name, say(f"examples.{name}")) for name in lesson.examples]
    own = [] if scene.example in lesson.examples else [("", say("examples.own"))]
    menu = {
        "type": "menu",
        "path": "example",
        "label": say("frame.example"),
        "options": own + names,
        "then": "example",
    }
    if own or scene.example in REAL or scene.example == "none":
        return [menu]
    return [
        menu,
        slider(scene, "noise", say("frame.noise"), then="example"),
        slider(scene, "size", say("frame.size"), then="example"),
    ]
