"""A table from the user, as a lesson's data."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from markupsafe import Markup

from pages.kit.frame import render, upload_key
from pages.kit.lesson import Args, Lesson
from pages.kit.scene import Dataset, Need, Scene
from pages.kit.scene.split import split_like
from pages.kit.words import Refusal, say

from .files import contents
from .wire import Message

if TYPE_CHECKING:
    from pages.kit.tables import Choice


def upload(lesson: Lesson[Any], scene: Scene, args: Args) -> Message:
    """Load a table. `form` is what the preview's form holds, and `upload` the table's id and name.

    A table that is only `offered` was loaded in another lesson. It never replaces work, and is passed over in silence.
    The reply's `upload` is what the menu of examples should list.
    """
    from pages.kit import tables  # brings pandas, which most visits do without

    form, label, offered = args.get("form", {}), args.get("upload"), args.get("offered")
    answers = {key.removeprefix("answer:"): values[0] for key, values in form.items() if key.startswith("answer:")}
    need = lesson.upload_need(scene) if lesson.upload_need else lesson.need
    table, choice = tables.read_table(contents(args), answers), _choice(form, need)
    files = ", ".join(file["name"] for file in args["files"])
    preview = {"table": table, "need": need, "answers": answers, "files": files, "NO_CLASS": tables.NO_CLASS}
    try:
        chosen = tables.choose(table, need, choice)
    except Refusal as refusal:
        if offered:
            return {"upload": label if isinstance(refusal, tables.Question) else None}
        html = render("preview.html", **preview, choice=choice, chosen=None, refusal=refusal)
        return {"notice": refusal.message(), "drawer": {"name": "preview", "html": html, "open": True}}

    data = Dataset.of(chosen.X, chosen.y, chosen.names, chosen.roles, chosen.classes, origin="upload")
    data, notes, key = data.remembering_split(), chosen.notes, upload_key(label)
    if offered:
        if not _gives_way(lesson, scene, data):
            return {"upload": label}
        notes = [say("frame.opened_on", files=files), *notes]
    elif label and scene.example == key:
        data = split_like(data, scene.data)
        notes = [say("frame.edits_dropped")] * scene.edited + notes
    html = render("preview.html", **preview, choice=chosen.choice, chosen=chosen, refusal=None)
    return {
        "scene": lesson.with_data(replace(scene, example=key), data),
        "upload": label,
        "notice": render("loaded.html", notes=Markup(" ").join(notes)),
        "drawer": {"name": "preview", "html": html, "open": False},
    }


def _choice(form: Args, need: Need) -> "Choice":
    from pages.kit.tables import Choice

    target = int(form["target"][0]) if form.get("target", [""])[0] else None
    features = tuple(int(index) for index in form.get("feature", ()) if index and int(index) != target)
    same_target = form.get("positive_of") == [str(target)]
    positive = form["positive"][0] if same_target and "positive" in form else None
    return Choice(features if len(features) >= need.least else None, target, positive)


def _gives_way(lesson: Lesson[Any], scene: Scene, data: Dataset) -> bool:
    """Not if it holds the user's work; nor does a table of quantities give way to one that was meant for classes."""
    is_for_classes = not lesson.need.labels and len(np.unique(data.y)) == 2
    return not (lesson.holds_work(scene) or (is_for_classes and scene.data.origin == "upload"))
