"""The deck and saved scenes: nothing is lost, and what is refused is refused on the spot."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.lessons import lesson_named
from benchmarks.stage_driver import Stage
from pages.kit.scene import codec

from .reading import saved, text_file


def slide(caption, lesson="cost_function", **values):
    return {"lesson": lesson, "caption": caption, "scene": lesson_named(lesson).default.dump() | values}


def with_deck(visit, *slides):
    """The slides are stored as format 1 has them, without ids."""
    stage = visit("gradient_descent")
    stage.page.evaluate("deck => localStorage.setItem('thetalab:deck', deck)", json.dumps(slides))
    stage.act("drawer", "deck")
    return stage


def expect_captions(stage, captions):
    script = "all => [...document.querySelectorAll('[data-slides] input')].map(box => box.value).join('') === all"
    stage.page.wait_for_function(script, arg=captions, polling=50)


def second_tab(stage, deaf=False):
    other = Stage(stage.page.context.new_page())
    if deaf:  # as a tab that has yet to hear of a change
        other.page.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
    other.open(stage.page.url)
    other.act("drawer", "deck")
    return other


def test_removals_are_undone_by_button_and_by_key(visit):
    stage = with_deck(visit, *map(slide, "abc"))
    stage.page.get_by_label("Remove 2").click()
    stage.page.get_by_label("Remove 1").click()
    expect_captions(stage, "c")
    stage.page.keyboard.press("Control+z")
    expect_captions(stage, "ac")
    stage.act("goto", "svm")
    stage.act("drawer", "deck")
    stage.act("put_back")
    expect_captions(stage, "abc")
    expect(stage.page.locator(".removed")).to_have_count(0)


def test_a_stale_list_acts_on_the_slide_that_was_clicked_and_a_live_one_follows(visit):
    stage = with_deck(visit, *map(slide, "abcde"))
    stale = second_tab(stage, deaf=True)
    stage.page.get_by_label("Remove 1").click()
    stale.page.get_by_label("Caption 1").fill("gone")
    stale.page.get_by_label("Caption 2").fill("B")
    stale.page.get_by_label("Remove 3").click()
    expect_captions(stage, "Bde")
    stage.page.get_by_label("Move later 1").click()
    stale.page.get_by_label("Move later 1").click()
    expect_captions(stage, "deB")


def test_the_slide_on_show_keeps_its_caption_when_another_tab_removes_one(visit):
    stage = with_deck(visit, *map(slide, "abc"))
    stage.page.locator("[data-slides] li").nth(1).get_by_title("Show").click()
    expect(stage.page.locator("[data-guide-place]")).to_have_text("2 / 3", timeout=60_000)
    second_tab(stage).page.get_by_label("Remove 1").click()
    expect(stage.page.locator("[data-guide-place]")).to_have_text("1 / 2")
    expect(stage.page.locator("[data-guide-caption]")).to_have_text("b")


def test_a_stored_deck_with_huge_values_is_saved_as_it_is(visit, tmp_path):
    slides = json.loads(json.dumps([slide("幻灯片")] * 501))
    slides[0]["scene"]["data"]["rows"][0][1] = 1e20
    stage = with_deck(visit, *slides)
    deck = saved(stage, lambda: stage.act("save", "deck"), tmp_path)
    assert json.loads(deck.read_bytes())["slides"] == slides
    stage.upload(deck)
    expect(stage.page.locator("[data-slides] li")).to_have_count(1002)


@pytest.mark.parametrize("lesson", ["svm", "gradient_descent"])
def test_a_bad_scene_file_is_refused_where_the_user_is(visit, lesson):
    stage = visit("gradient_descent")
    stage.act("guide", "0")
    entries = stage.page.evaluate("history.length")
    file = codec.to_file("scene", [slide("", lesson, size=-1)], {})
    stage.page.set_input_files("input[type=file]", text_file("bad.json", file))
    expect(stage.page.locator(".notice")).to_contain_text("must be from", timeout=60_000)
    assert "/gradient_descent" in stage.page.url and stage.page.evaluate("history.length") == entries
    expect(stage.page.locator("[data-guide-place]")).to_contain_text("1 / ")


def test_a_bad_slide_is_refused_on_the_slide_before_and_can_be_passed(visit):
    stage = with_deck(visit, slide("a"), slide("b", "svm", size=-1), slide("c"))
    caption = stage.page.locator("[data-guide-caption]")
    stage.act("play_deck")
    expect(caption).to_have_text("a", timeout=60_000)
    stage.page.keyboard.press("PageDown")
    expect(stage.page.locator(".notice")).to_contain_text("Slide 2 cannot be shown.", timeout=60_000)
    assert "/cost_function" in stage.page.url and caption.text_content() == "a"
    stage.page.keyboard.press("PageDown")
    expect(caption).to_have_text("c", timeout=60_000)
