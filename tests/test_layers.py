"""Who may import whom."""

import ast
import importlib.util
import re
import sys
from functools import cache

import pytest

from pages.lessons import COURSE
from tests.support.harness import ROOT

# The kit's parts, each of which may import only those before it. docs/architecture.md has the same order.
LAYERS = re.findall(
    r"`(\w+)(?:/|\.py)`(?=[^|]*\|[^|]*\|$)",
    (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").partition("| In `pages/kit/`")[2].split("\n\n")[0],
    re.MULTILINE,
)
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in ("core", "pages")
    for path in (ROOT / folder).rglob("*.py")
}


def within(package):
    return [module for module in FILES if f"{module}.".startswith(f"{package}.")]


@cache
def statements(module):
    nodes = ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8")))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


@cache
def imports(module):
    package = module if FILES[module].name == "__init__.py" else module.rpartition(".")[0]
    found = set()
    for node in statements(module):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif module != "pages":  # which finds core under either of its names
            source = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            found |= {name if (name := f"{source}.{alias.name}") in FILES else source for alias in node.names}
    return found


def libraries(*modules):
    return {name.split(".")[0] for module in modules for name in imports(module)} - sys.stdlib_module_names


def reached_from(*modules):
    found, left = set(), list(modules)
    while left:
        if (module := left.pop()) in FILES and module not in found:
            found.add(module)
            left += imports(module)
    return found


def test_core_needs_only_numpy_and_its_taught_files_stand_alone():
    assert libraries(*within("core")) == {"numpy", "core"}
    taught = set(within("core")) - set(within("core.numerics")) - {"core"}
    assert len(taught) > 5 and reached_from(*taught) == taught


def test_the_kit_imports_downwards():
    assert {module.split(".")[2] for module in within("pages.kit") if module != "pages.kit"} == set(LAYERS)
    for place, layer in enumerate(LAYERS):
        allowed = {
            "pages",
            "pages.kit",
            *(module for low in LAYERS[: place + 1] for module in within(f"pages.kit.{low}")),
        }
        for module in within(f"pages.kit.{layer}"):
            assert imports(module) & FILES.keys() <= allowed, module


@pytest.mark.parametrize("name", COURSE.names)
def test_a_lesson_knows_no_other_lesson_and_no_host(name):
    own = within(f"pages.lessons.{name}")
    beyond = [module for layer in LAYERS[LAYERS.index("tables") :] for module in within(f"pages.kit.{layer}")]
    assert (reached_from(*own) - set(own)).isdisjoint([*within("pages.lessons"), *beyond])


def test_no_kit_module_serves_only_one_lesson():
    users = {name: reached_from(*within(f"pages.lessons.{name}")) for name in COURSE.names}
    for module in set(within("pages.kit")) - reached_from("pages.kit.hosts.streamlit"):
        if FILES[module].name != "__init__.py":
            assert sum(module in reached for reached in users.values()) >= 2, module


def test_the_order_the_folders_and_the_pages_agree():
    folders = [path.parent.name for path in (ROOT / "pages" / "lessons").glob("*/lesson.py")]
    pages = [path.stem for path in (ROOT / "pages").glob("[a-z]*.py")]
    assert sorted(COURSE.names) == sorted(folders) == sorted(pages)
    assert [COURSE.lesson(name).name for name in COURSE.names] == COURSE.names


def test_one_file_imports_streamlit():
    assert [module for module in FILES if "streamlit" in libraries(module)] == ["pages.kit.hosts.streamlit"]
    assert not re.search(r"(import|from) streamlit", (ROOT / "__main__.py").read_text(encoding="utf-8"))


def test_imports_hold_under_any_package_name():
    for module in *within("core"), *within("pages.kit"), *within("pages.lessons"):
        for node in statements(module):
            names = (
                [alias.name for alias in node.names]
                if isinstance(node, ast.Import)
                else [node.module] * (not node.level)
            )
            assert not {name.split(".")[0] for name in names} & {"core", "pages", "tests", "benchmarks"}, module


def test_no_lesson_needs_a_library_that_a_browser_lacks():
    needed = libraries(*(module for module in within("pages") if module not in within("pages.kit.hosts")))
    assert "numpy" in needed and not needed & {"pandas", "scipy", "pyarrow", "threadpoolctl"}


def test_tests_do_not_import_the_benchmarks():
    texts = [path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("*.py")]
    assert not any(re.search(r"^\s*(from|import) benchmarks", text, re.MULTILINE) for text in texts)
