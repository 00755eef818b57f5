"""No text is cut or covered, and making room for it moves nothing under the hand."""

import pytest
from playwright.sync_api import expect

from pages.kit import tours
from pages.lessons import COURSE

from .legibility import fits_one_screen, settle, unreadable

SCREENS = {1366: 768, 1280: 720, 1024: 768, 390: 844}
LINES = ("ex1data1.txt", "ex1data2.txt", "ex5data1.mat")
CLASSES = ("ex2data1.txt", "ex2data2.txt", "ex6data1.mat", "ex6data2.mat", "ex6data3.mat")
LONG = "Words that were not there before, and that need several more lines than the old ones. " * 3

SPOIL = """([selector, style, html]) => {
  const node = document.querySelector(selector);
  node.style.cssText += style;
  if (html) node.insertAdjacentHTML("beforeend", html);
}"""
PLACES = """selector => [...document.querySelectorAll(selector)].flatMap(node => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x, y, width, height];
})"""
NOTIFY = """async html => {
  const { notify } = await import(document.querySelector('link[href$="/shell.js"]').href);
  notify(html);
}"""


def resize(stage, width):
    stage.page.set_viewport_size({"width": width, "height": SCREENS[width]})


def places(stage, selector=".area, .track"):
    settle(stage)
    return stage.page.evaluate(PLACES, selector)


def unmoved(before):
    return pytest.approx(before, abs=0.1)


def lengthen(stage, *selectors):
    for selector in selectors:
        stage.page.evaluate(SPOIL, [selector, "", f"<span>{LONG}</span>"])


def course_files(name):
    lesson = COURSE.lesson(name)
    need = lesson.takes
    return CLASSES if need.labels and not lesson.shape_for(lesson.default).canvas else LINES


def at_every_width(stage, state):
    faults = []
    now = stage.page.viewport_size["width"]
    for width in sorted(SCREENS, key=lambda width: abs(width - now)):
        resize(stage, width)
        faults += [f"{state}, {width} px: {fault}" for fault in unreadable(stage)]
    return faults


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("lesson", COURSE.names)
def test_all_text_can_be_read(visit, shared_data, lesson, language):
    stage = visit(f"{lesson}?lang={language}")
    faults = at_every_width(stage, "default")
    for name in course_files(lesson):
        stage.upload(shared_data / "course" / name)
        expect(stage.page.locator(".notice")).to_be_visible()
        faults += at_every_width(stage, name)
    stage.act("drawer", "preview")
    faults += at_every_width(stage, "drawer")
    stage.page.keyboard.press("Escape")
    if steps := tours.guide(lesson):
        fullest = max(steps, key=lambda step: (len(step.show), len(step.en)))
        faults += at_every_width(visit(f"{lesson}?lang={language}&step={steps.index(fullest) + 1}"), "tour")
    assert not faults, "\n".join(faults)


def test_the_checker_finds_each_kind_of_fault(visit):
    stage = visit("feature_scaling")
    stage.page.evaluate(NOTIFY, "A notice")
    panel = '[data-panel="units"]'
    for selector, style, html, fault in [
        (f"{panel} table", "width: 60rem", "", "is cut at the side by div.panel"),
        (panel, "min-height: 0; height: 3rem", "", "is cut short by div.panel"),
        (".legend", "margin-top: 0.9rem", "", "is cut short by figcaption"),
        (".lead h1", "flex: 0 0 9rem; overflow: hidden; white-space: nowrap; text-overflow: ellipsis", "", "by h1"),
        (".notes", "width: 200vw", "", "is cut at the side by div"),
        (".graph .xtick text", "translate: -30rem", "", "is cut at the side"),
        (".graph .xtick text", "font-size: 9rem", "", "runs into"),
        (".board .slider [type=number]", "min-width: 0; width: 2rem", "", "is too long for its box"),
        (".toolbar select", "width: 4rem", "", "is too long for its box"),
        (".notes", "", '<p style="width: 2em; word-break: break-all">293081</p>', "breaks 293081 over two lines"),
        (".readout-J", "font-size: 6px", "", "is too small"),
        (".messages", "inset: 3rem 0 auto; pointer-events: none", "", "is under div.notice"),
    ]:
        assert unreadable(stage) == []
        style_before = stage.page.locator(selector).first.get_attribute("style") or ""
        stage.page.evaluate(SPOIL, [selector, style, html])
        assert fault in "\n".join(unreadable(stage)), selector
        stage.page.locator(selector).first.evaluate("(node, style) => node.style.cssText = style", style_before)
        if html:
            stage.page.locator(selector).evaluate("node => node.lastChild.remove()")


