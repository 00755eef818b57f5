import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import core
from pages.kit import tours
from pages.kit.scene import Dataset, Window
from pages.lessons import COURSE
from tests.support.formulas import plain

from .visiting import Visitor, worded

LESSON = COURSE.lesson("cost_function")


def scene_with(x, y, theta, **values):
    scene = LESSON.with_data(LESSON.default, Dataset.of(x, y, ("x", "y"), origin="upload"))
    return replace(scene, theta=(theta,), **values)


def words(scene, cell):
    return " ".join(plain(item.get("html", "")) for item in worded(LESSON.finished(scene).cells[cell]))


def test_exercise_1(shared_data):
    visitor = Visitor("cost_function")
    visitor.upload(shared_data / "course/ex1data1.txt")
    assert visitor.readout("J") == pytest.approx(32.0727338775)
    visitor.set(theta=[[-1, 2]])
    assert visitor.readout("J") == pytest.approx(54.242455082)
    assert "is 4.477, not 0" in visitor.text()


@pytest.mark.parametrize(
    ("press", "release", "expected"),
    [((5, 5), (6, 7), (4, 0.5)), ((9, 7), (9, 9), (0, 1)), ((1, 3), (1, 5), (5, 0)), ((9, 7), (5, 5), (5, 0))],
    ids=["the middle shifts", "the right end turns", "the left end turns", "onto the pivot"],
)
def test_dragging_the_line(press, release, expected):
    scene = scene_with([1, 9], [2, 8], (2.5, 0.5), view=Window(0, 10, 0, 10))
    drag = dict(zip(("from_x", "from_y", "x", "y"), (*press, *release), strict=True))
    assert LESSON.commands["drag_line"](scene, drag).theta[0] == pytest.approx(expected)


def test_a_turned_line_stays_under_the_hand_for_timestamps():
    scene = scene_with(1.7e9 + np.arange(5) * 1e5, [1, 3, 2, 5, 4], (3, 0))
    x = 1.7e9 + 4e5
    ((intercept, slope),) = LESSON.commands["drag_line"](scene, {"from_x": x, "from_y": 3, "x": x, "y": 4.5}).theta
    assert intercept + slope * x == pytest.approx(4.5, abs=0.01)


@pytest.mark.parametrize("unit", [1, 1e6, 1e-6])
def test_the_squares_are_square_on_screen(unit):
    plot = LESSON.finished(scene_with(unit * np.array([1, 2, 3]), [2, 1, 5], (2.5, 0))).cells["data"]
    frame, squares = plot.parts()[0], plot.layers[0]
    widths, heights = (np.ptp(squares[axis].reshape(3, -1)[:, :-1], axis=1) for axis in "xy")
    assert heights == pytest.approx([0.5, 1.5, 2.5])
    assert frame["equal"] and widths == pytest.approx(heights * frame["yaxis"]["scaleratio"])


def test_the_formula_keeps_its_digits_for_timestamps():
    x, theta = 1.7e9 + np.arange(5) * 100, (3 - 1.7e9 / 300, 1 / 300)
    formula = words(scene_with(x, [3, 4, 3, 5, 4], theta), "controls").replace("−", "-")
    intercept, slope = map(float, re.search(r"= (\S+) \+ ([\d.]+)x", formula).groups())
    assert intercept + slope * x == pytest.approx(theta[0] + theta[1] * x, abs=0.01)


def test_the_arithmetic_of_the_lecture():
    assert "(0.25 + 1 + 2.25) = (3.5/6) = 0.5833" in words(scene_with([1, 2, 3], [1, 2, 3], (0, 0.5)), "sum")


def test_the_parabola_and_the_bowl_are_the_cost():
    scene = scene_with([1, 2, 3], [2, 4, 6], (0, 1))
    curve = LESSON.finished(scene).cells["parabola"].layers[1]
    assert curve["y"] == pytest.approx(14 / 6 * (curve["x"] - 2) ** 2)
    solid = LESSON.finished(replace(scene, shape="bowl")).cells["bowl"]
    misses = solid.x.high + (solid.y.low - 2) * np.array([1, 2, 3])
    assert solid.layers[0]["heights"][0, -1] == pytest.approx(misses @ misses / 6)


def test_points_on_a_line_have_a_least_cost_of_zero():
    assert "J can reach 0" in words(scene_with([1, 2, 3], [2, 4, 6], (2, 0)), "verdict")
    assert "Within 1 %" in words(scene_with([1, 2, 3], [2, 4, 6], (0, 2)), "verdict")


def test_the_challenge_does_not_give_the_minimum_away():
    picture = LESSON.finished(tours.scene_of(LESSON, tours.guide("cost_function")[-1]))
    assert "minimum" not in worded(picture.cells["contours"].parts()[1]["legend"])
    assert "best line" not in worded(picture.cells["data"].parts()[1]["legend"])
    assert not picture.cells["controls"][3]["items"][1]["enabled"]


@pytest.mark.parametrize("example", LESSON.examples)
def test_the_marker_stays_on_the_parabolas_scale_wherever_the_sliders_go(example):
    scene = LESSON.with_example(replace(LESSON.default, example=example))
    intercepts, slopes = (slider["stops"] for slider in LESSON.finished(scene).cells["controls"][1:3])
    for theta in product((intercepts[0], intercepts[-1]), (slopes[0], slopes[-1])):
        picture = LESSON.finished(replace(scene, theta=(theta,)))
        plot = picture.cells["parabola"]
        assert plot.layers[2]["y"] == [picture.facts["J"]] and picture.facts["J"] < plot.y.high


def test_the_tours_residuals_cancel_and_its_two_lines_cost_the_same():
    level, *_, flat = (step for step in tours.guide("cost_function") if step.reveal)
    scene = tours.scene_of(LESSON, level)
    assert (core.hypothesis(scene.data.X, scene.theta[0]) - scene.data.y).tolist() == [1, 0, -1]
    before, after = (tours.scene_of(LESSON, step) for step in (flat, flat.after([])))
    costs = [core.cost(scene.data.X, scene.data.y, scene.theta[0]) for scene in (before, after)]
    assert costs[0] == pytest.approx(costs[1], rel=1e-4) and after.theta[0][1] > 2 * before.theta[0][1]


def test_exercise_1s_prediction():
    scene = scene_with([5, 10], [2, 8], (-3.6303, 1.1664), query=((1, 7),))
    assert LESSON.finished(scene).facts["prediction"] == pytest.approx(4.5345)
