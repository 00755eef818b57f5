from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss

import core
from pages.kit.scene import Dataset
from pages.kit.workspace import Workspace
from pages.lessons import COURSE

from .exporting import assert_prints_the_screens_numbers
from .visiting import Visitor, picture_of

LESSON = COURSE.lesson("logistic_regression")
COUNTS = ("true_0", "false_1", "false_0", "true_1")


@pytest.fixture
def admissions(shared_data):
    visitor = Visitor("logistic_regression")
    visitor.set(method="hand", threshold=0.9)
    visitor.upload(shared_data / "course/ex2data1.txt")
    return visitor


def with_points(X, y):
    names = [f"c{j}" for j in range(np.shape(X)[1] + 1)]
    return LESSON.with_data(LESSON.default, Dataset.of(X, y, names, classes=("0", "1"), origin="upload"))


def test_ex2data1_opens_on_the_courses_optimum(admissions):
    assert admissions.readout("theta") == pytest.approx([-25.1613335666, 0.2062317133, 0.2014716004])
    assert admissions.readout("J") == pytest.approx(0.203497701589, rel=1e-10)
    assert (admissions.readout("points"), admissions.readout("accuracy")) == (100, 0.89)
    admissions.command("x1", value=45)
    admissions.command("x2", value=85)
    facts = picture_of(admissions).facts
    assert facts["probability"] == pytest.approx(0.776290690777) and "0.776" in admissions.words()
    assert [facts[name] for name in COUNTS] == [34, 6, 5, 55]


@pytest.mark.parametrize(
    ("theta", "cost", "gradient"),
    [
        ([0, 0, 0], 0.69314718056, [-0.1, -12.0092165893, -11.2628422055]),
        ([-24, 0.2, 0.2], 0.218330193827, [0.0429029949, 2.5662341155, 2.6467973711]),
    ],
)
def test_ex2data1_has_the_courses_cost_and_steps_against_its_gradient(admissions, theta, cost, gradient):
    admissions.set(method="hand", theta=[theta])
    assert admissions.readout("J") == pytest.approx(cost, rel=1e-10)
    admissions.set(method="descent", scaled=False, alpha=1, step=1)
    assert np.subtract(theta, admissions.readout("theta")) == pytest.approx(gradient)
    assert "Lower α" in admissions.words()


def test_scaled_descent_arrives_at_the_optimum_and_is_exported(admissions):
    admissions.set(method="descent", step=500)
    assert admissions.readout("J") == pytest.approx(0.203497701589, abs=1e-5) and "At the minimum" in admissions.words()
    assert_prints_the_screens_numbers(LESSON, replace(admissions.parsed(), theta=((-5, 0.1, 0),), step=7))


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.83])
def test_one_feature_agrees_with_scikit_learn(threshold):
    scene = replace(LESSON.default, threshold=threshold, line=True, chosen=7)
    facts, X, y = LESSON.finished(scene).facts, scene.data.X, scene.data.y
    model = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-12).fit(X, y)
    h = model.predict_proba(X)[:, 1]
    assert facts["theta"] == pytest.approx(np.append(model.intercept_, model.coef_))
    assert [facts[name] for name in COUNTS] == confusion_matrix(y, h >= threshold).ravel().tolist()
    assert model.predict_proba([[facts["boundary"]]])[0, 1] == pytest.approx(threshold)
    assert LinearRegression().fit(X, y).predict([[facts["line_boundary"]]]) == pytest.approx([0.5])
    assert facts["loss"] == pytest.approx(log_loss(y[7:8], h[7:8], labels=[0, 1]))


@pytest.mark.parametrize(("n", "m", "tolerance"), [(1, 40, 0.03), (2, 40, 0.03), (1, 5000, 0.03), (2, 5000, 0.06)])
def test_contours_are_at_their_heights_and_a_press_on_one_gives_that_cost(n, m, tolerance):
    random = np.random.default_rng(0)
    X = random.normal(50, 10, (m, n))
    scene = with_points(X, X.sum(axis=1) + 8 * random.logistic(size=m) > 50 * n)
    lines = LESSON.finished(scene).cells["beside"].layers[0]
    firsts = np.flatnonzero(np.isfinite(lines["x"]) & np.isnan(np.roll(lines["x"], 1)))
    assert len(firsts) > 4
    for first, height in zip(firsts, lines["heights"], strict=True):
        pressed = LESSON.commands["place"](scene, {"x": lines["x"][first], "y": lines["y"][first]})
        assert LESSON.finished(pressed).facts["J"] == pytest.approx(float(height), rel=tolerance)


def test_separable_classes_have_no_minimum_and_one_class_has_no_fit():
    visitor = Visitor("logistic_regression")
    visitor.set(data=visitor.scene["data"] | {"rows": [[1, 0, 0], [2, 0, 0], [4, 1, 0]]})
    assert "no minimum" in visitor.words() and "At the minimum" not in visitor.words()
    assert visitor.readout("accuracy") == 1
    visitor.set(data=visitor.scene["data"] | {"rows": [[40, 1, 0], [-40, 1, 0]]})
    assert "Only one class" in visitor.words() and "J" not in picture_of(visitor).facts
    visitor.set(method="hand", theta=[[0, 1, 0]])
    assert visitor.readout("J") == pytest.approx(20) and "Only one class" in visitor.words()


def test_a_long_descent_on_many_rows_comes_in_slices_and_uses_every_row():
    random = np.random.default_rng(0)
    X = random.normal(size=(20_000, 2))
    scene = replace(with_points(X, X[:, 0] > random.logistic(size=len(X))), method="descent", step=20)
    work = Workspace(seconds=0)
    assert 0 < LESSON.draw(scene, work).progress < 1
    expected = np.zeros(3)
    for _ in range(20):
        expected -= scene.alpha * core.logistic_gradient(X, scene.data.y, expected)
    assert LESSON.finished(scene, work).facts["theta"] == pytest.approx(expected)
