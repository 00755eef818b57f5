from dataclasses import replace

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import core
from pages.kit import tours
from pages.kit.formulas import num
from pages.kit.scene import VALIDATION
from pages.kit.workspace import Workspace
from pages.lessons import COURSE
from pages.lessons.svm import error_map

from .classes import boundary_of, sliders_of, uploaded
from .exporting import assert_prints_the_screens_numbers, exported, printed
from .visiting import Visitor, worded

LESSON = COURSE.lesson("svm")


def test_it_opens_with_the_gaussian_kernel_and_both_sliders():
    assert {"C", "sigma"} <= set(sliders_of(Visitor("svm")))


def test_ex6data1_has_the_courses_lines(shared_data):
    visitor = Visitor("svm")
    visitor.upload(shared_data / "course" / "ex6data1.mat")
    visitor.set(kernel="linear")
    assert visitor.readout("accuracy") == 50 / 51
    assert visitor.readout("theta") == pytest.approx([-10.345, 1.4067, 2.1332], rel=1e-3)
    visitor.set(C=100)
    assert visitor.readout("accuracy") == 1


def test_ex6data2_has_the_courses_accuracy_and_every_point_can_be_dragged(shared_data):
    visitor = Visitor("svm")
    visitor.upload(shared_data / "course" / "ex6data2.mat")
    assert (visitor.scene["sigma"], visitor.scene["C"], len(visitor.scene["data"]["rows"])) == (0.1, 1, 863)
    assert visitor.readout("accuracy") == 854 / 863


