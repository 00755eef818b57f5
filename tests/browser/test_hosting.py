"""The app under the conditions that docs/deploy.md describes."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, Server, free_port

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
    stage.page.wait_for_timeout(8000)  # long enough for Streamlit to raise its own dialog
    with server:
        assert stage.readout("J") > cost
        expect(stage.page.locator(".reconnecting")).to_be_hidden()
        stage.page.mouse.up()
        stage.page.mouse.click(*stage.spot(0.9, 0.05))
        assert stage.readout("points") == 20_002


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
        stage.page.wait_for_function("window.query?.startsWith('?s=1.')")
        inside.locator('[data-action="share"]').click()
        expect(inside.locator("[data-link]")).to_have_value(re.compile(rf"{server.port}/gradient_descent\?"))
        stage.page.keyboard.press("Escape")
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
