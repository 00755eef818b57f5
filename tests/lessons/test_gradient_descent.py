import numpy as np
import pytest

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
    assert "×10" not in exercise.items("update")[-1]["html"]


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("step", [7, 1_000_000])
def test_the_script_takes_any_number_of_steps(exercise, step, scaled):
    exercise.use(exercise.control("held_out"), 0.3)
    exercise.set(alpha=1e-5, steps=step, step=step, scaled=scaled)
    assert_prints_the_screens_numbers(exercise.lesson, exercise.parsed())
    assert ("def gradient_descent" in exercise.command("script")["download"]["text"]) == (step == 7)
