"""The controls and text in a picture's panels. A control names a field of the scene by its `path`.

`then` names a command that runs after the field is set.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from .protocol import Item, Slider
from .scene import Scene
from .scene.fields import Number, Options, label_of
from .scene.paths import value_at
from .words import NO_TEXT, Text, html, say


def text(kind: str, words: Text) -> Item:
    return {"type": "text", "kind": kind, "html": words}


def heading(words: Text) -> Item:
    return text("heading", words)


def formula(words: Text) -> Item:
    return text("formula", words)


def note(words: Text) -> Item:
    return text("note", words)


def why(words: Text) -> Item:
    """An aside for experts, folded until it is asked for. It folds again if its words change."""
    return note(html('<details class="why"><summary>{}</summary><div>{}</div></details>', say("frame.why"), words))


def verdict(tone: str, words: Text) -> Item:
    """The lesson's judgement of this scene. `tone` is "good", "warn", "bad" or "plain"."""
    return text(f"verdict {tone}", words)


def words_of(item: Item) -> Text:
    return item["html"] if item["type"] == "text" else NO_TEXT


def progress_bar(label: Text, share: float) -> Item:
    return note(html('<label class="progress">{} <progress value="{:.3f}"></progress></label>', label, share))


def _number(scene: Scene, path: str) -> Number:
    spec = scene.specs()[path]
    assert isinstance(spec, Number)
    return spec


def slider(
    scene: Scene,
    path: str,
    label: Text | None = None,
    colour: str = "ink",
    *,
    within: tuple[float, float] | None = None,
    stops: Sequence[float] | None = None,
    limit: tuple[float, Text] | None = None,
    beside: Text | str = "",
    value: float | None = None,
    locked: bool = False,
    control: str = "",
    then: str = "",
) -> Slider:
    """A live slider with a box for typed values. `path` is a field, or a `cell_path`.

    `within` narrows the field's range, `stops` replaces it, and neither may follow the slider's own value.
    `limit` marks a value on the track. `value` is the one in use, where that is not the scene's.
    """
    return {
        "type": "slider",
        "path": path,
        "control": control or path,
        "label": label or label_of(_number(scene, path), path),
        "colour": colour,
        "stops": _number(scene, path).stops(within) if stops is None else stops,
        "limit": limit,
        "beside": beside,
        "value": value_at(scene, path) if value is None else value,
        "locked": locked,
        "then": then,
    }


def player(scene: Scene, path: str, stops: Sequence[float]) -> Slider:
    """A slider over whole steps, with play, step and rewind. A run that ends early shows its last step."""
    step = min(value_at(scene, path), stops[-1])
    return slider(scene, path, colour="theta", stops=stops, value=step) | {"type": "player", "counts": True}


def typed(scene: Scene, path: str) -> Item:
    """A box for a number in the scene."""
    label = label_of(_number(scene, path), path)
    return {"type": "typed", "path": path, "label": label, "value": value_at(scene, path)}


def typed_command(command: str, label: Text, value: float | None, optional: bool = False) -> Item:
    """A box for a derived number. What is typed goes to `command` as `value`. An `optional` one may be empty."""
    return {"type": "typed", "path": command, "label": label, "value": value, "command": command, "optional": optional}


def options(
    scene: Scene, path: str, label: Text, names: Mapping[Any, Text], then: str = "", menu: bool = False
) -> Item:
    """Buttons, or a `menu`, for a choice, several choices, or a whole number."""
    spec = scene.specs()[path]
    many = isinstance(spec, Options) and spec.many
    return {
        "type": "menu" if menu else "options",
        "path": path,
        "label": label,
        "options": list(names.items()),
        "many": many,
        "then": then,
    }


def toggle(path: str, label: Text, then: str = "") -> Item:
    return {"type": "toggle", "path": path, "label": label, "then": then}


def button(command: str, label: Text, *, enabled: bool = True, **args: Any) -> Item:
    """Sends one of the lesson's commands. The command "set" takes fields and their values."""
    return {"type": "button", "command": command, "args": args, "label": label, "enabled": enabled}


def row(*items: Item) -> Item:
    """Small controls side by side."""
    return {"type": "row", "items": items}
