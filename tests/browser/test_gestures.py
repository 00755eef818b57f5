import numpy as np
import pytest
from playwright.sync_api import expect

import core

from .reading import table


@pytest.fixture
def stage(visit):
    return visit("gradient_descent")


def test_a_click_adds_a_point_where_it_was_made(stage):
    stage.page.mouse.click(*stage.pixel(0.5, 6))
    rows = table(stage)
    assert stage.readout("points") == 31
    assert rows[-1, :2] == pytest.approx([0.5, 6], abs=0.05)
    assert stage.readout("J") == pytest.approx(np.mean(rows[:, 1] ** 2) / 2)


def test_no_click_is_lost_even_behind_a_command(stage):
    places = [stage.spot(0.05 + 0.09 * (k % 10), 0.1 + 0.15 * (k // 10)) for k in range(50)]
    stage.page.click('[data-action="command"][value="clear"]')
    stage.page.wait_for_selector('[data-readout="points"][data-value="0"]')
    stage.page.click('[data-action="command"][value="clear"]')
    for place in places:
        stage.page.mouse.click(*place)
    assert stage.readout("points") == 50


def test_the_model_follows_a_drag_while_the_axes_hold_still(stage):
    x, y, _ = table(stage)[-1]
    cost, ranges = stage.readout("J"), [stage.ranges(plot) for plot in ("data", "contours", "curve")]
    contours = stage.plot("contours").locator("path.js-line").first
    shape, end = contours.get_attribute("d"), stage.pixel(4.3, 0.2)
    stage.drag(stage.pixel(x, y), end, release=False)
    assert stage.readout("J") < cost and stage.readout("points") == 30
    assert contours.get_attribute("d") != shape
    assert [stage.ranges(plot) for plot in ("data", "contours", "curve")] == ranges
    marker = stage.plot().locator("path.point").nth(29).bounding_box()
    assert (marker["x"] + marker["width"] / 2, marker["y"] + marker["height"] / 2) == pytest.approx(end, abs=2)
    stage.page.mouse.up()
    stage.act("undo")
    assert stage.readout("J") == cost


def test_right_click_delete_and_the_eraser_remove_points(stage):
    rows = table(stage)
    stage.page.mouse.click(*stage.pixel(*rows[0, :2]), button="right")
    assert stage.readout("points") == 29
    stage.page.mouse.click(*stage.pixel(*rows[-1, :2]))
    stage.page.keyboard.press("Delete")
    assert np.array_equal(table(stage), rows[1:-1])
    stage.act("mode", "erase")
    stage.drag(stage.pixel(*rows[5, :2]), stage.pixel(*rows[20, :2]))
    left = table(stage).tolist()
    assert rows[5].tolist() not in left and rows[20].tolist() not in left


def test_the_brush_sprays_many_as_one_undo_step(stage):
    stage.act("mode", "brush")
    stage.page.mouse.move(*stage.pixel(1, 6))
    stage.page.mouse.down()
    stage.page.wait_for_function("document.querySelector('[data-readout=points]').dataset.value > 36")
    stage.page.mouse.up()
    sprayed = stage.readout("points")
    stage.act("undo")
    assert stage.readout("points") == 30
    stage.act("redo")
    assert stage.readout("points") == sprayed


def test_typed_coordinates_fit_view_clear_and_reset(stage):
    view = stage.ranges()
    stage.act("drawer", "table")
    box = stage.page.get_by_label("y 1", exact=True)
    box.fill("123.456789")
    box.press("Enter")
    stage.page.keyboard.press("Escape")
    assert table(stage)[0, 1] == 123.456789 and stage.ranges()[3] > 123
    stage.act("command", "fit")
    stage.act("command", "clear")
    assert stage.readout("points") == 0
    expect(stage.page.locator(".verdict")).to_contain_text("No points yet")
    stage.act("command", "reset")
    assert stage.readout("points") == 30 and stage.ranges() == view
    stage.page.mouse.click(*stage.pixel(1, 7))
    stage.act("command", "clear")
    stage.page.mouse.click(*stage.pixel(1, 3))
    stage.act("command", "fit")
    assert stage.ranges() != view


def test_points_by_keyboard(stage):
    rows = table(stage)
    stage.plot().focus()
    for key in "]", "ArrowUp", "Shift+ArrowUp", "]", "Delete", "Enter":
        stage.page.keyboard.press(key)
    after = table(stage)
    assert after[0, 0] == rows[0, 0] and after[0, 1] > rows[0, 1]
    assert np.array_equal(after[1:-1], rows[2:]) and len(after) == 30


def test_a_slider_redraws_while_held_and_takes_keys_and_typed_values(stage):
    stage.type_value("step", 7)
    rows, alpha = table(stage), stage.slider("alpha")

    def assert_true_picture():
        theta = stage.readout("theta")
        value = float(alpha.get_attribute("aria-valuetext"))
        assert theta == pytest.approx(core.gradient_descent(rows[:, :1], rows[:, 1], value, 7).theta)
        return value

    box = alpha.bounding_box()
    y = box["y"] + box["height"] / 2
    stage.drag((box["x"] + 0.6 * box["width"], y), (box["x"] + 0.3 * box["width"], y), release=False)
    held = assert_true_picture()
    assert held < 0.01
    stage.page.mouse.up()
    alpha.press("ArrowRight")
    assert 1.05 < assert_true_picture() / held < 1.3
    stage.type_value("alpha", 0.0123)
    assert assert_true_picture() == 0.0123
    stage.type_value("alpha", -1)
    expect(stage.page.locator(".notice")).to_contain_text("α” must be above 0")
    assert assert_true_picture() == 0.0123


def test_a_reel_needs_no_round_trip_and_an_edit_drops_it(stage):
    stage.type_value("step", 7)
    nudge = """range => {
      range.stepUp();
      range.dispatchEvent(new Event("input"));
      return document.querySelector("[data-stage]").ariaBusy;
    }"""
    stage.slider("alpha").hover()
    stage.page.wait_for_timeout(1500)
    assert stage.slider("alpha").evaluate(nudge) == "false"
    stage.page.mouse.click(*stage.pixel(0.5, 7))
    assert stage.slider("alpha").evaluate(nudge) == "true"
    rows, alpha = table(stage), float(stage.slider("alpha").get_attribute("aria-valuetext"))
    assert stage.readout("theta") == pytest.approx(core.gradient_descent(rows[:, :1], rows[:, 1], alpha, 7).theta)


def test_start_play_pause_step_rewind_and_pin(stage):
    stage.drag(stage.pixel(4, 0, "contours"), stage.pixel(3, 2, "contours"))
    start = stage.readout("theta")
    assert start == pytest.approx([3, 2], abs=0.05)
    step = stage.slider("step")
    stage.page.click('[data-player="step"]')
    expect(step).to_have_attribute("aria-valuetext", "1")
    stage.page.click('[data-player="slow"]')
    stage.page.keyboard.press("Space")
    expect(step).not_to_have_attribute("aria-valuetext", "1")
    stage.page.click('[data-player="play"]')
    paused = stage.readout("theta")
    stage.page.wait_for_timeout(500)
    assert stage.readout("theta") == paused
    stage.page.click('[data-player="slow"]')
    stage.page.click('[data-player="play"]')
    expect(step).to_have_attribute("aria-valuetext", "1000", timeout=60_000)
    stage.page.click('[data-player="rewind"]')
    assert stage.readout("theta") == start
    stage.page.click('[data-command="pin"]')
    expect(stage.page.locator(".legend").last).to_contain_text("α = 0.05")


def test_equal_axes(stage):
    stage.page.check('[data-toggle="equal"]')
    stage.wait()
    (left, top), (right, bottom) = stage.pixel(0, 1, "contours"), stage.pixel(1, 0, "contours")
    assert right - left == pytest.approx(bottom - top, abs=0.1)


def test_presets_noise_and_size(stage):
    stage.page.select_option('[data-options="example"]', "falling")
    stage.type_value("size", 12)
    stage.slider("noise").press("Home")
    rows = table(stage)
    assert len(rows) == 12
    assert rows[:, 1] == pytest.approx(7 - 1.5 * rows[:, 0], abs=0.002)


def test_nudged_elements_are_where_plotly_would_draw_them(stage):
    boxes = """() => [...document.querySelectorAll(".scatterlayer .trace")].map(trace => {
      const { x, y, width, height } = trace.getBBox();
      return [x, y, width, height, trace.querySelectorAll("path.point").length];
    })"""
    first_marker = stage.plot().locator("path.point").first.element_handle()
    stage.page.mouse.click(*stage.pixel(2, 4.9))
    stage.type_value("step", 40)
    assert first_marker.evaluate("marker => marker.isConnected")
    nudged = np.array(stage.page.evaluate(boxes))
    stage.act("theme")
    redrawn = np.array(stage.page.evaluate(boxes))
    inside = (redrawn[:, :2] > 0).all(axis=1) & (redrawn[:, 2] < 300)  # plotly cuts lines off outside the axes
    assert inside.sum() >= 6
    assert nudged[inside] == pytest.approx(redrawn[inside], abs=1)


def crowd_of_three(stage):
    """Three more points, 9 px apart and away from the rest. Returns the middle one's place."""
    x, y = stage.pixel(0.7, 6)
    for shift in -9, 0, 9:
        stage.page.mouse.click(x + shift, y)
    assert stage.readout("points") == 33
    return x, y


def test_the_eraser_takes_one_thing_per_click_even_from_an_unsteady_hand(stage):
    x, y = crowd_of_three(stage)
    rows = table(stage)
    stage.act("mode", "erase")
    stage.drag((x, y), (x + 2, y + 1))
    assert np.array_equal(table(stage), np.delete(rows, 31, axis=0))
    stage.drag((x, y - 30), (x, y + 10))
    assert stage.readout("points") == 30


def test_ctrl_click_is_a_right_click(stage):
    def ctrl_click(x, y):
        """As a Mac reports it: the main button with Ctrl, then the menu."""
        stage.page.mouse.move(x, y)
        stage.page.keyboard.down("Control")
        stage.page.mouse.down()
        menu = "(area, at) => area.dispatchEvent(new MouseEvent('contextmenu', { ...at, cancelable: true }))"
        assert not stage.plot().evaluate(menu, {"clientX": x, "clientY": y, "ctrlKey": True})
        stage.page.mouse.move(x + 30, y + 30)
        stage.page.mouse.up()
        stage.page.keyboard.up("Control")

    middle = crowd_of_three(stage)
    rows = table(stage)
    ctrl_click(*middle)
    ctrl_click(*stage.pixel(4, 1))
    assert np.array_equal(table(stage), np.delete(rows, 31, axis=0))


class Phone:
    def __init__(self, visit):
        self.stage = visit("gradient_descent", viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
        self.rows = table(self.stage)
        self._touch = self.stage.page.context.new_cdp_session(self.stage.page)

    def point(self, index):
        return np.array(self.stage.pixel(*self.rows[index, :2]))

    def swipe(self, start, end, after_landing=lambda: None):
        first, *rest = ({"x": x, "y": y} for x, y in np.linspace(start, end, 5))
        events = [("touchMove", [place]) for place in rest] + [("touchEnd", [])]
        self._touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [first]})
        after_landing()
        for kind, places in events:
            self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})

    def scrolled(self):
        return self.stage.page.evaluate("document.querySelector('[data-stage]').scrollTop")


