"""Known answers, the reference library, time slices and refusals."""

import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import loadmat
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from core.numerics.svm import fit_svm, hinge_loss, solver

X, Y = make_moons(400, noise=0.3, random_state=0)
KERNELS = [
    ({}, {"kernel": "linear"}),
    ({"sigma": 0.5}, {"gamma": 2}),
    ({"degree": 3}, {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
]


def course_data(shared_data, name):
    file = loadmat(shared_data / "course" / name)
    return file["X"], file["y"]


def test_hinge_loss():
    assert hinge_loss([-1, 0, 1, 2]).tolist() == [2, 1, 0, 0]


def test_the_course_outlier(shared_data):
    X, y = course_data(shared_data, "ex6data1.mat")
    soft, hard = fit_svm(X, y, 1), fit_svm(X, y, 100)
    assert (soft.predict(X) != y.ravel()).sum() == 1
    assert (hard.predict(X) != y.ravel()).sum() == 0
    assert [soft.b, *soft.w] == pytest.approx([-10.345, 1.4067, 2.1332], rel=1e-3)


def test_the_course_gaussian_fit(shared_data):
    X, y = course_data(shared_data, "ex6data2.mat")
    assert (fit_svm(X, y, 1, 0.1).predict(X) == y.ravel()).sum() == 854


def test_two_points_with_unsigned_labels():
    fit = fit_svm([[0, 0], [2, 0]], np.array([0, 1], np.uint8), 10, 1)
    assert_allclose(fit.decision_grid([0, 1, 2], [0]), [[-1, 0, 1]], atol=1e-8)
    assert_allclose(fit.alpha, 1 / (1 - np.exp(-2)))
    assert fit.w is None and len(fit.violators) == 0


def test_b_is_the_middle_of_its_range_when_no_vector_is_free():
    for start in (None, fit_svm([0, 2], [0, 1], 1), fit_svm([1, 2], [0, 1], 0.1)):
        fit = fit_svm([0, 2], [0, 1], 0.1, start=start)
        assert (fit.b, *fit.w) == pytest.approx((-0.2, 0.2))
        assert fit.violators.tolist() == [0, 1]


def test_copies_of_a_point_share_their_alpha():
    fit = fit_svm([0, 2, 2, 5], [0, 1, 1, 1], 10, start=fit_svm([0, 2, 3, 5], [0, 1, 1, 1], 10))
    assert_allclose(fit.alpha, [0.5, 0.25, 0.25, 0])


@pytest.mark.parametrize("C", [0.1, 10])
@pytest.mark.parametrize(("ours", "theirs"), KERNELS)
def test_matches_scikit_learn(ours, theirs, C):
    fit, reference = fit_svm(X, Y, C, **ours), SVC(C=C, tol=1e-10, **theirs).fit(X, Y)
    z = reference.decision_function(X)
    assert_allclose(fit.decision(X), z, rtol=1e-3, atol=1e-3)  # libsvm keeps K in single precision
    assert_array_equal(fit.support, np.sort(reference.support_))
    assert_array_equal(fit.violators, np.sort(reference.support_[abs(reference.dual_coef_[0]) == C]))


@pytest.mark.parametrize("kernel", [ours for ours, _ in KERNELS])
def test_the_grid_has_a_row_for_each_y(kernel):
    fit = fit_svm(X, Y, 1, **kernel)
    xs, ys = np.linspace(-1, 2, 5), np.linspace(-1, 1, 3)
    assert_allclose(fit.decision_grid(xs, ys), [fit.decision([[x, y] for x in xs]) for y in ys], atol=1e-9)


@pytest.mark.parametrize("sigma", [None, 0.5])
def test_far_from_the_origin(sigma):
    assert_allclose(fit_svm(X + 1e7, Y, 1, sigma).decision(X + 1e7), fit_svm(X, Y, 1, sigma).decision(X), atol=1e-6)


def test_a_point_moved_in_place_is_noticed():
    points = np.array([0.0, 2])
    start = fit_svm(points, [0, 1], 10)
    points[1] = 4
    assert fit_svm(points, [0, 1], 10, start=start).w == pytest.approx([0.5])


def test_a_drag_takes_a_fraction_of_the_work():
    cold = fit_svm(X, Y, 10, 0.5)
    moved = X.copy()
    moved[cold.support[0]] += 0.01
    assert 4 * fit_svm(moved, Y, 10, 0.5, start=cold).solver.steps < cold.solver.steps


def test_the_shortest_slices_make_headway_and_reach_the_same_answer():
    slices = [fit_svm(X, Y, 10, 0.5, seconds=0)]
    while not slices[-1].converged:
        slices.append(fit_svm(X, Y, 10, 0.5, start=slices[-1], seconds=0))
    progress = [fit.progress for fit in slices]
    assert len(slices) > 10 and progress[0] >= 0 and progress[-1] == 1 and (np.diff(progress) > 0).all()
    whole = fit_svm(X, Y, 10, 0.5)
    assert_array_equal(slices[-1].alpha, whole.alpha)
    for unfinished in slices[::7]:
        assert_array_equal(fit_svm(X, Y, 10, 0.5, start=unfinished).alpha, whole.alpha)
        edited = fit_svm(X[1:], Y[1:], 10, 0.5, start=unfinished)
        assert_allclose(edited.margins, fit_svm(X[1:], Y[1:], 10, 0.5, start=whole).margins, atol=1e-6)


def test_the_largest_fit_takes_little_memory():
    X, y = make_moons(5000, noise=0.3, random_state=0)
    tracemalloc.start()
    fit = fit_svm(X, y, 1, 0.3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert fit.gap < 1e-7 and peak < 20e6
    assert len(pickle.dumps(fit)) < 1e6


def test_a_fit_that_cannot_finish_raises(monkeypatch):
    monkeypatch.setattr(solver, "MAX_STEPS", 3)
    with pytest.raises(ValueError, match="did not converge"):
        fit_svm(X, Y, 1, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"y": 0 * Y}, "only one class"),
        ({"y": 2 * Y}, "labels 0 and 1"),
        ({"y": Y[1:]}, "399 values"),
        ({"X": X * np.nan}, "NaN"),
        ({"X": X[:, :0]}, "no columns"),
        ({"X": X * 1e200}, "scale the features"),
        ({"X": X + 2000, "degree": 6}, "scale the features"),
        ({"X": np.zeros(5001), "y": np.arange(5001) % 2}, "5,000 points"),
        ({"C": 0}, "C must"),
        ({"C": 1e300}, "C must"),
        ({"sigma": -1}, "sigma"),
        ({"degree": 0}, "degree"),
        ({"sigma": 1, "degree": 2}, "not both"),
        ({"seconds": -1}, "seconds"),
        ({"start": "earlier"}, "start"),
    ],
)
def test_bad_input_is_named(change, cause):
    with pytest.raises(ValueError, match=cause):
        fit_svm(**{"X": X, "y": Y, "C": 1} | change)
