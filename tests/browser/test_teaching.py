"""Tours, challenges, decks, and what every lesson owes a class."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pages.kit import tours
from pages.kit.words import Locale
from pages.lessons import COURSE

from .legibility import fits_one_screen, unreadable
from .reading import saved, text_file


def serious_faults(stage):
    found = Axe().run(stage.page, context="[data-stage]").response["violations"]
    return [
        (fault["id"], node["html"], node["failureSummary"])
        for fault in found
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("zh", "dark")])
@pytest.mark.parametrize("lesson", COURSE.names)
def test_the_tour_by_keyboard_on_one_screen(visit, lesson, language, scheme):
    stage = visit(f"{lesson}?lang={language}", color_scheme=scheme, reduced_motion="reduce")
    assert unreadable(stage) == []
    assert fits_one_screen(stage)
    assert serious_faults(stage) == []
    caption = stage.page.locator("[data-guide-caption]")
    turns = [turn for step in tours.guide(lesson) for turn in (step, step.reveal) if turn]
    for place, turn in enumerate(turns):
        stage.page.keyboard.press("PageDown" if place % 2 else "ArrowRight")
        stage.wait()
        assert shows(caption, turn.words, language), place
        assert stage.page.locator(".notice").is_hidden(), place
        assert (unreadable(stage), fits_one_screen(stage)) == ([], True), place
        if not place:
            assert stage.page.locator("[data-stage] :is(button, input, select, summary):visible").count() <= 14
    assert serious_faults(stage) == []


def shows(element, text, language):
    script = "(node, html) => node.textContent === new DOMParser().parseFromString(html, 'text/html').body.textContent"
    return element.evaluate(script, str(text.worded(Locale(language))))


@pytest.mark.parametrize("lesson", COURSE.names)
def test_a_click_adds_a_point_and_the_first_slider_redraws(visit, lesson):
    stage = visit(lesson)
    points = stage.readout("points")
    stage.page.mouse.click(*stage.spot(0.04, 0.96))
    assert stage.readout("points") == points + 1
    before = stage.page.inner_text(".screen")
    slider = stage.page.locator(".board [data-control]:enabled").first
    slider.press("Home" if slider.input_value() == slider.get_attribute("max") else "End")
    stage.wait()
    assert stage.page.inner_text(".screen") != before


def test_the_home_page_and_the_drawers_are_accessible(visit):
    assert serious_faults(visit("")) == []
    stage = visit("gradient_descent")
    stage.upload(text_file("small.csv", "a,b\n1,2\n2,3\n4,4\n"))
    stage.act("dismiss")
    for action in [("share",), *(("drawer", name) for name in ("preview", "table", "deck", "keys", "export"))]:
        stage.page.keyboard.press("Escape")
        stage.act(*action)
        assert serious_faults(stage) == []
    stage.act("command", "code")
    assert serious_faults(stage) == []
    expect(stage.page.locator("figure [aria-live]").first).to_contain_text("3 points of b against a")


def test_a_challenge_is_judged_live(visit):
    stage = visit("gradient_descent")
    stage.page.get_by_role("button", name="Challenge").click()
    assert stage.readout("won") is False
    stage.type_value("alpha", 0.9)
    assert stage.readout("won") is True
    stage.plot().focus()
    for key in "]", "ArrowUp":
        stage.page.keyboard.press(key)
    assert stage.readout("won") is False


def test_a_deck_is_built_reordered_saved_and_presented_across_lessons(visit, tmp_path):
    stage = visit("gradient_descent")
    for lesson, caption in ("gradient_descent", "<b>last</b>"), ("cost_function", "first"):
        stage.act("goto", lesson)
        stage.type_value("size", len(caption))
        stage.act("drawer", "deck")
        stage.page.fill('[data-drawer="deck"] textarea', caption)
        stage.act("add_slide")
    stage.page.get_by_label("Move earlier 2").click()
    deck = saved(stage, lambda: stage.act("save", "deck"), tmp_path)

    other = visit("svm")
    other.upload(deck)
    other.act("play_deck")
    expect(other.page.locator("[data-guide-caption]")).to_have_text("first")
    assert other.readout("points") == 5 and "/cost_function" in other.page.url
    expect(other.page.locator(".top")).to_be_hidden()
    other.page.reload()
    other.wait()
    other.page.keyboard.press("PageDown")
    expect(other.page.locator("[data-guide-caption]")).to_have_text("<b>last</b>")
    assert other.readout("points") == 11 and "/gradient_descent" in other.page.url


def test_points_are_carried_through_the_classification_lessons(visit):
    stage = visit("polynomial_boundary")
    stage.type_value("size", 37)
    for lesson in "gaussian_kernel", "landmarks", "svm":
        stage.act("carry", lesson)
        assert stage.readout("points") == 37 and f"/{lesson}" in stage.page.url