@pytest.mark.parametrize(
    ("kernel", "options"),
    [
        ("linear", {"kernel": "linear"}),
        ("polynomial", {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
        ("gaussian", {"gamma": 2}),
    ],
)
def test_unlike_spreads_are_scaled_and_drawn_in_their_own_units(kernel, options):
    scene = replace(uploaded(LESSON, "moons", 100, (1, 1000), (0, 5000)), kernel=kernel, sigma=0.5)
    picture = LESSON.finished(scene)
    X, y = scene.data.X, scene.data.y
    scaler = StandardScaler().fit(X)
    scaler.scale_ = X.std(axis=0, ddof=1)
    svc = SVC(tol=1e-7, **options).fit(scaler.transform(X), y)
    assert "Scaling is on" in str(worded(picture.cells["controls"]))
    assert svc.decision_function(scaler.transform(boundary_of(picture))) == pytest.approx(0, abs=0.05)
    margins, on_margin, violating = picture.cells["data"].layers[2:5]
    on_lines = np.column_stack([margins["x"], margins["y"]])[~np.isnan(margins["x"])]
    assert abs(svc.decision_function(scaler.transform(on_lines))) == pytest.approx(1, abs=0.05)
    assert np.sort([*on_margin["x"], *violating["x"]]) == pytest.approx(np.sort(X[svc.support_, 0]))
    assert_prints_the_screens_numbers(LESSON, scene)


def test_the_picture_does_not_depend_on_the_way_there():
    cold = LESSON.finished(LESSON.default)
    work = Workspace()
    for sigma in 0.3, 0.5, 1.2, 0.9, LESSON.default.sigma:
        warm = LESSON.finished(replace(LESSON.default, sigma=sigma), work)
    for fact in "J", "accuracy", "support_count", "violator_count":
        assert warm.facts[fact] == pytest.approx(cold.facts[fact], rel=1e-6)
    assert boundary_of(warm) == pytest.approx(boundary_of(cold), abs=1e-5)


def test_an_unfinished_fit_shows_a_progress_bar_and_no_boundary():
    picture = LESSON.draw(LESSON.default, Workspace(seconds=0))
    assert picture.progress is not None and "accuracy" not in picture.facts and not len(boundary_of(picture))
    assert "<progress" in worded(picture.cells["controls"][-1]["html"])
    assert len(boundary_of(LESSON.finished(LESSON.default)))


def test_the_map_offers_to_hold_points_out_then_shows_ties_and_takes_clicks():
    visitor = Visitor("svm")
    visitor.set(side="map", kernel="linear")
    assert "no validation points" in visitor.text()
    visitor.command("hold_out_some")
    assert "pairs tie" in visitor.text()

    scene = LESSON.parse(visitor.scene, {})
    assert LESSON.draw(scene, Workspace(idle=False)).progress == 0  # nothing is searched while an edit waits
    stars, data = LESSON.finished(scene).cells["side"].layers[3], scene.data
    sigmas = error_map.sigmas_for(scene)
    fits = [[SVC(C=C, gamma=0.5 / sigma**2, tol=1e-7).fit(data.X, data.y) for C in error_map.CS] for sigma in sigmas]
    scores = np.array([[fit.score(*data.examples(VALIDATION)) for fit in row] for row in fits])
    assert np.array_equal([stars["y"], stars["x"]], (scores == scores.max()).nonzero())

    visitor.command("go_to", x=4.8, y=2.3)
    assert [visitor.scene[name] for name in ("kernel", "C", "sigma")] == ["gaussian", 3, sigmas[2]]


def test_above_the_limit_a_sample_is_offered():
    scene = uploaded(LESSON, "moons", 6000)
    picture = LESSON.finished(scene)
    assert not picture.facts and picture.cells["controls"][-1]["args"] == {"sampled": True}
    picture = LESSON.finished(replace(scene, sampled=True))
    assert picture.facts["sample_size"] == 5000 and picture.facts["accuracy"] > 0.9
    assert np.isin(picture.cells["data"].layers[4]["x"], scene.data.drawn[:, 0]).all()


@pytest.mark.parametrize("kernel", ["linear", "gaussian"])
def test_a_rare_class_that_is_never_predicted_is_named(shared_data, kernel):
    visitor = Visitor("svm")
    visitor.upload(shared_data / "cases/rare.csv")
    visitor.set(kernel=kernel)
    assert "Every training point is predicted y = 0" in visitor.words()


@pytest.mark.parametrize("C", [0.01, 1, 1e4])
def test_zero_weights_have_no_margin(shared_data, C):
    visitor = Visitor("svm")
    visitor.upload(shared_data / "cases/rare.csv")
    visitor.set(kernel="linear", C=C)
    assert visitor.readout("theta") == [-1, 0, 0] and "There is no margin" in visitor.words()
    assert [len(layer["x"]) for layer in LESSON.finished(visitor.parsed()).cells["data"].layers[1:5]] == [0] * 4
    assert printed(LESSON, visitor.parsed())[0]["theta"].tolist() == [-1, 0, 0]


@pytest.mark.parametrize(("values", "count"), [({}, 9), ({"C": 1e4, "sigma": 0.5}, None)])
def test_the_hinge_plot_holds_every_wrong_point(shared_data, values, count):
    visitor = Visitor("svm")
    visitor.upload(shared_data / "course/ex6data2.mat")
    visitor.set(**values)
    picture = LESSON.finished(visitor.parsed())
    plot = picture.cells["side"]
    wrong = plot.layers[3]
    assert len(wrong["x"]) == (count or picture.facts["wrong"]) > 0
    assert plot.x.low < wrong["x"].min() and wrong["x"].max() < 0 and wrong["y"].max() < plot.y.high


def test_the_map_is_the_courses_grid_with_each_cells_errors(shared_data):
    visitor = Visitor("svm")
    visitor.upload(shared_data / "course/ex6data3.mat")
    visitor.set(side="map")
    plot = LESSON.finished(visitor.parsed()).cells["side"]
    steps = ["0.01", "0.03", "0.1", "0.3", "1", "3", "10", "30"]
    assert list(plot.x.ticks.values()) == list(plot.y.ticks.values()) == steps
    cells = plot.layers[2]
    errors = {
        (steps[int(x)], steps[int(y)]): int(n) for x, y, n in zip(cells["x"], cells["y"], cells["text"], strict=True)
    }
    assert len(errors) == 64 and min(errors.values()) == 7
    assert {pair for pair in errors if errors[pair] == 7} == {("1", "0.1"), ("1", "0.3"), ("3", "0.1")}


@pytest.mark.parametrize(("C", "rings"), [(0.01, 1), (30, 1), (1e9, 0)])
def test_the_map_rings_no_cell_for_a_pair_that_is_off_it(C, rings):
    ring = LESSON.finished(replace(LESSON.default, side="map", C=C)).cells["side"].layers[4]
    assert len(ring["x"]) == rings and ("off the map" in worded(ring["name"])) == (not rings)


def step(number, guess=None):
    return tours.scene_of(LESSON, tours.guide("svm")[number - 1].after(guess))


def distances(trace, X):
    """Of points from a straight layer."""
    start, end = np.column_stack([trace["x"], trace["y"]])
    (dx, dy), (x1, x2) = end - start, (X - start).T
    return np.abs(dx * x2 - dy * x1) / np.hypot(dx, dy)


def test_each_of_three_lines_has_the_margin_that_is_said_and_the_svms_is_widest():
    scene = step(2)
    picture, X = LESSON.finished(scene), scene.data.X
    lines = [layer for layer in picture.cells["data"].layers if layer.get("part") == "rivals" and "line" in layer]
    assert [distances(line, X).min() for line in lines] == pytest.approx(picture.facts["margins"])
    widest = 1 / np.linalg.norm(SVC(kernel="linear", C=100, tol=1e-9).fit(X, scene.data.y).coef_)
    assert picture.facts["margins"][1] == pytest.approx(widest, rel=1e-4)
    own = [LESSON.finished(replace(scene, compare="own", angle=angle)).facts["own_margin"] for angle in range(181)]
    assert 0.98 * widest < max(own) <= widest * 1.0001 and min(own) == 0


def test_the_support_vectors_alone_give_the_same_line():
    everyone, few = step(3), step(3, [])
    assert (everyone.data.m, few.data.m, few.window) == (40, 3, everyone.window)
    assert LESSON.finished(few).facts["theta"] == pytest.approx(LESSON.finished(everyone).facts["theta"])


def test_the_kernels_formulas_give_the_score_and_the_cost_on_screen():
    scene = replace(step(9), query=((1, 0.5), (2, -0.2)))
    picture, X = LESSON.finished(scene), scene.data.X
    svc = SVC(C=scene.C, gamma=0.5 / scene.sigma**2, tol=1e-9).fit(X, scene.data.y)
    theta, landmarks = svc.dual_coef_[0], X[svc.support_]
    K = core.gaussian_kernel(landmarks, landmarks, scene.sigma)
    assert picture.facts["squared_norm"] == pytest.approx(theta @ K @ theta, rel=1e-4)
    assert f"z = {num(svc.decision_function([[0.5, -0.2]])[0], 3)}." in str(worded(picture.cells["controls"]))
    circles = [layer for layer in picture.cells["data"].layers if layer.get("part") == "circles"]
    rims = np.concatenate([np.column_stack([layer["x"], layer["y"]]) for layer in circles]).reshape(len(theta), -1, 2)
    assert np.sort(rims[:, 0, 0]) == pytest.approx(np.sort(landmarks[:, 0]) + scene.sigma)


@pytest.mark.parametrize(("C", "degree"), [(10, 3), (1e4, 3), (1, 5)])
def test_where_smo_crawls_the_script_still_finds_the_optimum_and_proves_it(C, degree):
    scene = LESSON.with_example(replace(LESSON.default, example="iris"))
    scene = replace(scene, kernel="polynomial", C=C, degree=degree)
    assert_prints_the_screens_numbers(LESSON, scene)
    check = printed(LESSON, scene)[1]
    assert check["bound"] == pytest.approx(check["J"], rel=1e-5)


def test_the_default_script_is_the_taught_smo():
    assert {"smo", "active_set"} & exported(LESSON, LESSON.default).keys() == {"smo"}
