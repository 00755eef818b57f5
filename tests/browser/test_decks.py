"""The deck and saved scenes: nothing is lost, and what is refused is refused on the spot."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from pages.kit.scene import Dataset, codec
from pages.lessons import COURSE
from tests.lessons.test_stored_samples import STORED
from tests.support.stage_driver import Stage

from .reading import saved, text_file


def slide(caption, lesson="cost_function", **values):
    return {"lesson": lesson, "caption": caption, "scene": COURSE.lesson(lesson).default.dump() | values}


def file_of(slides, /, **values):
    return json.dumps({"format": "thetalab-deck", "version": 2, "slides": slides, "bulks": {}} | values)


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
    file = file_of([slide("", lesson, size=-1)], format="thetalab-scene")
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


def large_slide(seed):
    """With its bulks, and its J at θ = 0."""
    x, y = np.random.default_rng(seed).normal(size=(2, 30_000))
    lesson, data = COURSE.lesson("gradient_descent"), Dataset.of(x, y, "xy", origin="upload")
    scene = lesson.with_data(lesson.default, data).dump()
    return slide(str(seed), lesson.name, **scene), {data.undrawn.key: data.undrawn.packed()}, np.mean(y**2) / 2


def test_the_server_meets_a_decks_rows_only_when_their_slide_is_shown(visit, server, tmp_path):
    slides, packed, costs = zip(*map(large_slide, range(3)), strict=True)
    bulks = {key: text for some in packed for key, text in some.items()}
    file, sent = file_of(slides, bulks=bulks), []
    stage = visit("")
    stage.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(len(frame))))
    stage.open(f"{server.url}/svm")
    stage.upload(text_file("deck.json", "\ufeff" + file))
    stage.page.reload()
    stage.wait()
    stage.act("drawer", "deck")
    assert json.loads(saved(stage, lambda: stage.act("save", "deck"), tmp_path).read_bytes()) == json.loads(file)
    assert sum(sent) < len(file) / 20
    stage.act("play_deck")
    for place, cost in enumerate(costs, 1):
        expect(stage.page.locator("[data-guide-place]")).to_have_text(f"{place} / 3", timeout=60_000)
        assert stage.readout("J") == pytest.approx(cost)
        stage.page.keyboard.press("PageDown")


@pytest.mark.parametrize("version", [1, 2])
def test_stored_files_open_whole(visit, tmp_path, version):
    stage, deck = visit("svm"), STORED / f"version_{version}.deck.json"
    stage.upload(deck)
    again = saved(stage, lambda: stage.act("save", "deck"), tmp_path)
    assert json.loads(again.read_bytes())["slides"] == json.loads(deck.read_bytes())["slides"]
    stage.page.set_input_files("input[type=file]", STORED / f"version_{version}.scene.json")
    stage.page.wait_for_selector('[data-readout="points"][data-value="3"]')
    assert stage.readout("J") == pytest.approx((3**2 + 5**2 + 7**2) / 6)


def test_a_damaged_or_overlong_file_is_refused_and_adds_nothing(visit):
    stage, good = visit("svm"), slide("a")
    bare = good | {"scene": {"data": {"bulk": None}}}
    wrong_slides = None, 1, {}, good | {"lesson": "x"}, good | {"caption": 1}, good | {"scene": {"data": {}}}
    wrong_values = [{"format": "x"}, {"version": "<b>"}, {"slides": {}}, {"bulks": None}, {"bulks": {"a": 1}}]
    damaged = [
        *("", "null", "[]", file_of([good])[:-1], file_of([])),
        *(file_of([good, wrong]) for wrong in (*wrong_slides, slide("", data={"bulk": "constructor"}))),
        *(file_of([good], **values) for values in wrong_values),
    ]
    for text, cause in [
        *((text, "it is damaged") for text in damaged),
        (file_of([good], version=3), "format 3"),
        (file_of([bare] * (codec.MOST_SLIDES + 1)), "at most 5,000 slides"),
    ]:
        stage.upload(text_file("deck.json", text))
        expect(stage.page.locator(".notice")).to_contain_text(cause)
        stage.act("dismiss")
    assert stage.page.evaluate("localStorage.getItem('thetalab:deck')") is None


def test_a_deck_that_could_not_be_opened_is_not_saved(visit):
    bare = slide("") | {"scene": {"data": {"bulk": None}}}
    for slides, cause in [
        ([bare, slide("", data={"bulk": "gone"})], "data of slide 2"),
        ([bare] * (codec.MOST_SLIDES + 1), "at most 5,000 slides"),
    ]:
        stage = with_deck(visit, *slides)
        stage.act("save", "deck")
        expect(stage.page.locator(".notice")).to_contain_text(cause)
