"""The project as a whole: its layers, and the examples in its docs."""

import ast
import doctest
import re
import sys

import pytest

import core
from benchmarks.harness import ROOT


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_imports_run_from_pages_to_kit_to_core():
    in_core = {name.split(".")[0] for path in (ROOT / "core").rglob("*.py") for name in imports(path)}
    assert in_core - sys.stdlib_module_names == {"numpy"}
    in_pages = {name for path in (ROOT / "pages").rglob("*.py") for name in imports(path)}
    assert {name for name in in_pages if re.match(r"importlib|benchmarks|tests|pages(?!\.kit)", name)} == set()


def test_no_lesson_needs_a_library_that_a_browser_lacks():
    in_pages = {name.split(".")[0] for path in (ROOT / "pages").rglob("*.py") for name in imports(path)}
    assert "numpy" in in_pages and not in_pages & {"pandas", "scipy", "pyarrow"}


def test_the_library_page_is_true(monkeypatch):
    package = type(sys)("thetalab")
    package.core = core
    monkeypatch.setitem(sys.modules, "thetalab", package)
    page = (ROOT / "docs" / "core.md").read_text(encoding="utf-8")
    text = page.replace("```", "").replace("thetalab.core.errors", "core.errors")
    examples = doctest.DocTestParser().get_doctest(text, {}, "core.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > 10 and not failed
    assert [name for name in core.__all__ if name.islower() and f"`{name}" not in page] == []


def test_the_lesson_in_the_architecture_page_draws():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    names = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    scene = names["LESSON"].default
    assert names["LESSON"].draw(scene).facts["J"] == pytest.approx(((scene.data.y - 1) ** 2).mean() / 2)
