"""A lesson in a browser page, used as a person would. For benchmarks and browser tests."""

import json
from typing import Any

from playwright.sync_api import Locator, Page

Place = tuple[float, float]

_PIXELS = """(area, [x, y]) => {
  const { xaxis, yaxis } = area.querySelector(".graph")._fullLayout, box = area.getBoundingClientRect();
  return [box.left + xaxis._offset + xaxis.c2p(x), box.top + yaxis._offset + yaxis.c2p(y)];
}"""

# Cells glide to their places in a tour.
_SETTLED = """() => Promise.allSettled(
  [...document.querySelectorAll(".board > *")].flatMap(cell => cell.getAnimations()).map(glide => glide.finished)
).then(() => null)"""


class Stage:
    def __init__(self, page: Page) -> None:
        self.page = page

    def open(self, url: str) -> None:
        self.page.goto(url)
        self.wait()

    def wait(self) -> None:
        """Until every edit has its picture."""
        self.page.wait_for_selector('[data-stage][aria-busy="false"]')
        self.page.evaluate(_SETTLED)

    def frames(self) -> int:
        return int(self.page.get_attribute("[data-stage]", "data-frame") or 0)

    def readout(self, name: str) -> Any:
        self.wait()
        return json.loads(self.page.get_attribute(f'[data-readout="{name}"]', "data-value") or "null")

    def plot(self, name: str = "data") -> Locator:
        return self.page.locator(f'[data-plot="{name}"]')

    def slider(self, control: str) -> Locator:
        return self.page.locator(f'input[type=range][data-control="{control}"]')

    def ranges(self, plot: str = "data") -> list[float]:
        script = "graph => [...graph._fullLayout.xaxis.range, ...graph._fullLayout.yaxis.range]"
        return self.plot(plot).locator(".graph").evaluate(script)

    def pixel(self, x: float, y: float, plot: str = "data") -> Place:
        """Where a place in the plot's own units is in the page."""
        left, top = self.plot(plot).evaluate(_PIXELS, [x, y])
        return left, top

    def spot(self, across: float, up: float, plot: str = "data") -> Place:
        """The same, for shares of the plot's width and height."""
        left, right, bottom, top = self.ranges(plot)
        return self.pixel(left + across * (right - left), bottom + up * (top - bottom), plot)

    def drag(self, start: Place, end: Place, release: bool = True) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        if release:
            self.page.mouse.up()
        self.wait()

    def type_value(self, control: str, value: object) -> None:
        box = self.page.locator(f'.slider[data-hide="{control}"] input[type=number]')
        box.fill(str(value))
        box.press("Enter")
        self.wait()

    def act(self, action: str, value: str | None = None) -> None:
        """Press a button of the frame."""
        which = "" if value is None else f':is([value="{value}"], [data-value="{value}"])'
        button = f'[data-action="{action}"]{which}'
        if (
            not self.page.locator(f"{button}:visible").count()
            and (menu := self.page.locator(f".menu:has({button})")).count()
        ):
            menu.locator("summary").click()
        self.page.locator(f"{button}:visible").first.click()
        self.wait()

    def upload(self, files: Any) -> None:
        before = self.frames()
        self.page.set_input_files("input[type=file]", files)
        self.page.wait_for_selector(f'[data-stage]:not([data-frame="{before}"])[aria-busy="false"]')
