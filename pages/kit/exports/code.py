"""A NumPy script that reproduces the numbers on screen, with its scikit-learn equivalent.

Each lesson has a template in scripts/ with the blocks `numpy` and `sklearn`, which find the data in X and y.
"""

import textwrap
from pathlib import Path
from typing import Any

import jinja2
import orjson

from pages.kit.frame import render
from pages.kit.lesson import Args, Lesson
from pages.kit.scene import Scene
from pages.kit.words import Refusal, say

from .sharing import download

_WIDTH = 100

_scripts = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("scripts")),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_scripts.globals["comment"] = lambda key: f"# {say(key).striptags()}"


def _wrapped(rows: list[list[float]]) -> str:
    text = ", ".join(repr(row).replace(" ", "") for row in rows)
    return textwrap.fill(text, _WIDTH, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)


def cells(lesson: Lesson[Any], scene: Scene) -> list[str]:
    """The data, the NumPy version and the scikit-learn version."""
    data = scene.data
    picture = lesson.finished(scene)
    if not picture.facts:
        raise Refusal("code.nothing_fitted")
    columns = picture.columns_of(data)
    values = {"scene": scene, "data": data, "facts": picture.facts, "columns": columns}
    # repr keeps a user's names as string literals, whatever they hold.
    names = repr([name.unescape() for name in columns.names.values()])
    rows = "" if data.bulk else _wrapped(data.drawn[:, [*columns.names, -1]].tolist())
    template = _scripts.get_template(f"{lesson.name}.py.jinja")
    blocks = ["".join(template.blocks[name](template.new_context(values))) for name in ("numpy", "sklearn")]
    opening = _scripts.get_template("data.py.jinja").render(values, lesson=lesson.name, names=names, rows=rows)
    return [cell.strip() for cell in (opening, *blocks)]


def show_code(lesson: Lesson[Any], scene: Scene, _args: Args) -> dict[str, Any]:
    opening, numpy, sklearn = cells(lesson, scene)
    html = render("code.html", opening=opening, numpy=numpy, sklearn=sklearn, needs_csv=bool(scene.data.bulk))
    return {"drawer": {"name": "code", "html": html, "open": True}}


def save_script(lesson: Lesson[Any], scene: Scene, _args: Args) -> dict[str, Any]:
    return download(f"{lesson.name}.py", "\n\n".join(cells(lesson, scene)) + "\n")


def save_notebook(lesson: Lesson[Any], scene: Scene, _args: Args) -> dict[str, Any]:
    blank: dict[str, Any] = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "cells": [blank | {"id": f"cell-{place}", "source": cell} for place, cell in enumerate(cells(lesson, scene))],
    }
    return download(f"{lesson.name}.ipynb", orjson.dumps(notebook, option=orjson.OPT_INDENT_2).decode())