def test_touch_taps_drags_and_still_scrolls(visit):
    phone = Phone(visit)
    stage = phone.stage
    stage.page.touchscreen.tap(*stage.pixel(0.3, 6))
    assert stage.readout("points") == 31
    phone.swipe(stage.pixel(0.3, 6), stage.pixel(0.3, 7))
    assert phone.scrolled() == 0
    assert table(stage)[-1, :2] == pytest.approx([0.3, 7], abs=0.1)
    phone.swipe(stage.pixel(3.8, 1), stage.pixel(3.8, 6))
    assert stage.readout("points") == 31 and phone.scrolled() > 50


def test_a_scroll_that_starts_on_a_point_scrolls_and_says_how_to_move_it(visit):
    phone = Phone(visit)
    phone.swipe(phone.point(15), phone.point(15) - (0, 120))
    assert phone.scrolled() > 50
    expect(phone.stage.page.locator(".notice")).to_contain_text("tap it first")
    assert np.array_equal(table(phone.stage), phone.rows)


@pytest.mark.parametrize("way", ["tapped", "held", "sideways"])
def test_a_finger_moves_a_point(visit, way):
    phone = Phone(visit)
    page, start = phone.stage.page, phone.point(15)
    end = start - ((80, 10) if way == "sideways" else (0, 80))
    if way == "tapped":
        page.touchscreen.tap(*start)
    phone.swipe(start, end, lambda: way == "sideways" or expect(page.locator(".ring")).to_be_attached())
    assert phone.scrolled() == 0
    before, phone.rows = phone.rows, table(phone.stage)
    assert np.flatnonzero((phone.rows != before).any(axis=1)).tolist() == [15]
    assert phone.point(15) == pytest.approx(end, abs=2)
