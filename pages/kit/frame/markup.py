"""The parts of a page that do not change with the scene."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from pages.kit import tours
from pages.kit.lesson import Lesson
from pages.kit.scene.base import VERSIONS
from pages.kit.scene.codec import LARGEST_FILE, LARGEST_TABLE, MOST_SLIDES
from pages.kit.scene.dataset import MOST_DRAWN
from pages.kit.scene.fields import Rows, label_of
from pages.kit.words import Voice, current_voice, math, namespace, say, speaking

from .course import CARRIES, CHAPTERS, LESSONS

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
)
_templates.globals.update(say=say, math=math, CHAPTERS=CHAPTERS, LESSONS=LESSONS, CARRIES=CARRIES)


def render(template: str, **values: Any) -> Markup:
    compiled = _templates.get_template(template)
    context = compiled.new_context({"voice": current_voice(), **values})
    html = Markup("".join(compiled.root_render_func(context)))
    context.vars.clear()  # a macro and its context form a cycle, which would keep a large table until a collection
    return html


def _setup(page: str, template: str, **values: Any) -> dict[str, Any]:
    voice = current_voice()
    return {
        "html": render(template, page=page, **values),
        "title": "ThetaLab" if page == "home" else f"{say(f'course.{page}').striptags()} · ThetaLab",
        "lang": voice.language,
        "notation": voice.notation,
        "words": {key: say(f"browser.{key}") for key in namespace("browser")},
    }


def home_setup(voice: Voice) -> dict[str, Any]:
    with speaking(voice):
        return _setup("home", "home.html")


def lesson_setup(lesson: Lesson[Any]) -> dict[str, Any]:
    guide = [{"caption": tours.caption(step), "challenge": "goal" in step} for step in tours.guide(lesson.name)]
    marks = {
        name: {
            "title": label_of(spec, name),
            "columns": [math(column) for column in spec.columns],
            "least": spec.least,
            "most": spec.most,
        }
        for name, spec in lesson.scene.specs().items()
        if isinstance(spec, Rows)
    }
    tables = {"data": {"title": say("frame.data"), "columns": [], "least": 0, "most": MOST_DRAWN}, **marks}
    return _setup(lesson.name, "lesson.html", guide=guide) | {
        "guide": guide,
        "tables": tables,
        "limits": {"table": LARGEST_TABLE, "file": LARGEST_FILE, "slides": MOST_SLIDES},
        "stored": {"versions": VERSIONS, "lessons": LESSONS},
    }
