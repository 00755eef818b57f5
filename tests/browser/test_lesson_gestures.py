"""Gestures that belong to one lesson."""

import numpy as np
import pytest
from playwright.sync_api import expect

from .reading import table


def test_landmarks_and_probes_are_placed_dragged_and_removed(visit):
    stage = visit("landmarks")
    assert stage.readout("theta") == [-0.5, 1, 1, 0]
    first = table(stage, "landmarks")[0]
    stage.page.click('[data-tool="point1"]')
    stage.page.mouse.click(*stage.pixel(3, 3))
    assert stage.readout("accuracy") == 0
    stage.drag(stage.pixel(*first[:2]), stage.pixel(3, 3.5), release=False)
    assert stage.readout("accuracy") == 1
    stage.page.mouse.up()

    stage.page.click('[data-tool="landmark"]')
    stage.page.mouse.click(*stage.pixel(7, 4))
    assert len(stage.readout("theta")) == 5
    stage.page.mouse.click(*stage.pixel(7, 4), button="right")
    assert len(stage.readout("theta")) == 4

    predictions = stage.page.locator("tr", has_text="predict").locator("td")
    expect(predictions.last).to_have_text("y = 0")
    stage.drag(stage.pixel(*table(stage, "probes")[1, :2]), stage.pixel(6.3, 6.6))
    expect(predictions.last).to_have_text("y = 1")
    stage.page.click('[data-tool="probe"]')
    stage.page.mouse.click(*stage.pixel(8, 5))
    assert len(table(stage, "probes")) == 3 and stage.readout("points") == 1


def test_the_line_and_its_point_on_the_contours_follow_each_other(visit):
    stage = visit("cost_function")
    intercept, slope = stage.readout("theta")
    on_line = intercept + 2.25 * slope
    stage.drag(stage.pixel(2.25, on_line), stage.pixel(2.25, on_line - 1))
    assert stage.readout("theta") == pytest.approx([intercept - 1, slope], abs=0.06)
    stage.page.mouse.click(*stage.pixel(1, 2, "contours"))
    assert stage.readout("theta") == pytest.approx([1, 2], abs=0.03)
    assert stage.readout("points") == 8


def test_choosing_a_point_lights_its_row(visit):
    stage = visit("introduction")
    stage.page.mouse.click(*stage.pixel(*table(stage)[6, :2]))
    expect(stage.page.locator("tr.lit td").first).to_have_text("7")


def test_the_error_map_fills_and_a_cell_is_a_click_away(visit):
    stage = visit("svm")
    stage.page.click('button[value="map"]')
    stage.page.click('[data-command="hold_out_some"]')
    stage.wait()
    expect(stage.page.locator("progress")).to_have_count(0, timeout=60_000)
    stage.page.mouse.click(*stage.pixel(6, 3, "side"))
    expect(stage.slider("C")).to_have_attribute("aria-valuetext", "10")


def test_the_sixth_exercise(visit, shared_data):
    stage = visit("svm")
    stage.upload(shared_data / "course" / "ex6data2.mat")
    stage.type_value("sigma", 0.1)
    assert stage.readout("accuracy") == 854 / 863


def test_with_one_feature_the_height_of_a_click_is_its_class_and_a_typed_x_gets_its_chance(visit):
    stage = visit("logistic_regression")
    stage.page.mouse.click(*stage.pixel(1, 0.75))
    assert stage.readout("points") == 25 and table(stage, "data")[-1, 1] == 1
    stage.drag(stage.pixel(1, 1), stage.pixel(1, 0.3))
    assert table(stage, "data")[-1, 1] == 0

    intercept, slope = stage.readout("theta")
    box, answer = stage.page.locator('[data-typed="x1"]'), stage.page.locator(".prediction")
    box.fill("4")
    box.press("Enter")
    expect(answer).to_contain_text(f"{1 / (1 + np.exp(-intercept - 4 * slope)):.3g}")
    box.fill("")
    box.press("Enter")
    expect(answer).to_be_empty()
