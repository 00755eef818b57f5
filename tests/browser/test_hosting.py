"""The app under the conditions that docs/deploy.md describes."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.harness import ON_LOOPBACK, ROOT, Server, free_port

from .test_files import big_table


def test_a_restart_in_the_middle_of_a_drag(visit):
    server = Server()
    with server:
        stage = visit(f"{server.url}/gradient_descent", outages=True)
        stage.upload(big_table()[2])
        end = stage.spot(0.3, 0.95)
        stage.drag(stage.spot(0.05, 0.9), stage.spot(0.1, 0.9), release=False)
        cost = stage.readout("J")
    stage.page.mouse.move(*end)
    expect(stage.page.locator(".reconnecting")).to_be_visible()
    stage.page.wait_for_selector('[data-testid="stDialog"]', state="attached")
    with server:
        assert stage.readout("J") > cost
        expect(stage.page.locator(".reconnecting")).to_be_hidden()
        stage.page.mouse.up()
        stage.page.mouse.click(*stage.spot(0.9, 0.05))
        assert stage.readout("points") == 20_002


def test_typing_goes_on_through_an_outage(visit):
    with Server() as server:
        stage = visit(f"{server.url}/gradient_descent", outages=True)
        stage.act("drawer", "deck")
        caption = stage.page.locator('[data-drawer="deck"] textarea')
        caption.click()
    stage.page.wait_for_selector('[data-testid="stDialog"]', state="attached")
    stage.page.keyboard.type("pq?")
    expect(caption).to_have_value("pq?")
    stage.page.keyboard.press("Tab")
    stage.page.keyboard.press("Enter")
    stage.page.get_by_label("Remove 1").click()
    expect(stage.page.locator(".removed")).to_contain_text("pq?")


@pytest.mark.parametrize("file", ["plotly.min.js", "theme.css", "session.js"])
def test_a_file_that_fails_to_load_is_reported_and_fetched_again(visit, server, file):
    stage = visit("", outages=True)
    stage.page.route(f"**/{file}", lambda route: route.abort())
    stage.page.goto(f"{server.url}/gradient_descent")
    warning = stage.page.get_by_role("alert").filter(has_text="could not be loaded")
    warning.wait_for()
    stage.page.unroute(f"**/{file}")
    assert stage.readout("points") == 30
    expect(warning).to_have_count(0)


def test_an_upload_leaves_the_memory_of_an_idle_server(visit, tmp_path):
    report = tmp_path / "held"

    def wait_until_held(expected):
        deadline = time.monotonic() + 60
        while (held := report.exists() and report.read_text()) != expected:
            assert time.monotonic() < deadline, held
            time.sleep(0.1)

    command = (sys.executable, "-m", "tests.browser.watched_server", report, "run", "streamlit_app.py", ON_LOOPBACK)
    with Server("--server.disconnectedSessionTTL=8", command=command) as server:
        stage = visit(f"{server.url}/gradient_descent", outages=True)
        file = big_table()[2]
        stage.upload(file | {"buffer": b"confidential" + file["buffer"]})
        stage.page.mouse.click(*stage.spot(0.05, 0.9))
        wait_until_held("UndrawnRows Visit file name")
        stage.page.close()
        wait_until_held("")


def test_under_a_base_path_inside_a_frame(visit):
    with Server(base="~/+") as server:
        stage = visit(f"{server.url}/", outages=True)
        host = server.url.removesuffix("~/+") + "host"
        frame = f'<iframe src="{server.url}/gradient_descent" width="1300" height="740"></iframe>'
        listener = "<script>onmessage = ({ data }) => data.queryParams && (window.query = data.queryParams)</script>"
        stage.page.route(host, lambda route: route.fulfill(content_type="text/html", body=frame + listener))
        stage.page.goto(host)
        inside = stage.page.frame_locator("iframe")
        inside.locator('[data-plot="data"]').click(position={"x": 110, "y": 30})
        expect(inside.locator('[data-readout="points"]')).to_have_attribute("data-value", "31")
        stage.page.wait_for_function("window.query?.startsWith('?s=2.')")
        inside.locator(".actions summary").click()
        inside.locator('[data-action="share"]').click()
        expect(inside.locator("[data-link]")).to_have_value(re.compile(rf"{server.port}/gradient_descent\?"))
        stage.page.keyboard.press("Escape")
        inside.locator("nav summary").click()
        inside.locator('nav [data-value="cost_function"]').click()
        expect(inside.locator("nav [aria-current]")).to_contain_text("Cost function")


@contextmanager
def nginx(folder, ports):
    """The documented configuration, on free loopback ports."""
    documented = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "deploy.md").read_text(encoding="utf-8"), re.S)[1]
    port = free_port()
    config = documented.replace("listen 80", f"listen 127.0.0.1:{port}")
    for example, replica in zip((8501, 8502), ports, strict=True):
        config = config.replace(f"127.0.0.1:{example};", f"127.0.0.1:{replica};")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths} {config} }}"
    (folder / "nginx.conf").write_text(whole)
    with subprocess.Popen(["nginx", "-e", folder / "errors", "-c", folder / "nginx.conf"]) as process:
        time.sleep(0.5)
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def test_two_replicas_behind_nginx_when_the_one_in_use_stops(visit, tmp_path):
    if not shutil.which("nginx"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    first, second = Server(), Server()
    with nginx(tmp_path, (first.port, second.port)) as url:
        with first:
            stage = visit(f"{url}/gradient_descent", outages=True)
            stage.upload(big_table()[2])
            second.__enter__()
        try:
            stage.page.mouse.click(*stage.spot(0.05, 0.9))
            assert stage.readout("points") == 20_001
        finally:
            second.__exit__()
