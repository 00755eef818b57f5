"""One upload serves every lesson, edits are the user's, and controls show what is in use."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

STORED = Path(__file__).parents[1] / "lessons" / "stored"
MENU = 'select[data-options="example"]'


def menu(stage):
    stage.wait()
    return stage.page.locator(MENU).evaluate("node => [node.selectedOptions[0].text, node.options[0].text]")


def box(stage, control):
    return stage.page.locator(f'.slider[data-hide="{control}"] input[type=number]')


def test_one_upload_serves_every_lesson_that_can_use_it(visit, server, shared_data):
    stage = visit("normal_equation")
    stage.upload(shared_data / "course/ex1data2.txt")
    for lesson in "feature_scaling", "introduction", "cost_function", "gradient_descent":
        stage.act("goto", lesson)
        assert (stage.readout("points"), menu(stage)) == (47, ["ex1data2.txt"] * 2)
    stage.act("drawer", "preview")
    stage.page.get_by_label("Feature, x: x₂").click()
    expect(stage.plot().locator(".xtitle")).to_have_text("x₂")
    stage.page.keyboard.press("Escape")

    stage.open(f"{server.url}/polynomial_regression")
    assert stage.readout("points") == 47
    stage.page.select_option(MENU, "wave")
    assert menu(stage) == ["Wave", "ex1data2.txt"]
    stage.page.reload()
    assert menu(stage) == ["Wave", "ex1data2.txt"]
    stage.act("goto", "gradient_descent")
    expect(stage.plot().locator(".xtitle")).to_have_text("x₂")


def test_a_lesson_that_cannot_use_it_keeps_its_example(visit, shared_data):
    stage = visit("gradient_descent")
    stage.upload(shared_data / "course/ex1data1.txt")
    stage.act("goto", "svm")
    assert (stage.readout("points"), menu(stage)) == (80, ["Moons"] * 2)
    expect(stage.page.locator(".notice")).to_be_hidden()


def test_hand_made_work_stays_and_the_table_is_first_in_the_menu(visit, shared_data):
    stage = visit("gradient_descent")
    stage.page.mouse.click(*stage.spot(0.2, 0.9))
    assert menu(stage) == ["Your points"] * 2
    expect(stage.slider("noise")).to_be_disabled()
    expect(stage.page.locator('[data-action="fresh"]')).to_be_disabled()
    stage.act("goto", "cost_function")
    stage.upload(shared_data / "course/ex1data1.txt")
    stage.act("goto", "gradient_descent")
    assert (stage.readout("points"), menu(stage)) == (31, ["Your points", "ex1data1.txt"])
    stage.page.select_option(MENU, index=0)
    expect(stage.page.locator('[data-readout="points"]')).to_have_attribute("data-value", "97")
    stage.act("undo")
    assert (stage.readout("points"), menu(stage)[0]) == (31, "Your points")


def test_a_link_is_not_replaced_by_the_table(visit, server, shared_data):
    stage = visit("cost_function")
    stage.upload(shared_data / "course/ex1data1.txt")
    link = json.loads((STORED / "version_1.links.json").read_text(encoding="utf-8"))["gradient_descent"]
    stage.open(f"{server.url}/gradient_descent?s={link}")
    assert (stage.readout("points"), menu(stage)[1]) == (10, "ex1data1.txt")


def test_noise_and_the_dice_leave_the_landmarks(visit):
    stage = visit("landmarks")
    stage.page.select_option(MENU, "spiral")
    stage.page.click('[data-tool="landmark"]')
    for across in 0.1, 0.3, 0.5, 0.7, 0.9:
        stage.page.mouse.click(*stage.spot(across, 0.03))
    stage.type_value("sigma", 0.45)
    before = stage.readout("theta")
    stage.slider("noise").hover()
    stage.slider("noise").press("ArrowRight")
    stage.act("fresh")
    after = stage.readout("theta")
    assert len(after) == 10 and after != before and menu(stage)[0] == "Spiral"
    expect(box(stage, "sigma")).to_have_value("0.45")


def test_step_back_works_in_a_run_that_was_stopped(visit, shared_data):
    stage = visit("gradient_descent")
    stage.upload(shared_data / "course/ex1data1.txt")
    stage.type_value("step", 1500)
    stage.type_value("alpha", 0.03)
    expect(box(stage, "step")).to_have_value("37")
    J = stage.readout("J")
    stage.page.click('[data-player="step_back"]')
    expect(box(stage, "step")).to_have_value("36")
    assert stage.readout("J") < J


def test_the_table_shows_a_learned_theta_and_takes_no_edit_of_it(visit):
    stage = visit("landmarks")
    stage.page.select_option(MENU, "xor")
    stage.act("drawer", "table")
    weight = stage.page.locator('[data-table="landmarks"] input').nth(2)
    expect(weight).to_be_disabled()
    assert float(weight.input_value()) == stage.readout("theta")[1]
    stage.page.locator('[data-toggle="every"]').dispatch_event("click")
    expect(stage.page.locator('[data-table="landmarks"]')).to_have_count(0)
    stage.page.locator('[data-toggle="learn"]').dispatch_event("click")
    expect(weight).to_be_enabled()
    expect(stage.page.locator('[data-table="landmarks"] input')).to_have_count(12)


def test_a_files_split_comes_back_after_a_point_is_removed(visit, shared_data):
    stage = visit("polynomial_regression")
    stage.upload(shared_data / "course/ex5data1.mat")
    stage.act("drawer", "table")
    stage.page.click('[data-table="data"] [aria-label="Remove 1"]')
    stage.page.get_by_label("role 1", exact=True).fill("2")
    stage.page.keyboard.press("Enter")
    assert stage.readout("test_points") == 22
    stage.page.keyboard.press("Escape")
    stage.act("drawer", "preview")
    assert float(box(stage, "held_out").input_value()) == pytest.approx(21 / 53, abs=1e-3)
    stage.slider("held_out").press("Home")
    assert stage.readout("validation_points") == 0
    stage.page.click('[data-command="split_as_in_file"]')
    assert [stage.readout(name) for name in ("points", "validation_points", "test_points")] == [53, 21, 21]
    assert stage.slider("held_out").input_value() != "0"


def test_a_deck_of_version_1_in_local_storage_gives_the_same_numbers(visit):
    slides = json.loads((STORED / "version_1.deck.json").read_text(encoding="utf-8"))["slides"]
    samples = json.loads((STORED / "version_1.readouts.json").read_text(encoding="utf-8"))
    stage = visit("svm")
    stage.page.evaluate("deck => localStorage.setItem('thetalab:deck', JSON.stringify(deck))", slides)
    stage.act("drawer", "deck")
    stage.act("play_deck")
    for place, sample in enumerate(samples[: len(slides)], 1):
        expect(stage.page.locator("[data-guide-place]")).to_have_text(f"{place} / {len(slides)}")
        for name, value in sample["readouts"].items():
            assert stage.readout(name) == pytest.approx(value, rel=1e-6, abs=1e-12)
        stage.page.keyboard.press("PageDown")


def test_a_notice_goes_with_the_scene_that_it_was_about(visit):
    stage = visit("gradient_descent")
    stage.type_value("alpha", 0)
    expect(stage.page.locator(".notice")).to_contain_text("“Learning rate α” must be above 0")
    stage.type_value("alpha", 0.1)
    assert not stage.page.locator(".notice").is_visible()
