"""A table from the user, as a lesson's data. web/page/picker.js is the other side."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..frame import render
from ..lesson import Args, Call, Lesson
from ..protocol import ColumnChoice, Drawer, Reply, malformed
from ..scene import Dataset, DataShape, Scene
from ..scene.split import split_like
from ..tables import NO_CLASS, Choice, Question, Selection, Table, choose, completed, read_table
from ..words import Refusal, html, say
from .grid import grid_html


def upload(call: Call) -> tuple[Scene, Reply]:
    """Load a table. One that is only `offered` never replaces work, and is passed over in silence.

    The reply's `upload` is what the menu of examples should list.
    """
    lesson, scene, args = call.lesson, call.scene, call.args
    label, offered, wanted = args.get("upload"), args.get("offered"), lesson.shape_for(scene)
    is_same_file = label is not None and _file_id(label["id"]) == _file_id(scene.example)
    table = read_table(_contents(args), args.get("answers", {}))
    choice = _choice_in(scene.data, table, wanted) if offered and is_same_file else _choice_of(args, table)
    if pick := args.get("pick"):
        choice = completed(table, wanted, choice)
        try:
            choice = _picked(choice, wanted, *pick)
        except (ValueError, IndexError) as error:
            raise malformed() from error
    chosen = _attempt(table, wanted, choice)
    drawer = _drawer(call, table, wanted, choice, chosen)
    if isinstance(chosen, Refusal):
        if offered:
            return scene, {"upload": label if isinstance(chosen, Question) else None}
        return scene, {"notice": chosen.message(), "drawer": drawer | {"open": True}}

    # A large table is held in one form at a time.
    del table
    X, y, roles, names, classes, notes = chosen.X, chosen.y, chosen.roles, chosen.names, chosen.classes, chosen.notes
    del chosen
    data = Dataset.of(X, y, names, roles, classes, origin="upload").remembering_split()
    del X
    if offered:
        if not _gives_way(lesson, scene, data):
            return scene, {"upload": label}
        notes = [say("frame.opened_on", files=_file_names(args)), *notes]
    if is_same_file:
        data = split_like(data, scene.data)
    scene = lesson.with_data(replace(scene, example=label["id"] if label else ""), data)
    notice = render("loaded.html", call.locale, notes=html(" ").join(notes))
    return scene, {"upload": label, "notice": notice, "drawer": drawer}


def describe(call: Call) -> Reply:
    """The grid alone. With no `choice` at all, it is of the table that the scene was made from."""
    lesson, scene, args = call.lesson, call.scene, call.args
    table, wanted = read_table(_contents(args), args.get("answers", {})), lesson.shape_for(scene)
    choice = _choice_of(args, table) if "choice" in args else _choice_in(scene.data, table, wanted)
    return {"drawer": _drawer(call, table, wanted, choice, _attempt(table, wanted, choice))}


def _attempt(table: Table, wanted: DataShape, choice: Choice) -> Selection | Refusal:
    try:
        return choose(table, wanted, choice)
    except Refusal as refusal:
        return refusal.with_traceback(None)


def _file_id(upload_id: str) -> str:
    """Each way of reading a file has an id of its own: the file's, a slash and a number."""
    return upload_id.rpartition("/")[0] or upload_id


def _file_names(args: Args) -> str:
    return ", ".join(file["name"] for file in args["files"])


def _drawer(call: Call, table: Table, wanted: DataShape, choice: Choice, chosen: Selection | Refusal) -> Drawer:
    shown = chosen.choice if isinstance(chosen, Selection) else completed(table, wanted, choice)
    grid = grid_html(call.locale, _file_names(call.args), table, wanted, shown, chosen, call.args.get("start"))
    chose = ColumnChoice(features=choice.features, target=choice.target, positive=choice.positive, scope=table.scope)
    return {"name": "preview", "html": grid, "choice": chose}


def _choice_of(args: Args, table: Table) -> Choice:
    """Columns that were chosen in another sheet, or the other way round, mean nothing in this one."""
    choice = args.get("choice")
    if not choice or choice.get("scope", table.scope) != table.scope:
        return Choice()
    features = choice.get("features")
    return Choice(None if features is None else tuple(features), choice.get("target"), choice.get("positive"))


def _choice_in(data: Dataset, table: Table, wanted: DataShape) -> Choice:
    """The columns that have the data's names. If they are the defaults, the visitor has chosen nothing yet."""
    default = _attempt(table, wanted, Choice())
    if isinstance(default, Selection) and (default.names, default.classes) == (data.names, data.classes):
        return Choice()
    unused = {place: column.name for place, column in enumerate(table.columns)}
    places = []
    for name in data.names:
        places.append(next((place for place in unused if unused[place] == name), NO_CLASS))
        unused.pop(places[-1], None)
    if NO_CLASS in (places[:-1] if wanted.canvas else places):
        return Choice()
    return Choice(tuple(places[:-1]), places[-1], data.classes[1] if data.classes else None)


def _picked(choice: Choice, wanted: DataShape, slot: str, value: str) -> Choice:
    """The choice after a click. A column has one use, so the use that it leaves gets a default."""
    if slot == "positive":
        return replace(choice, positive=value)
    place, features = int(value), list(choice.features or ())
    if slot == "target":
        rest = [None if other == place else other for other in features]
        if len(rest) > wanted.least_features and None in rest:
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
    is_for_classes = not lesson.takes.labels and len(np.unique(data.y)) == 2
    return not (lesson.holds_work(scene) or (is_for_classes and scene.data.origin == "upload"))


def _contents(args: Args) -> list[tuple[str, bytes]]:
    return [(file["name"], file["content"]) for file in args["files"]]
