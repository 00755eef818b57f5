"""Real input in Chromium, timed to the painted picture. Times are in milliseconds."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from tests.support.stage_driver import Place, Stage

_PLAYBACK = """async () => {
  const stage = document.querySelector("[data-stage]"), play = document.querySelector("[data-player=play]");
  const first = +stage.dataset.frame, start = await new Promise(requestAnimationFrame);
  let now = start;
  play.click();
  while (play.classList.contains("playing") && now - start < 5000) now = await new Promise(requestAnimationFrame);
  if (play.classList.contains("playing")) play.click();
  return (stage.dataset.frame - first) / ((now - start) * 60 / 1000);
}"""


@contextmanager
def new_stage(browser: Browser) -> Iterator[Stage]:
    """A visitor with an empty cache."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, locale="en-GB")
    context.set_default_timeout(120_000)
    context.add_init_script(path=Path(__file__).with_suffix(".js"))
    yield Stage(context.new_page())
    context.close()


def _result(page: Page) -> float:
    return page.wait_for_function("laps[0]", polling=30).json_value()


def opening(page: Page, url: str) -> float:
    page.goto(url, wait_until="commit")
    return _result(page)


def lap(page: Page, event: str, act: Callable[[], object]) -> float:
    page.evaluate("type => arm(type)", event)
    page.wait_for_timeout(random.uniform(20, 37))  # so that input falls anywhere in the display's cycle
    act()
    return _result(page)


def held_moves(page: Page, start: Place, places: Sequence[Place], hover_ms: float = 0) -> float:
    """The median over moves with the button held."""
    page.mouse.move(*start)
    page.wait_for_timeout(hover_ms)
    page.mouse.down()
    laps = [lap(page, "pointermove", partial(page.mouse.move, *place)) for place in places]
    page.mouse.up()
    return median(laps)


def slider_steps(stage: Stage, control: str, count: int) -> float:
    """From hovering for 0.4 s, one stop after another, none of them shown before."""
    slider = stage.slider(control)
    box = slider.bounding_box()
    assert box
    last, here = slider.evaluate("s => [s.max - s.min, s.value - s.min].map(span => Math.round(span / s.step))")
    thumb = 15.4
    stride = max(1, round(3 * last / box["width"]))  # a move must be long enough to reach another stop

    def place(stop: int) -> Place:
        return box["x"] + thumb / 2 + (box["width"] - thumb) * stop / last, box["y"] + box["height"] / 2

    stops = max(range(here + stride, last + 1, stride), range(here - stride, -1, -stride), key=len)
    return held_moves(stage.page, place(here), [place(stop) for stop in stops[:count]], hover_ms=400)


def drag_steps(stage: Stage, start: Place, count: int) -> float:
    stage.wait()
    return held_moves(stage.page, start, [(start[0] + 2 + 2 * k, start[1] + 3 * (k % 4)) for k in range(1, count + 1)])


def playback(stage: Stage) -> float:
    """The share of a 60 Hz display's frames that show a new picture."""
    stage.page.click('[data-player="rewind"]')
    stage.page.hover('[data-player="play"]')
    stage.page.wait_for_timeout(400)
    return stage.page.evaluate(_PLAYBACK)
