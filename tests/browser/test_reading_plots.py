"""Values under the pointer, zoom, and filling the screen."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import core

from .reading import table


def tip(stage):
    lines = re.findall(r"(\S+) = (−?[\d.]+)", stage.page.inner_text("[data-tip]"))
    return {name: float(value.replace("−", "-")) for name, value in lines}


def zoom_in(stage, place, plot="data"):
    stage.page.mouse.move(*place)
    stage.page.keyboard.down("Control")
    for _ in range(4):
        stage.page.mouse.wheel(0, -100)
    stage.page.keyboard.up("Control")
    expect(stage.plot(plot).locator(".unzoom")).to_contain_text("2.7×")


def test_pointing_at_the_contours_gives_that_line_and_its_cost_with_no_request(visit):
    stage = visit("gradient_descent")
    rows, frames = table(stage), stage.frames()
    stage.page.mouse.move(*stage.spot(0.8, 0.7, "contours"))
    *theta, J = tip(stage).values()
    assert pytest.approx(core.cost(rows[:, :1], rows[:, 1], theta), rel=1e-3) == J
    line = stage.plot().locator(".ghost polyline").bounding_box()
    assert line["y"] + line["height"] == pytest.approx(
        stage.pixel(0, core.hypothesis(stage.ranges()[:1], theta)[0])[1], abs=4
    )
    stage.page.mouse.move(*np.add(stage.pixel(*rows[3, :2]), 1))
    assert list(tip(stage).values()) == pytest.approx(rows[3, :2], rel=1e-4)
    expect(stage.page.locator(".ghost")).to_have_count(0)
    assert stage.frames() == frames


def test_a_zoomed_plot_edits_truly_and_the_zoom_ends_with_its_axes(visit):
    stage = visit("svm")
    page, whole, count = stage.page, stage.ranges(), stage.readout("points")
    place = stage.pixel(0.3, 2.2)
    zoom_in(stage, place)
    assert stage.pixel(0.3, 2.2) == pytest.approx(place, abs=3)
    page.mouse.click(*place)
    assert stage.readout("points") == count + 1

    page.keyboard.down("Shift")
    stage.drag(place, (place[0] + 60, place[1] + 20))
    page.keyboard.up("Shift")
    ring = page.locator(".ring")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert stage.pixel(0.3, 2.2) == pytest.approx(np.add(place, (60, 20)), abs=3)
    box = ring.bounding_box()
    assert box["x"] + box["width"] / 2 == pytest.approx(place[0] + 60, abs=2)
    assert table(stage)[-1, :2] == pytest.approx([0.3, 2.2], abs=0.02)

    page.select_option('[data-hide="example"] select', "separable")
    expect(page.locator(".unzoom")).to_have_count(0)
    stage.plot().press("+")
    expect(page.locator(".unzoom")).to_be_visible()
    page.click(".unzoom")
    expect(page.locator(".unzoom")).to_have_count(0)
    assert stage.ranges() != whole and stage.readout("points") == count


def test_two_fingers_zoom_and_place_no_point(visit):
    stage = visit("svm", viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    count, (x, y) = stage.readout("points"), stage.spot(0.5, 0.9)
    touch = stage.page.context.new_cdp_session(stage.page)
    for kind, spread in [("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)]:
        fingers = [{"x": x + side * spread, "y": y, "id": side + 1} for side in (-1, 1) if spread]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(stage.page.locator(".unzoom")).to_contain_text("3×")
    assert stage.readout("points") == count


def test_a_plot_or_a_panel_fills_the_screen_until_escape(visit):
    stage = visit("svm")
    page, before = stage.page, stage.plot().bounding_box()
    page.locator("figure .fill").first.click()
    assert stage.plot().bounding_box()["width"] > 1300
    page.keyboard.press("Escape")
    page.hover('[data-panel="controls"]')
    page.click(".fill.shared")
    assert page.locator('[data-panel="controls"]').bounding_box()["width"] == 1366
    stage.type_value("C", 3)
    page.keyboard.press("Escape")
    assert stage.plot().bounding_box() == before
