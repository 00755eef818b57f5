import subprocess
import sys
import zipfile
from pathlib import Path

import psutil
import pytest

from tests.support.harness import ROOT, Server


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder with the wheel's contents, as pip would lay them out."""
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, ROOT], check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        assert {Path(name).parts[0].split("-")[0] for name in wheel.namelist()} == {"thetalab"}
        wheel.extractall(folder)
    return folder


def test_the_package_is_a_library(installed):
    script = "from thetalab.core import cost; print(cost([1, 2, 3], [2, 4, 6], [0, 2]))"
    assert float(subprocess.check_output([sys.executable, "-c", script], cwd=installed)) == 0


def test_the_command_serves_on_this_machine_only(installed, visit):
    with Server(command=(sys.executable, "-m", "thetalab"), folder=installed) as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} <= {"127.0.0.1", "::1"}
        stage = visit(f"{server.url}/gradient_descent")
        assert stage.readout("points") == 30
        stage.page.close()


def test_every_lesson_imports_and_draws_with_no_top_level_name(installed):
    script = """
import sys
from thetalab.pages.kit.protocol import Request
from thetalab.pages.kit.stage.visit import Visit
from thetalab.pages.lessons import COURSE
assert all("frame" in Visit(COURSE, name).answer(Request(setup=True)) for name in COURSE.names)
print(*{"core", "pages", "streamlit"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=installed).split() == []
