import pytest
from playwright.sync_api import expect

from tests.support.harness import Server, chromium
from tests.support.stage_driver import Stage

expect.set_options(timeout=30_000)  # two browsers share the machine


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens an address in a new browser profile. The test fails on a console error or a request to another host."""
    contexts, faults = [], []

    def open_page(address, *, outages=False, **options):
        url = address if "://" in address else f"{server.url}/{address}"
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, "locale": "en-GB", **options})
        contexts.append(context)
        context.set_default_timeout(60_000)
        page = context.new_page()
        own = ("/".join(url.split("/")[:3]), "data:", "blob:")

        def on_console(message):
            # On a deep link, Streamlit first probes for its server beneath the lesson's own address.
            if message.type == "error" and not outages and "/_stcore/" not in message.location["url"]:
                faults.append(message.text)

        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        stage = Stage(page)
        stage.open(url)
        return stage

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
