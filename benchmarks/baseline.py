"""The stock Streamlit page that ThetaLab's times are compared with."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from tests.support.harness import ON_LOOPBACK, STREAMLIT_RUN, Server

from .stopwatch import lap


@contextmanager
def stock_server() -> Iterator[Server]:
    """Run from this folder, where ThetaLab's configuration does not reach."""
    command = (*STREAMLIT_RUN, "stock_app.py", ON_LOOPBACK, "--browser.gatherUsageStats=false")
    with Server(command=command, folder=Path(__file__).parent) as server:
        yield server


def stock_slider(page: Page, count: int) -> float:
    """A stock slider reports on release, so the clock starts there."""
    box = page.get_by_test_id("stSlider").bounding_box()
    thumb = page.get_by_test_id("stSliderThumbValue").bounding_box()
    assert box and thumb
    x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] + 6
    laps = []
    for _ in range(count):
        page.mouse.move(x, y)
        page.mouse.down()
        x += box["width"] / 50
        page.mouse.move(x, y)
        page.wait_for_timeout(300)
        laps.append(lap(page, "pointerup", page.mouse.up))
    return median(laps)
