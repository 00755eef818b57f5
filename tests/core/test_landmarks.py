import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel

from core.numerics.landmarks import fit_landmarks, landmark_model

X, Y = make_moons(150, noise=0.3, random_state=0)


def test_the_lecture_case():
    model = landmark_model([[0, 0], [10, 0], [0, 10]], [-0.5, 1, 1, 0], 1)
    probes = [[0, 0], [30, 30], [0, 10]]
    assert_allclose(model.features(probes), [[1, 0, 0], [0, 0, 0], [0, 0, 1]], atol=1e-12)
    assert_allclose(model.decision(probes), [0.5, -0.5, -0.5])
    assert model.predict(probes).tolist() == [1, 0, 0]


def test_a_lone_landmark_has_a_round_boundary():
    radius = 2 * np.sqrt(2 * np.log(2))
    field = landmark_model([[3, 5]], [-0.5, 1], 2).decision_grid([3 - radius, 3, 3 + radius], [5, 5 + radius])
    assert_allclose(field, [[0, 0.5, 0], [-0.25, 0, -0.25]], atol=1e-12)


def test_no_landmarks_leave_the_intercept():
    model = landmark_model([], [0], 1)
    assert model.features(X).shape == (150, 0)
    assert model.predict([1, 2]).tolist() == [1]
    assert model.decision_grid([1, 2], [3]).tolist() == [[0, 0]]
    assert_allclose(fit_landmarks(X[:4], [0, 1, 1, 1], [], 1, 1).theta, [np.log(3)])


@pytest.mark.parametrize(("landmarks", "lam"), [(3, 0), (10, 1), (150, 0.01)])
def test_learning_matches_scikit_learn_warm_and_cold(landmarks, lam):
    f = rbf_kernel(X, X[:landmarks], gamma=2)
    reference = LogisticRegression(C=1 / lam if lam else np.inf, solver="newton-cholesky", tol=1e-13).fit(f, Y)
    for start in (None, fit_landmarks(X, Y, X[:9] + 0.1, 0.6, 1), landmark_model([[0]], [1, 2], 1)):
        fit = fit_landmarks(X, Y, X[:landmarks], 0.5, lam, start)
        assert fit.converged
        assert_allclose(fit.theta, np.append(reference.intercept_, reference.coef_), atol=1e-7)
        assert_allclose(fit.probability(X), reference.predict_proba(f)[:, 1], atol=1e-9)


def test_a_narrow_landmark_on_every_example_separates_them():
    fit = fit_landmarks(X, Y, X, 0.01, 0)
    assert fit.separable and (fit.predict(X) == Y).all()


def test_repeated_and_distant_landmarks_are_harmless():
    alone = fit_landmarks(X, Y, [[0, 1]], 1, 0).theta
    fit = fit_landmarks(X, Y, [[0, 1], [0, 1], [99, 99]], 1, 0)
    assert_allclose(fit.theta, [alone[0], alone[1] / 2, alone[1] / 2, 0], atol=1e-9)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: landmark_model([[0, 0]], [1], 1), "theta"),
        (lambda: landmark_model([[0, 0]], [1, 1], -1), "sigma"),
        (lambda: landmark_model([[0, np.inf]], [1, 1], 1), "landmarks"),
        (lambda: fit_landmarks(X, Y, [[0, 0, 0]], 1, 1), "columns"),
        (lambda: fit_landmarks(X, 0 * Y, X, 1, 1), "only one class"),
        (lambda: fit_landmarks(X, Y, np.zeros((1001, 2)), 1, 1), "1,000 landmarks"),
        (lambda: fit_landmarks(X, Y, X, 1, 1, start=[0]), "start"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
