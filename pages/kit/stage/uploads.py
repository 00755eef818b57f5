"""A table from the user, as a lesson's data."""

from dataclasses import replace
from typing import Any

import numpy as np
from markupsafe import Markup

from pages.kit.frame import render
from pages.kit.lesson import Args, Lesson
from pages.kit.scene import Dataset, Need, Scene
from pages.kit.scene.split import split_like
from pages.kit.tables import NO_CLASS, Choice, Question, Selection, Table, choose, read_table
from pages.kit.words import Refusal, say

from .files import contents
from .wire import Message


def upload(lesson: Lesson[Any], scene: Scene, args: Args) -> Message:
    """Load a table. `form` is what the preview's form holds, and `upload` the table's id and name.

    A table that is only `offered` was loaded in another lesson. It never replaces work, and is passed over in silence.
    The reply's `upload` is what the menu of examples should list.
    """
    label, offered, need = args.get("upload"), args.get("offered"), lesson.need_of(scene)
    table, choice = _table(args), _choice(args.get("form", {}), need)
    try:
        chosen = choose(table, need, choice)
    except Refusal as refusal:
        if offered:
            return {"upload": label if isinstance(refusal, Question) else None}
        return {"notice": refusal.message(), "drawer": _preview(args, table, need, choice, refusal=refusal)}

    data = Dataset.of(chosen.X, chosen.y, chosen.names, chosen.roles, chosen.classes, origin="upload")
    data, notes = data.remembering_split(), chosen.notes
    if offered:
        if not _gives_way(lesson, scene, data):
            return {"upload": label}
        notes = [say("frame.opened_on", files=_file_names(args)), *notes]
    elif label and scene.example == label["id"]:
        data = split_like(data, scene.data)
    return {
        "scene": lesson.with_data(replace(scene, example=label["id"] if label else ""), data),
        "upload": label,
        "notice": render("loaded.html", notes=Markup(" ").join(notes)),
        "drawer": _preview(args, table, need, chosen.choice, chosen),
    }


def describe(lesson: Lesson[Any], scene: Scene, args: Args) -> Message:
    """The preview of the table that the scene was made from, with the columns that are in use."""
    table, need, data = _table(args), lesson.need_of(scene), scene.data
    unused = {place: column.name for place, column in enumerate(table.columns)}
    places = []
    for name in data.names:
        places.append(next((place for place in unused if unused[place] == name), NO_CLASS))
        unused.pop(places[-1], None)
    choice = Choice(tuple(places[:-1]), places[-1], data.classes[1] if data.classes else None)
    return {"drawer": _preview(args, table, need, choice, choose(table, need, choice))}


def _answers(args: Args) -> dict[str, str]:
    form = args.get("form", {})
    return {key.removeprefix("answer:"): values[0] for key, values in form.items() if key.startswith("answer:")}


def _table(args: Args) -> Table:
    return read_table(contents(args), _answers(args))


def _file_names(args: Args) -> str:
    return ", ".join(file["name"] for file in args["files"])


def _preview(
    args: Args,
    table: Table,
    need: Need,
    choice: Choice,
    chosen: Selection | None = None,
    refusal: Refusal | None = None,
) -> Message:
    """It opens by itself only if it needs an answer."""
    about = {"table": table, "need": need, "answers": _answers(args), "files": _file_names(args), "NO_CLASS": NO_CLASS}
    html = render("preview.html", **about, choice=choice, chosen=chosen, refusal=refusal)
    return {"name": "preview", "html": html, "open": bool(refusal)}


def _choice(form: Args, need: Need) -> Choice:
    target = int(form["target"][0]) if form.get("target", [""])[0] else None
    features = tuple(int(index) for index in form.get("feature", ()) if index and int(index) != target)
    same_target = form.get("positive_of") == [str(target)]
    positive = form["positive"][0] if same_target and "positive" in form else None
    return Choice(features if len(features) >= need.least else None, target, positive)


def _gives_way(lesson: Lesson[Any], scene: Scene, data: Dataset) -> bool:
    """Not if it holds the user's work; nor does a table of quantities give way to one that was meant for classes."""
    is_for_classes = not lesson.need.labels and len(np.unique(data.y)) == 2
    return not (lesson.holds_work(scene) or (is_for_classes and scene.data.origin == "upload"))
