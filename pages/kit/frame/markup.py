"""The parts of a page that do not change with the scene."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from .. import folder_of, tours
from ..course import Course
from ..lesson import Lesson
from ..protocol import GuideStep, Setup, TableRules
from ..scene.base import VERSIONS
from ..scene.codec import LARGEST_FILE, LARGEST_TABLE, MOST_SLIDES
from ..scene.dataset import MOST_DRAWN
from ..scene.fields import Rows, label_of
from ..words import Locale, Text, math, namespace, say


@cache
def _templates(locale: Locale) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: value.worded(locale) if isinstance(value, Text) else value,
    )
    templates.globals.update(say=lambda key, **fields: say(key, **fields).worded(locale), locale=locale)
    return templates


def render(template: str, locale: Locale, /, **values: Any) -> Markup:
    compiled = _templates(locale).get_template(template)
    context = compiled.new_context(values)
    html = Markup("".join(compiled.root_render_func(context)))
    context.vars.clear()  # a macro and its context form a cycle, which would keep a large table until a collection
    return html


def browser_words(locale: Locale) -> dict[str, Markup]:
    symbols = {f"symbol_{key}": Markup(name[locale.language]) for key, name in namespace("symbols").items()}
    return {key: say(f"browser.{key}").worded(locale) for key in namespace("browser")} | symbols


def _setup(course: Course, html: Markup, title: str, locale: Locale) -> Setup:
    return {
        "html": html,
        "title": title,
        "lang": locale.language,
        "notation": locale.notation,
        "words": browser_words(locale),
        "guide": (),
        "tables": {},
        "limits": {"table": LARGEST_TABLE, "file": LARGEST_FILE, "slides": MOST_SLIDES},
        "versions": VERSIONS,
        "lessons": course.names,
    }


def _sketch(lesson: str) -> Markup:
    file = folder_of(lesson) / "sketch.svg"
    return Markup(
        file.read_text(encoding="utf-8") if file.exists() else '<svg viewBox="0 0 100 80" aria-hidden="true"/>'
    )


def home_setup(course: Course, locale: Locale) -> Setup:
    return _setup(course, render("home.html", locale, course=course, sketch=_sketch), "ThetaLab", locale)


def lesson_setup(course: Course, lesson: Lesson[Any], locale: Locale) -> Setup:
    guide: list[GuideStep] = [
        {"question": bool(step.reveal), "challenge": bool(step.goal)} for step in tours.guide(lesson.name)
    ]
    marks: dict[str, TableRules] = {
        name: {
            "title": label_of(spec, name).worded(locale),
            "columns": [math(column).worded(locale) for column in spec.columns],
            "least": spec.least,
            "most": spec.most,
        }
        for name, spec in lesson.scene.specs().items()
        if isinstance(spec, Rows) and spec.listed
    }
    tables: dict[str, TableRules] = {
        "data": {"title": say("frame.data").worded(locale), "columns": [], "least": 0, "most": MOST_DRAWN},
        **marks,
    }
    html = render("lesson.html", locale, course=course, lesson=lesson, guide=guide)
    title = say(f"{lesson.name}.title").worded(locale).striptags()
    return _setup(course, html, f"{title} · ThetaLab", locale) | {"guide": guide, "tables": tables}
