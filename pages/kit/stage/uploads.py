"""A table from the user, as a lesson's data. web/picker.js is the other side.

A request holds the `files`, the `answers` about them, and the `choice` of columns if the visitor has made one.
"""

from dataclasses import asdict, replace
from typing import Any

import numpy as np
from markupsafe import Markup

from pages.kit.frame import render
from pages.kit.lesson import Args, Lesson
from pages.kit.scene import Dataset, Need, Scene
from pages.kit.scene.split import split_like
from pages.kit.tables import NO_CLASS, Choice, Question, Selection, Table, choose, completed, read_table
from pages.kit.words import Refusal, say

from .files import contents
from .grid import grid_html
from .wire import Message


def upload(lesson: Lesson[Any], scene: Scene, args: Args) -> Message:
    """Load a table. `upload` is its id and name, and `pick` a click that changes the choice.

    A table that is only `offered` was loaded in another lesson. It never replaces work, and is passed over in silence.
    The reply's `upload` is what the menu of examples should list.
    """
    label, offered, need = args.get("upload"), args.get("offered"), lesson.need_of(scene)
    is_same_file = label is not None and _file_id(label["id"]) == _file_id(scene.example)
    table = read_table(contents(args), args.get("answers", {}))
    choice = _choice_in(scene.data, table, need) if offered and is_same_file else _choice_of(args, table)
    if pick := args.get("pick"):
        choice = _picked(completed(table, need, choice), need, *pick)
    chosen = _attempt(table, need, choice)
    drawer = _drawer(args, table, need, choice, chosen)
    if isinstance(chosen, Refusal):
        if offered:
            return {"upload": label if isinstance(chosen, Question) else None}
        return {"notice": chosen.message(), "drawer": drawer | {"open": True}}

    # A large table is held in one form at a time.
    del table
    X, y, roles, names, classes, notes = chosen.X, chosen.y, chosen.roles, chosen.names, chosen.classes, chosen.notes
    del chosen
    data = Dataset.of(X, y, names, roles, classes, origin="upload").remembering_split()
    del X
    if offered:
        if not _gives_way(lesson, scene, data):
            return {"upload": label}
        notes = [say("frame.opened_on", files=_file_names(args)), *notes]
    if is_same_file:
        data = split_like(data, scene.data)
    return {
        "scene": lesson.with_data(replace(scene, example=label["id"] if label else ""), data),
        "upload": label,
        "notice": render("loaded.html", notes=Markup(" ").join(notes)),
        "drawer": drawer,
    }


def describe(lesson: Lesson[Any], scene: Scene, args: Args) -> Message:
    """The grid alone. With no `choice` at all, it is of the table that the scene was made from."""
    table, need = read_table(contents(args), args.get("answers", {})), lesson.need_of(scene)
    choice = _choice_of(args, table) if "choice" in args else _choice_in(scene.data, table, need)
    return {"drawer": _drawer(args, table, need, choice, _attempt(table, need, choice))}


def _attempt(table: Table, need: Need, choice: Choice) -> Selection | Refusal:
    try:
        return choose(table, need, choice)
    except Refusal as refusal:
        return refusal.with_traceback(None)


def _file_id(upload_id: str) -> str:
    """Each way of reading a file has an id of its own: the file's, a slash and a number."""
    return upload_id.rpartition("/")[0] or upload_id


def _file_names(args: Args) -> str:
    return ", ".join(file["name"] for file in args["files"])


def _drawer(args: Args, table: Table, need: Need, choice: Choice, chosen: Selection | Refusal) -> Message:
    shown = chosen.choice if isinstance(chosen, Selection) else completed(table, need, choice)
    html = grid_html(_file_names(args), table, need, shown, chosen, args.get("start"))
    return {"name": "preview", "html": html, "choice": asdict(choice) | {"scope": table.scope}}


def _choice_of(args: Args, table: Table) -> Choice:
    """Columns that were chosen in another sheet, or the other way round, mean nothing in this one."""
    choice = args.get("choice")
    if not choice or choice.get("scope", table.scope) != table.scope:
        return Choice()
    features = choice.get("features")
    return Choice(None if features is None else tuple(features), choice.get("target"), choice.get("positive"))


def _choice_in(data: Dataset, table: Table, need: Need) -> Choice:
    """The columns that have the data's names. If they are the defaults, the visitor has chosen nothing yet."""
    default = _attempt(table, need, Choice())
    if isinstance(default, Selection) and (default.names, default.classes) == (data.names, data.classes):
        return Choice()
    unused = {place: column.name for place, column in enumerate(table.columns)}
    places = []
    for name in data.names:
        places.append(next((place for place in unused if unused[place] == name), NO_CLASS))
        unused.pop(places[-1], None)
    if NO_CLASS in (places[:-1] if need.canvas else places):
        return Choice()
    return Choice(tuple(places[:-1]), places[-1], data.classes[1] if data.classes else None)


def _picked(choice: Choice, need: Need, slot: str, value: str) -> Choice:
    """The choice after a click. A column has one use, so the use that it leaves gets a default."""
    if slot == "positive":
        return replace(choice, positive=value)
    place, features = int(value), list(choice.features or ())
    if slot == "target":
        rest = [None if other == place else other for other in features]
        if len(rest) > need.least and None in rest:
            rest.remove(None)
        return Choice(tuple(rest), place, choice.positive if place == choice.target else None)
    if slot in ("feature", "no_feature"):
        ticked = {other for other in features if other is not None} - {place}
        features = [*sorted(ticked | {place} if slot == "feature" else ticked)]
    else:
        index = int(slot.removeprefix("feature"))
        features = [features[index] if other == place else other for other in features]
        features[index] = place
    return Choice(tuple(features)) if place == choice.target else replace(choice, features=tuple(features))


def _gives_way(lesson: Lesson[Any], scene: Scene, data: Dataset) -> bool:
    """Not if it holds the user's work; nor does a table of quantities give way to one that was meant for classes."""
    is_for_classes = not lesson.need.labels and len(np.unique(data.y)) == 2
    return not (lesson.holds_work(scene) or (is_for_classes and scene.data.origin == "upload"))