def test_long_numbers_are_whole(visit, shared_data):
    stage = visit("feature_scaling")
    stage.upload(shared_data / "course" / "ex1data2.txt")
    stage.page.click('button[value="range"]')
    stage.type_value("step", 10**9)
    stage.type_value("raw_alpha", 1.23456e-9)
    expect(stage.page.locator('[data-panel="predict"]')).to_contain_text("293081")
    assert at_every_width(stage, "range scaling") == []
    stage.act("goto", "polynomial_boundary")
    stage.upload(shared_data / "course" / "ex2data1.txt")
    stage.type_value("lambda", 7.07107e-5)
    stage.act("drawer", "table")
    assert at_every_width(stage, "every digit of the coordinates") == []


@pytest.mark.parametrize("width", [1366, 390])
def test_longer_text_waits_for_the_hand_and_then_gets_room(visit, width):
    stage = visit("normal_equation", viewport={"width": width, "height": SCREENS[width]})
    slider = stage.slider("alpha")
    slider.hover()
    stage.page.mouse.down()
    plots = ".area" if width > 900 else '[data-plot="data"]'  # on a phone, what is further down may give way
    held = f'{plots}, [data-control="alpha"]'
    before, frames = places(stage, held), stage.frames()
    lengthen(stage, ".lead h1", "figcaption b", ".panel .heading", ".panel .formula", ".verdict")
    box = slider.bounding_box()
    stage.page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
    stage.wait()
    assert stage.frames() > frames
    assert places(stage, held) == unmoved(before)
    stage.page.mouse.up()
    assert places(stage, held) != unmoved(before)
    assert unreadable(stage) == []


def test_no_slider_moves_a_plot_or_itself(visit):
    stage = visit("", viewport={"width": 1024, "height": 768})
    for lesson in COURSE.names:
        stage.act("goto", lesson)
        for slider in stage.page.locator(".board [data-control]:enabled").all():
            slider.scroll_into_view_if_needed()
            box = slider.bounding_box()
            held = f'.area, [data-control="{slider.get_attribute("data-control")}"]'
            before, middle = places(stage, held), box["y"] + box["height"] / 2
            stage.page.mouse.move(box["x"] + 0.9 * box["width"], middle)
            stage.page.mouse.down()
            for share in 0.9, 0.02:
                stage.page.mouse.move(box["x"] + share * box["width"], middle)
                stage.wait()
                assert places(stage, held) == unmoved(before), lesson
            stage.page.mouse.up()
            stage.page.keyboard.press("Control+z")
            stage.wait()


def test_a_notice_moves_nothing_and_leaves_the_whole_board_in_view(visit):
    stage = visit("feature_scaling")
    before = places(stage)
    stage.page.evaluate(NOTIFY, 'Sending <progress value="0.4"></progress> <button>Undo</button>')
    assert places(stage) == unmoved(before)
    assert fits_one_screen(stage)
    stage.page.evaluate(NOTIFY, LONG * 3)
    assert places(stage) == unmoved(before)
    assert unreadable(stage) == []
    stage.page.evaluate("document.querySelector('[data-stage]').scrollTop = 1e6")
    scrolled = places(stage)
    stage.act("dismiss")
    assert places(stage) == unmoved(scrolled)


def test_what_cannot_wrap_is_set_smaller_until_it_fits(visit):
    stage = visit("normal_equation", viewport={"width": 390, "height": SCREENS[390]})
    stage.slider("alpha").hover()
    stage.page.mouse.down()
    stage.page.mouse.move(100, stage.slider("alpha").bounding_box()["y"] + 10)
    stage.wait()
    stage.page.evaluate(SPOIL, [".panel > .formula mtr", "", "<mtd><mn>−1.2345</mn></mtd>"])
    assert unreadable(stage) != []
    stage.page.mouse.up()
    assert unreadable(stage) == []
