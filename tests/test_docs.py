"""The examples in the docs."""

import doctest
import sys

import core
from tests.support.harness import ROOT


def test_the_library_page_is_true(monkeypatch):
    package = type(sys)("thetalab")
    package.core = core
    monkeypatch.setitem(sys.modules, "thetalab", package)
    page = (ROOT / "docs" / "core.md").read_text(encoding="utf-8")
    text = page.replace("```", "").replace("thetalab.core.errors", "core.errors")
    examples = doctest.DocTestParser().get_doctest(text, {}, "core.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > 10 and not failed
    assert [
        name for name in core.__all__ if name.islower() and callable(getattr(core, name)) and f"`{name}" not in page
    ] == []
