"""Whether all the text on the page can be read."""

from pathlib import Path

_CHECKER = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
# A display frame brings the new size to the page's observers, and the task after it sees what they did.
_SETTLED = """async () => {
  await document.fonts.ready;
  for (const animation of document.querySelector("[data-stage]").getAnimations({ subtree: true }))
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
}"""


def settle(stage):
    stage.page.evaluate(_SETTLED)


def unreadable(stage):
    """A line for each text that is cut, covered, broken or too small."""
    return stage.page.evaluate(f"async () => {{ await ({_SETTLED})();\n{_CHECKER}\nreturn unreadable(); }}")


def fits_one_screen(stage):
    """With room left for the notice, if there is one."""
    board, notice = (stage.page.locator(selector).bounding_box() for selector in (".board", ".notice"))
    return board["y"] + board["height"] <= (notice["y"] if notice else stage.page.viewport_size["height"])
