"""A table from the user, as a lesson's data."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from pages.kit.frame import render
from pages.kit.lesson import Args, Lesson
from pages.kit.scene import Dataset, Scene
from pages.kit.scene.split import split_like
from pages.kit.words import Refusal, say

from .files import contents
from .wire import Message


def upload(lesson: Lesson[Any], scene: Scene, args: Args) -> Message:
    """Load a table. `form` is what the preview's form holds, once the user has changed it."""
    from pages.kit import tables  # brings pandas, which most visits do without

    form = args.get("form", {})
    answers = {key.removeprefix("answer:"): values[0] for key, values in form.items() if key.startswith("answer:")}
    need = lesson.upload_need(scene) if lesson.upload_need else lesson.need
    table = tables.read_table(contents(args), answers)
    target = int(form["target"][0]) if form.get("target", [""])[0] else None
    features = tuple(int(index) for index in form.get("feature", ()) if index and int(index) != target)
    same_target = form.get("positive_of") == [str(target)]
    choice = tables.Choice(
        features if len(features) >= need.least else None,
        target,
        form["positive"][0] if same_target and "positive" in form else None,
    )
    preview = {"table": table, "need": need, "answers": answers, "files": [file["name"] for file in args["files"]]}
    preview["NO_CLASS"] = tables.NO_CLASS
    try:
        chosen = tables.choose(table, need, choice)
    except Refusal as refusal:
        html = render("preview.html", **preview, choice=choice, chosen=None, refusal=refusal)
        return {"notice": refusal.message(), "drawer": {"name": "preview", "html": html, "open": True}}
    data = Dataset.of(chosen.X, chosen.y, chosen.names, chosen.roles, chosen.classes, origin="upload")
    data, notes = data.remembering_split(), chosen.notes
    if form and scene.data.origin == "upload":
        data = split_like(data, scene.data)
        notes = [say("frame.edits_dropped")] * scene.edited + notes
    html = render("preview.html", **preview, choice=chosen.choice, chosen=chosen, refusal=None)
    return {
        "scene": lesson.with_data(replace(scene, example=""), data),
        "notice": render("loaded.html", notes=Markup(" ").join(notes)),
        "drawer": {"name": "preview", "html": html, "open": False},
    }
