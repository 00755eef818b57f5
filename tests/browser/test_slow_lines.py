"""Long uploads and replies, over a relay that is slow in both directions."""

import pytest
from playwright.sync_api import expect

from tests.support.distance import distant
from tests.support.harness import Server

from .test_files import big_table

ROWS = 150_000
BITS_PER_SECOND = 8e6
BASE64 = 4 / 3


@pytest.fixture(scope="module")
def file():
    return big_table(ROWS)[2]


def start_upload(stage, file):
    """Returns once the server has some of it."""
    stage.page.set_input_files("input[type=file]", file)
    stage.page.locator(".transfer:has(progress:not([value='0']))").filter(has_text="Sending").wait_for()


def test_an_upload_shows_its_progress_and_crosses_once_in_pieces(visit, server, file):
    with distant(server.port, 0.05, BITS_PER_SECOND) as slow:
        stage, sent = visit(f"{slow}/"), []
        stage.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(len(frame))))
        stage.open(f"{slow}/gradient_descent")
        start_upload(stage, file)
        assert stage.readout("points") == ROWS
        expect(stage.page.locator(".transfer")).to_have_count(0)

        stage.page.click(".notice [data-action=drawer]")
        stage.page.get_by_label("Target, y: x").click()
        stage.wait()
        expect(stage.plot().locator(".ytitle")).to_have_text("x")
        assert 1 < sum(sent) / (BASE64 * len(file["buffer"])) < 1.2

        stage.page.keyboard.press("Escape")
        stage.act("drawer", "export")
        with stage.page.expect_download() as download:
            stage.page.click('[data-action="command"][value="csv"]')
            stage.page.locator(".transfer").filter(has_text="Receiving").wait_for()
        assert download.value.path().read_bytes().count(b"\n") == ROWS + 1


def test_an_upload_can_be_cancelled(visit, server, file):
    with distant(server.port, 0.05, BITS_PER_SECOND) as slow:
        stage = visit(f"{slow}/gradient_descent")
        start_upload(stage, file)
        stage.page.get_by_role("button", name="Cancel").click()
        expect(stage.page.locator(".notice")).to_contain_text("Cancelled")
        stage.page.mouse.click(*stage.pixel(0.5, 3))
        assert stage.readout("points") == 31


def test_an_upload_goes_on_in_a_shorter_piece_after_the_line_drops(visit, server, file):
    stage, sizes = visit("", outages=True), []

    def relay(browser_side):
        server_side = browser_side.connect_to_server()

        def pass_on(message):
            sizes.append(len(message))
            if len(message) > 500_000 and max(sizes[:-1]) <= 500_000:
                return browser_side.close()
            return server_side.send(message)

        browser_side.on_message(pass_on)

    stage.page.route_web_socket("**/_stcore/stream", relay)
    stage.open(f"{server.url}/gradient_descent")
    stage.upload(file)
    assert stage.readout("points") == ROWS
    dropped = next(index for index, size in enumerate(sizes) if size > 500_000)
    assert next(size for size in sizes[dropped + 1 :] if size > 10_000) < 100_000


def test_a_restarted_server_is_sent_the_file_again(visit, file):
    server = Server()
    with server:
        stage = visit(f"{server.url}/gradient_descent", outages=True)
        stage.upload(file)
        stage.page.click(".notice [data-action=drawer]")
    with server:
        stage.page.get_by_label("Target, y: x").click()
        stage.wait()
        expect(stage.plot().locator(".ytitle")).to_have_text("x")
        assert stage.readout("points") == ROWS
