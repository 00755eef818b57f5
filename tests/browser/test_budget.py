"""A server that is short of memory makes visitors wait and drops their rows, and they lose nothing."""

import sys
import time

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.harness import ON_LOOPBACK, Server

from .test_files import big_table


@pytest.fixture
def small(tmp_path):
    command = sys.executable, "-m", "tests.browser.small_server", tmp_path / "busy", "run", "streamlit_app.py"
    with Server(command=(*command, ON_LOOPBACK)) as server:
        yield f"{server.url}/gradient_descent"


def occupy(folder):
    (folder / "busy").touch()
    for _ in range(2):  # the first look may have begun before the file was there
        (folder / "busy.seen").unlink()
        while not (folder / "busy.seen").exists():
            time.sleep(0.01)


def expect_waiting(stage):
    expect(stage.page.locator(".transfer")).to_contain_text("Waiting for the server", timeout=60_000)


def test_two_visitors_push_out_each_others_rows(visit, small):
    stages, tables, asked = [visit(small), visit(small)], [big_table(20_000), big_table(25_000)], []
    stages[0].page.on("websocket", lambda socket: socket.on("framereceived", lambda it: asked.append(b"needs_u" in it)))
    stages[0].open(small)
    for stage, (_, y, file) in zip(stages, tables, strict=True):
        stage.upload(file)
        assert stage.readout("J") == pytest.approx(np.mean(y**2) / 2)
    for added, across in enumerate((0.05, 0.2), 1):
        for stage, (x, _, _) in zip(stages, tables, strict=True):
            stage.page.mouse.click(*stage.spot(across, 0.9))
            assert stage.readout("points") == len(x) + added
    assert any(asked)


def test_an_upload_waits_its_turn_while_small_scenes_go_on(visit, small, tmp_path):
    waiter, leaver = visit(small), visit(small)
    occupy(tmp_path)
    for stage in leaver, waiter:
        stage.page.set_input_files("input[type=file]", big_table(30_000)[2])
        expect_waiting(stage)
    leaver.page.get_by_role("button", name="Cancel").click()
    leaver.page.mouse.click(*leaver.pixel(0.5, 3))
    assert leaver.readout("points") == 31
    (tmp_path / "busy").unlink()
    assert waiter.readout("points") == 30_000
    expect(waiter.page.locator(".transfer")).to_have_count(0)


def test_edits_that_are_made_while_waiting_are_kept(visit, small, tmp_path):
    stage = visit(small)
    stage.upload(big_table()[2])
    occupy(tmp_path)
    for across in 0.05, 0.2:
        stage.page.mouse.click(*stage.spot(across, 0.9))
        expect_waiting(stage)
    (tmp_path / "busy").unlink()
    assert stage.readout("points") == 20_002
