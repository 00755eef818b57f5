"""Runs the stage's unit tests, which are beside this file."""

import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("node"), reason="the stage's unit tests need Node.js 20.10 or later")
def test_the_stages_units():
    files = sorted(Path(__file__).parent.glob("*.test.js"))
    run = subprocess.run(["node", "--experimental-detect-module", "--test", *files], capture_output=True, text=True)
    assert files and run.returncode == 0, run.stdout + run.stderr
