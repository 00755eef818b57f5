import numpy as np
import pytest

import core
from pages.lessons.gradient_descent.ball import two_valleys

from .exporting import assert_prints_the_screens_numbers
from .visiting import Visitor, picture_of


@pytest.fixture
def exercise(shared_data):
    visitor = Visitor("gradient_descent")
    visitor.upload(shared_data / "course/ex1data1.txt")
    return visitor


@pytest.fixture
def mileage(shared_data):
    visitor = Visitor("gradient_descent")
    visitor.upload(shared_data / "cases/mileage.csv")
    return visitor


def test_the_exercise_stays_raw(exercise):
    exercise.set(alpha=0.01, step=1500)
    assert not exercise.scene["scaled"]
    assert exercise.readout("theta") == pytest.approx([-3.6302914394, 1.16636235034])


@pytest.mark.parametrize("name", ["gradient_descent", "feature_scaling", "normal_equation"])
def test_a_run_that_was_stopped_shows_the_step_it_stopped_at(shared_data, name):
    visitor = Visitor(name)
    visitor.upload(shared_data / "course/ex1data1.txt")
    visitor.set(step=1500, alpha=0.03 if name == "gradient_descent" else 2.5)
    player = visitor.control("step")
    assert player["value"] == player["stops"][-1] == picture_of(visitor).facts["step"] < 100
    assert f"at step {player['value']:.0f}." in visitor.words()


def test_a_shorter_run_ends_before_the_chosen_step(exercise):
    exercise.set(step=100)
    expected = exercise.readout("theta")
    exercise.set(step=1500, steps=100)
    assert (exercise.control("step")["value"], exercise.readout("theta")) == (100, expected)


def test_converged_is_said_only_once_it_is_so():
    visitor = Visitor("gradient_descent")
    needed = picture_of(visitor).facts["steps_needed"]
    for step in 0, needed - 1, needed:
        visitor.set(step=step)
        assert ("Converged" in visitor.words()) == (step == needed)


def test_large_units_are_scaled_and_arrive(mileage):
    mileage.set(step=1500)
    assert mileage.scene["scaled"] and mileage.readout("theta") == pytest.approx([9500, -0.025])
    assert "Converged" in mileage.words() and "(9500, −0.025) in raw units" in mileage.words()
    variables = {}
    exec(mileage.command("script")["download"]["text"], variables)
    assert variables["theta"] == pytest.approx([9500, -0.025])


def test_without_scaling_the_verdict_blames_the_scale_and_not_alpha(mileage):
    mileage.use(mileage.control("scaled"), False)
    assert "The cause is the scale of x" in mileage.words() and "Any α" not in mileage.words()


def test_a_small_alpha_is_not_blamed_on_the_scale():
    visitor = Visitor("gradient_descent")
    visitor.set(alpha=0.001)
    assert "Too slow" in visitor.words() and "scale of x" not in visitor.words()


def test_the_switch_keeps_the_starting_line_and_can_be_undone(exercise):
    exercise.set(start=[[-1, 2]], alpha=0.01, pinned=[[0.003]])
    exercise.use(exercise.control("scaled"), True)
    assert exercise.readout("J") == pytest.approx(54.242455082)
    exercise.use(exercise.control("scaled"), False)
    assert (exercise.scene["alpha"], exercise.scene["pinned"]) == (0.01, [[0.003]])
    assert np.allclose(exercise.scene["start"], [[-1, 2]])


def test_the_two_thetas_are_told_apart_and_a_slope_of_rounding_reads_zero(exercise):
    exercise.use(exercise.control("scaled"), True)
    exercise.set(step=100)
    assert "θ in raw units = (−3.8958, 1.193)" in exercise.words()
    assert picture_of(exercise).facts["slope"] == 0


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("step", [7, 1_000_000])
def test_the_script_takes_any_number_of_steps(exercise, step, scaled):
    exercise.use(exercise.control("held_out"), 0.3)
    exercise.set(alpha=1e-5, steps=step, step=step, scaled=scaled)
    assert_prints_the_screens_numbers(exercise.lesson, exercise.parsed())
    assert ("def gradient_descent" in exercise.command("script")["download"]["text"]) == (step == 7)


def layer(picture, plot, part, place=-1):
    return [found for found in picture.cells[plot].layers if found.get("part") == part][place]


@pytest.mark.parametrize("intercept", [0, -3])
def test_the_balls_tangent_and_step_are_drawn_to_scale(exercise, intercept):
    exercise.set(shown="ball", start=[[intercept, 2]], alpha=0.004)
    picture, data = picture_of(exercise), exercise.parsed().data
    slope = (core.cost(data.X, data.y, [intercept, 2.001]) - core.cost(data.X, data.y, [intercept, 1.999])) / 0.002
    tangent, stride = layer(picture, "ball", "tangent"), layer(picture, "ball", "stride")
    assert np.diff(tangent["y"]) / np.diff(tangent["x"]) == pytest.approx(slope)
    assert stride["x"][:2] == pytest.approx([2, 2 - 0.004 * slope])
    exercise.set(step=1000)
    x = data.X[:, 0]
    assert exercise.readout("theta") == pytest.approx([intercept, x @ (data.y - intercept) / (x @ x)])


def test_the_arrow_on_the_contours_is_the_next_step(exercise):
    exercise.set(alpha=0.01, start=[[1, -1]])
    stride, data = layer(picture_of(exercise), "contours", "stride"), exercise.parsed().data
    assert [stride["x"][1], stride["y"][1]] == pytest.approx([1, -1] - 0.01 * core.gradient(data.X, data.y, [1, -1]))


@pytest.mark.parametrize(("start", "valley"), [(-1.6, 0), (0, 0), (0.3, 2), (1.6, 2)])
def test_the_ball_rests_in_the_valley_that_it_starts_in(start, valley):
    visitor = Visitor("gradient_descent")
    visitor.set(shown="valleys", valleys_start=start, step=200)
    flat = np.sort(np.roots(np.polyder(np.polyfit(xs := np.arange(-2.0, 3), two_valleys(xs), 4))))
    assert picture_of(visitor).facts["valleys_place"] == pytest.approx(flat[valley])


def test_a_pinned_run_keeps_its_start_and_an_old_one_follows_the_scenes():
    visitor = Visitor("gradient_descent")
    visitor.set(pinned=[[0.01]], start=[[1, 2]])
    assert visitor.parsed().pinned_runs == [(0.01, (1, 2))]
    visitor.command("pin")
    visitor.set(start=[[3, 0]])
    assert visitor.parsed().pinned_runs == [(0.01, (1, 2)), (0.05, (1, 2))]


def test_a_diverging_runs_first_steps_are_in_view():
    visitor = Visitor("gradient_descent")
    visitor.set(alpha=0.35, step=7)
    picture = picture_of(visitor)
    plot, zigzag = picture.cells["contours"], layer(picture, "contours", "hops")
    assert np.isfinite(zigzag["y"]).sum() == 14
    assert plot.y.low <= np.nanmin(zigzag["y"]) and np.nanmax(zigzag["y"]) <= plot.y.high


@pytest.mark.parametrize("scaled", [False, True])
def test_a_tilted_line_passes_under_the_hand(exercise, scaled):
    exercise.set(shown="ball", start=[[2, 1]], step=9, scaled=scaled)
    exercise.command("tilt_line", x=20, y=12)
    assert np.dot(exercise.readout("theta"), [1, 20]) == pytest.approx(12, rel=0.01)
