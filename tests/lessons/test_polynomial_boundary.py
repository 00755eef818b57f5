from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

import core
from pages.kit.scene import VALIDATION
from pages.kit.workspace import Workspace
from pages.lessons import COURSE
from tests.support.formulas import plain

from .classes import boundary_of, sliders_of, uploaded
from .exporting import assert_prints_the_screens_numbers, exported
from .visiting import Visitor

LESSON = COURSE.lesson("polynomial_boundary")


def test_ex2data2_has_the_courses_optimum(shared_data):
    visitor = Visitor("polynomial_boundary")
    visitor.upload(shared_data / "course" / "ex2data2.txt")
    visitor.set(degree=6, lam=1)
    assert visitor.readout("accuracy") == pytest.approx(0.8305, abs=5e-5)
    assert visitor.readout("J") == pytest.approx(0.529002729713, rel=1e-9)
    assert len(visitor.readout("theta")) == 28 and visitor.readout("theta")[0] == pytest.approx(1.27273951021)
    assert "x₁⁵x₂" in plain(visitor.text())


def test_by_hand_the_lectures_weights_give_the_unit_circle():
    scene = replace(LESSON.default, method="hand", query=((1, 0.6), (2, 0.9)))
    picture, X, y = LESSON.finished(scene), scene.data.X, scene.data.y
    assert np.hypot(*boundary_of(picture).T) == pytest.approx(1, abs=2e-3)
    assert picture.facts["accuracy"] == np.mean((np.hypot(*X.T) >= 1) == y)
    assert picture.facts["J"] == pytest.approx(core.logistic_cost(X, y, [-1, 0, 0, 1, 0, 1], degree=2))
    assert picture.facts["probability"] == pytest.approx(1 / (1 + np.exp(-0.17)))


def test_each_slider_weighs_the_term_that_it_names():
    visitor = Visitor("polynomial_boundary")
    visitor.set(method="hand", terms=["x₂", "x₁x₂", "x₁³"])
    for j, weight in enumerate((0.5, -2, 3, 0.25)):
        visitor.use(sliders_of(visitor)[f"theta{j}"], weight)
    assert "= 0.5 − 2x₂ + 3x₁x₂ + 0.25x₁³" in plain(visitor.text())
    data, theta = visitor.parsed().data, [0.5, 0, -2, 0, 3, 0, 0.25, 0, 0, 0]
    assert visitor.readout("J") == pytest.approx(core.logistic_cost(data.X, data.y, theta, degree=3))
    assert_prints_the_screens_numbers(LESSON, visitor.parsed())


def test_held_out_points_are_scored_and_not_fitted():
    data, facts = LESSON.default.data, LESSON.finished(replace(LESSON.default, degree=1)).facts
    model = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(data.X, data.y)
    assert facts["theta"] == pytest.approx(np.append(model.intercept_, model.coef_))
    assert facts["validation_accuracy"] == model.score(*data.examples(VALIDATION)) < 1


def test_separable_data_without_a_penalty_is_finite_and_explained():
    visitor = Visitor("polynomial_boundary")
    visitor.set(data=visitor.scene["data"] | {"rows": [[0, 0, 0, 0], [1, 1, 1, 0], [0, 1, 0, 0]]}, lam=0)
    assert np.isfinite(visitor.readout("theta")).all() and visitor.readout("accuracy") == 1
    assert "no minimum" in visitor.text()


def test_the_number_of_terms_explodes():
    visitor = Visitor("polynomial_boundary")
    visitor.set(degree=5)
    assert "<b>21 terms</b> for these two features, 3,003 for ten, and 96,560,646 for a hundred" in visitor.text()


def test_with_scaling_theta_and_the_boundary_are_in_the_datas_own_units():
    scene = uploaded(LESSON, "moons", 100, (1, 300), (4, 900))
    picture, terms = LESSON.finished(scene), PolynomialFeatures(3).fit_transform
    theta = picture.facts["theta"]
    assert scene.scaled and not picture.cells["data"].equal
    assert np.mean((terms(scene.data.X) @ theta >= 0) == scene.data.y) == picture.facts["accuracy"] > 0.9
    assert terms(boundary_of(picture)) @ theta == pytest.approx(0, abs=0.02)
    assert_prints_the_screens_numbers(LESSON, scene)


