"""Input to painted picture in Chromium, beside a stock Streamlit page: `python -m benchmarks.page [lesson ...]`.

With `--quick`, only the default scenes. With `--upload`, only 100,000 rows against the stock page with pandas.
With `--3d`, only the views in 3-D.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Any

import numpy as np
from playwright.sync_api import Browser

from pages.lessons import COURSE
from tests.support.distance import distant
from tests.support.harness import Server, chromium
from tests.support.stage_driver import Stage

from .baseline import stock_server, stock_slider
from .lessons import csv_for
from .stopwatch import drag_steps, lap, new_stage, opening, playback, slider_steps
from .timing import print_table

STEPS = 15
DRAG_STEPS = 45
SETTLE_MS = 1000  # for the browser to finish compiling what it has just loaded
SOLID_VIEWS = (
    ("cost_function", "bowl"),
    ("gaussian_kernel", "solid"),
    ("gaussian_kernel", "cut"),
    ("landmarks", "land"),
    ("landmarks", "bumps"),
)
KERNEL_LESSONS = ("landmarks", "svm")


@dataclass(frozen=True)
class Timing:
    lesson: str
    size: int | None  # None is the default scene
    live: list[float | None]  # slider, point drag, landmark drag
    playback: float | None
    opening: float  # the first picture, or from upload to picture
    change: float

    def row(self, stock: float, stock_first: float) -> list[str]:
        return [
            self.lesson,
            f"{self.size:,}" if self.size else "default",
            *("–" if ms is None else f"{ms:.0f} ({stock / ms:.1f}×)" for ms in self.live),
            "–" if self.playback is None else f"{self.playback:.0%}",
            f"{self.opening:.0f}" + ("" if self.size else f" ({self.opening / stock_first:.2f})"),
            f"{self.change:.0f}",
        ]


def first_picture(browser: Browser, url: str) -> float:
    with new_stage(browser) as stage:
        return opening(stage.page, url)


def upload(stage: Stage, content: bytes) -> float:
    file: Any = {"name": "data.csv", "mimeType": "text/csv", "buffer": content}
    return lap(stage.page, "change", partial(stage.page.set_input_files, "input[type=file]", file))


def controls(stage: Stage) -> list[str]:
    return stage.page.locator(".board [data-control]:enabled").evaluate_all("all => all.map(s => s.dataset.control)")


def slowest_slider(stage: Stage) -> float:
    """Each slider in turn, from the same scene."""
    times = []
    for control in controls(stage):
        times.append(slider_steps(stage, control, STEPS))
        stage.act("undo")
    return max(times)


def change_of_lesson(stage: Stage, name: str) -> float:
    stage.act("goto", "home")
    return lap(stage.page, "click", partial(stage.page.click, f'.card[data-value="{name}"]'))


def gestures(stage: Stage) -> list[float | None]:
    slider = slowest_slider(stage)
    point = drag_steps(stage, stage.spot(0.12, 0.6), DRAG_STEPS)  # the press places a point, or takes one that is there
    landmark = None
    if (marker := stage.plot().locator(".trace:has(.textpoint) path.point").first).count():
        box = marker.bounding_box()
        assert box
        landmark = drag_steps(stage, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), DRAG_STEPS)
    return [slider, point, landmark]


def with_data(browser: Browser, url: str, name: str, size: int | None, first: float) -> Timing:
    with new_stage(browser) as stage:
        stage.open(f"{url}/{name}")
        opened = upload(stage, csv_for(name, size)) if size else first
        stage.page.wait_for_timeout(SETTLE_MS)
        live = gestures(stage)
        frames = playback(stage) if stage.page.locator(".player").count() else None
        return Timing(name, size, live, frames, opened, change_of_lesson(stage, name))


def every_lesson(browser: Browser, url: str, stock_url: str, names: Sequence[str], quick: bool) -> None:
    """The baseline is measured between the lessons, so that both see the machine in the same state."""
    timings, stock_moves, stock_firsts = [], [], []
    for name in names:
        pairs = [(first_picture(browser, f"{url}/{name}"), first_picture(browser, stock_url)) for _ in range(3)]
        stock_firsts += [stock for _, stock in pairs]
        stock_moves.append(on_page(browser, stock_url, lambda stage: stock_slider(stage.page, 5)))
        larger = 10 * max(len(COURSE.lesson(name).default.data.rows), 30), 5_000 if name in KERNEL_LESSONS else 200_000
        for size in (None,) if quick else (None, *larger):
            timings.append(with_data(browser, url, name, size, median(ours for ours, _ in pairs)))
    stock, stock_first = median(stock_moves), median(stock_firsts)
    print(f"Stock baseline: {stock:.0f} ms a slider move, {stock_first:.0f} ms to the first picture\n")
    head = ["Lesson", "Points", "Slider", "Point drag", "Landmark drag", "Playback", "First picture", "Change"]
    print_table(head, [timing.row(stock, stock_first) for timing in timings])


def on_page(browser: Browser, url: str, measure: Callable[[Stage], float]) -> float:
    with new_stage(browser) as stage:
        opening(stage.page, url)
        return measure(stage)


def in_3d(view: str, stage: Stage) -> float:
    stage.page.click(f'.board button[value="{view}"]')
    stage.page.wait_for_timeout(2000)
    return slider_steps(stage, controls(stage)[0], STEPS)


def solid_views(browser: Browser, url: str) -> None:
    rows = [
        [name, view, f"{on_page(browser, f'{url}/{name}', partial(in_3d, view)):.0f}"] for name, view in SOLID_VIEWS
    ]
    print_table(["Lesson", "3-D view", "Slider"], rows)


def large_uploads(browser: Browser, url: str, stock_url: str) -> None:
    content = csv_for("gradient_descent", 100_000)

    def stock_upload() -> float:
        with new_stage(browser) as stage:
            stage.page.goto(f"{stock_url}?upload=1")
            stage.page.wait_for_selector("input[type=file]", state="attached")
            return upload(stage, content)

    our_upload = partial(on_page, browser, f"{url}/gradient_descent", partial(upload, content=content))
    ours, stock = np.median([(our_upload(), stock_upload()) for _ in range(9)], axis=0)
    print(f"100,000 rows, upload to picture: {ours:.0f} ms; stock page {stock:.0f} ms ({stock / ours:.1f}×)\n")


def main() -> None:
    quick = "--quick" in sys.argv
    names = [name for name in COURSE.names if name in sys.argv] or COURSE.names
    with chromium() as browser, Server() as server, stock_server() as stock_app:
        for url in stock_app.url, f"{server.url}/{names[0]}":  # warm both servers
            on_page(browser, url, lambda _: 0)
        if "--upload" in sys.argv:
            large_uploads(browser, server.url, stock_app.url)
            return
        if "--3d" in sys.argv:
            solid_views(browser, server.url)
            return
        every_lesson(browser, server.url, stock_app.url, names, quick)
        if quick:
            return
        with distant(server.port, 0.15) as far:
            pairs = [[on_page(browser, f"{url}/{name}", slowest_slider) for url in (server.url, far)] for name in names]
            frames = on_page(browser, f"{far}/gradient_descent", playback)
        rows = [
            [name, f"{near:.0f}", f"{away:.0f}", f"{away / near:.2f}"]
            for name, (near, away) in zip(names, pairs, strict=True)
        ]
        print_table(["Lesson", "Slider on loopback", "With 150 ms added", "Ratio"], rows)
        print(f"Playback with 150 ms added: {frames:.0%}\n")
        solid_views(browser, server.url)
        large_uploads(browser, server.url, stock_app.url)


if __name__ == "__main__":
    main()
