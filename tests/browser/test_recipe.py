"""The recipe for a new lesson in docs/architecture.md, followed to the end in a copy of the project."""

import re
import shutil
import subprocess
import sys

from tests.conftest import SHARED_DATA
from tests.support.harness import ROOT

NAME = "level_line"


def test_a_folder_a_page_and_a_line_give_a_lesson_that_passes_every_check(tmp_path):
    copy = tmp_path / "project"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", "node_modules", "__pycache__", ".*_cache")
    )
    if SHARED_DATA.is_dir():
        shutil.copytree(SHARED_DATA, tmp_path / "shared" / "data")
    recipe = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").partition("## Adding a lesson")[2]
    (order, line), *files = re.findall(r"`(pages/\S+)`:\n\n```\w+\n(.*?)```", recipe, re.DOTALL)
    listed = (copy / order).read_text(encoding="utf-8")
    (copy / order).write_text(listed.replace("    ],\n", f"{line}    ],\n", 1), encoding="utf-8")
    for path, text in [(re.search(r"an empty `(.*?)`", recipe)[1], ""), *files]:
        (copy / path).parent.mkdir(exist_ok=True)
        (copy / path).write_text(text, encoding="utf-8")

    def run(*command):
        result = subprocess.run([sys.executable, "-m", *command], cwd=copy, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout
        return result.stdout

    run("ruff", "check", "pages")
    report = run("pytest", "-v", "-k", f"{NAME} or test_layers")
    for checks in "test_every_lesson", "test_random_walk", "test_layout", "test_teaching":
        assert re.search(rf"{checks}\.py::\S*{NAME}\S* PASSED", report), checks