def test_a_big_upload_is_fitted_whole_while_edits_are_answered():
    scene = replace(uploaded(LESSON, "moons", 40_000), degree=4)
    waiting = LESSON.draw(scene, Workspace(idle=False))
    assert waiting.progress is not None and not len(boundary_of(waiting))
    f = PolynomialFeatures(4, include_bias=False).fit_transform(scene.data.X)
    model = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(f, scene.data.y)
    with ThreadPoolExecutor(max_workers=1) as worker:
        for work in Workspace(), Workspace(worker=worker):
            theta = LESSON.finished(scene, work).facts["theta"]
            assert theta == pytest.approx(np.append(model.intercept_, model.coef_), abs=1e-6)


@pytest.mark.parametrize(("example", "degree", "overfits"), [("moons", 10, True), ("ring", 1, False)])
def test_only_a_model_that_fits_its_training_points_is_said_to_overfit(example, degree, overfits):
    visitor = Visitor("polynomial_boundary")
    visitor.scene |= {"example": example, "noise": 0.7, "degree": degree, "lam": 0}
    visitor.command("example")
    assert ("Overfitting" in visitor.text()) == overfits


@pytest.mark.parametrize(("lam", "named"), [(0, False), (1, False), (100, True)])
def test_underfitting_is_named(shared_data, lam, named):
    visitor = Visitor("polynomial_boundary")
    visitor.upload(shared_data / "course/ex2data2.txt")
    visitor.set(degree=6, lam=lam)
    assert ("Underfitting" in visitor.words()) == named
    for path in "held_out", "test_share":  # these leave a flat fit a good accuracy, by luck
        visitor.use(visitor.control(path), 0.2)
    assert ("Underfitting" in visitor.words()) == named


@pytest.mark.parametrize(("example", "named"), [("overlapping", False), ("separable", False), ("ring", True)])
def test_classes_that_overlap_are_not_called_underfitted(example, named):
    visitor = Visitor("polynomial_boundary")
    for seed in range(10):
        visitor.scene |= {"seed": seed, "degree": 1}
        visitor.choose(example)
        assert ("Underfitting" in visitor.words()) == named


@pytest.mark.parametrize("file", ["cases/marks.csv", "course/ex2data1.txt"])
def test_lambda_acts_on_marks_out_of_a_hundred(shared_data, file):
    visitor = Visitor("polynomial_boundary")
    visitor.upload(shared_data / file)
    visitor.set(lam=1000)
    assert 0.6 < visitor.readout("J") < np.log(2) and "no minimum" not in visitor.words()


def test_a_lambda_without_effect_is_not_called_zero(shared_data):
    visitor = Visitor("polynomial_boundary")
    visitor.upload(shared_data / "cases/marks.csv")
    visitor.set(lam=1000)
    assert visitor.readout("J") == pytest.approx(0.688, abs=5e-4)
    visitor.set(scaled=False, degree=6)
    assert "λ has no hold" in visitor.words() and "λ = 0" not in visitor.words()


def test_ex2data1_has_the_courses_optimum_though_it_is_scaled(shared_data):
    visitor = Visitor("polynomial_boundary")
    visitor.upload(shared_data / "course/ex2data1.txt")
    visitor.set(degree=1, lam=0)
    assert visitor.readout("theta") == pytest.approx([-25.1613335666, 0.2062317133, 0.2014716004])


@pytest.mark.parametrize(("size", "degree", "is_learned"), [(120, 1, True), (8, 6, False)])
def test_on_separable_data_the_script_learns_theta_unless_there_are_more_terms_than_points(size, degree, is_learned):
    scene = LESSON.with_example(replace(LESSON.default, example="separable", size=size))
    scene = replace(scene, degree=degree, lam=0)
    assert LESSON.finished(scene).facts["separable"]
    assert ("newtons_method" in exported(LESSON, scene)) == is_learned
    assert_prints_the_screens_numbers(LESSON, scene)
