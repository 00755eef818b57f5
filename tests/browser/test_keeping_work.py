"""Mixed gestures that must not lose work."""

import pytest
from playwright.sync_api import expect

from .reading import text_file

SMALL = text_file("small.csv", "a,b\n1,2\n2,3\n4,4\n")


@pytest.fixture
def stage(visit):
    return visit("gradient_descent")


def test_playback_is_one_undo_step_beside_the_edits_made_during_it(stage):
    stage.page.click('[data-player="play"]')
    stage.page.mouse.click(*stage.pixel(0.5, 6))
    expect(stage.slider("step")).to_have_attribute("aria-valuetext", "1000", timeout=60_000)
    stage.act("undo")
    stage.act("undo")
    assert stage.readout("points") == 30
    expect(stage.page.locator('[data-action="undo"]')).to_be_disabled()


def test_an_upload_stops_playback_and_outlasts_a_tour_and_a_reload(stage):
    stage.page.click('[data-player="slow"]')
    stage.page.click('[data-player="play"]')
    stage.page.set_input_files("input[type=file]", SMALL)
    expect(stage.page.locator('[data-readout="points"]')).to_have_attribute("data-value", "3")
    expect(stage.page.locator('[data-player="play"]')).to_have_attribute("aria-label", "Play")
    stage.page.keyboard.press("PageDown")
    assert stage.readout("points") == 12
    stage.page.reload()
    stage.wait()
    expect(stage.page.locator("[data-guide-place]")).to_contain_text("1 / ")
    stage.act("guide", "")
    assert stage.readout("points") == 3


def test_each_lesson_is_one_back_entry(stage):
    stage.page.mouse.click(*stage.pixel(0.5, 6))
    stage.page.wait_for_url("**/*s=2.*")
    entries = stage.page.evaluate("history.length")
    for lesson in "svm", "landmarks":
        stage.page.click("nav summary")
        stage.page.click(f'nav [data-value="{lesson}"]')
    expect(stage.page.locator("nav [aria-current]")).to_contain_text("Landmarks", timeout=60_000)
    assert stage.page.evaluate("history.length") == entries + 2
    for title in "Support", "Gradient":
        stage.page.go_back()
        expect(stage.page.locator("nav [aria-current]")).to_contain_text(title, timeout=60_000)
    assert stage.readout("points") == 31


def test_enter_adds_a_point_after_an_undo(stage):
    stage.plot().focus()
    for key in "Enter", "Control+z", "Enter":
        stage.page.keyboard.press(key)
    assert stage.readout("points") == 31


def test_drawers_keep_their_keys_and_entries_and_never_go_stale(stage):
    stage.upload(SMALL)
    stage.act("lang", "zh")
    stage.act("drawer", "preview")
    expect(stage.page.locator(".sheet")).to_be_visible()
    stage.page.keyboard.press("PageDown")
    assert stage.readout("points") == 3
    stage.page.keyboard.press("Escape")
    stage.act("share")
    stage.page.mouse.click(*stage.spot(0.1, 0.9))
    expect(stage.page.locator("[data-link]")).to_be_hidden()
