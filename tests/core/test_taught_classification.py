"""Each taught form against an outside reference, and each fast form against its taught one."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, pairwise
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

import core
from core import kernels, landmarks, logistic, svm

X, Y = make_moons(80, noise=0.4, random_state=0)
SEEDS = pytest.mark.parametrize("seed", range(20))


def random_examples(seed):
    rng = np.random.default_rng(seed)
    X, y = make_moons(int(rng.integers(40, 120)), noise=rng.uniform(0.3, 0.6), random_state=seed)
    return X * rng.uniform(0.5, 1.5, 2) + rng.normal(0, 0.5, 2), y, rng


def test_the_kernels_match_scikit_learn():
    A, B = X[:7], X[7:12]
    assert_allclose(kernels.gaussian_kernel(A, B, 0.7), pairwise.rbf_kernel(A, B, gamma=1 / 0.98))
    assert_allclose(kernels.laplacian_kernel(A, B, 0.7), np.exp(-pairwise.euclidean_distances(A, B) / 0.7))
    assert_allclose(kernels.polynomial_kernel(A, B, 5), pairwise.polynomial_kernel(A, B, 5, gamma=1))
    assert_allclose(kernels.linear_kernel(A, B), pairwise.linear_kernel(A, B))


def test_the_lectures_landmarks():
    marks, theta = np.array([[0, 0], [10, 0], [0, 10]]), np.array([-0.5, 1, 1, 0])
    assert_allclose(landmarks.landmark_sum(np.array([[0, 0], [30, 30], [0, 10]]), marks, theta, 1), [0.5, -0.5, -0.5])


def test_the_mapped_features_match_scikit_learn():
    assert_allclose(logistic.map_features(X, 6), PolynomialFeatures(6, include_bias=False).fit_transform(X))


def test_the_sigmoid_reaches_its_limits():
    assert logistic.sigmoid(np.array([-1000, 0, 1000])).tolist() == [0, 0.5, 1]


def test_the_logistic_cost_and_its_derivatives():
    theta, nudges = np.array([0.3, -1, 2]), 1e-5 * np.eye(3)
    h = logistic.sigmoid(theta[0] + X @ theta[1:])
    assert logistic.logistic_cost(X, Y, theta, 4) == pytest.approx(log_loss(Y, h) + 4 * 5 / 160)
    for function, derivative in [
        (logistic.logistic_cost, logistic.logistic_gradient(X, Y, theta, 4)),
        (logistic.logistic_gradient, logistic.logistic_hessian(X, theta, 4)),
    ]:
        slopes = [(function(X, Y, theta + d, 4) - function(X, Y, theta - d, 4)) / 2e-5 for d in nudges]
        assert_allclose(derivative, slopes, atol=1e-9)


@pytest.mark.parametrize("lam", [1e-4, 1, 100])
def test_newtons_method_matches_scikit_learn(lam):
    f = logistic.map_features(X, 3)
    reference = LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-13).fit(f, Y)
    assert_allclose(logistic.newtons_method(f, Y, lam), np.append(reference.intercept_, reference.coef_), atol=1e-7)


@pytest.mark.parametrize("C", [0.1, 10])
def test_smo_matches_scikit_learn(C):
    K, y = kernels.gaussian_kernel(X, X, 0.5), 2 * Y - 1
    reference = SVC(C=C, kernel="precomputed", tol=1e-10).fit(K, y)
    alpha = svm.smo(K, y, C)
    assert alpha.nonzero()[0].tolist() == sorted(reference.support_)
    assert_allclose((alpha * y)[reference.support_], reference.dual_coef_[0], atol=1e-3)
    assert svm.best_intercept(y, K @ (alpha * y)) == pytest.approx(reference.intercept_[0], abs=1e-5)


def test_the_svm_of_two_points():
    K, y = np.array([[0.0, 0], [0, 4]]), np.array([-1, 1])  # x = 0 and 2, so w = 1 and b = −1
    assert svm.smo(K, y, 10).tolist() == [0.5, 0.5]
    assert svm.svm_cost(K, y, np.array([0.5, 0.5]), -1, 10) == 0.5
    assert svm.svm_cost(K, y, np.array([0.5, 0.5]), 0, 10) == 10.5


@SEEDS
def test_the_fast_kernels_and_landmarks_are_the_taught_ones(seed):
    X, _, rng = random_examples(seed)
    marks, theta, sigma, degree = X[:5] + 0.1, rng.normal(size=6), 10 ** rng.uniform(-2, 1), 1 + seed % 10
    expected = kernels.gaussian_kernel(X, marks, sigma)
    assert_allclose(core.gaussian_kernel(X, marks, sigma), expected, rtol=1e-12, atol=1e-130)
    assert_allclose(core.polynomial_kernel(X, marks, degree), kernels.polynomial_kernel(X, marks, degree), rtol=1e-12)
    assert_allclose(core.polynomial_features(X, degree)[:, 1:], logistic.map_features(X, degree), rtol=1e-12)
    expected = landmarks.landmark_sum(X, marks, theta, sigma)
    assert_allclose(core.landmark_model(marks, theta, sigma).decision(X), expected, atol=1e-12)


@SEEDS
def test_the_fast_logistic_fits_are_the_taught_one(seed):
    X, y, rng = random_examples(seed)
    degree, lam = (1, 0) if seed < 4 else (1 + seed % 4, 10 ** rng.uniform(-3, 2))
    expected = logistic.newtons_method(logistic.map_features(X, degree), y, lam)
    assert_allclose(core.fit_logistic(X, y, degree, lam).theta, expected, atol=1e-7)
    expected = logistic.newtons_method(landmarks.landmark_features(X, X[:4], 0.8), y, lam)
    assert_allclose(core.fit_landmarks(X, y, X[:4], 0.8, lam).theta, expected, atol=1e-7)


def test_both_forms_stop_at_the_same_theta_on_separable_data():
    y = 1.0 * (X[:, 0] > X[:, 1])
    assert_allclose(core.fit_logistic(X, y).theta, logistic.newtons_method(X, y), rtol=1e-6)


@SEEDS
def test_the_fast_svm_is_the_taught_one_warm_and_cold(seed):
    X, y, rng = random_examples(seed)
    C, sigma, sign = 10 ** rng.uniform(-2, 1), 10 ** rng.uniform(-1, 0.5), 2 * y - 1
    kernel, K = [
        ({}, kernels.linear_kernel(X, X)),
        ({"degree": 2}, kernels.polynomial_kernel(X, X, 2)),
        ({"sigma": sigma}, kernels.gaussian_kernel(X, X, sigma)),
    ][seed % 3]
    f = K @ (svm.smo(K, sign, C) * sign)
    for start in None, core.fit_svm(X + rng.normal(0, 0.05, X.shape), y, 2 * C, **kernel):
        fit = core.fit_svm(X, y, C, start=start, **kernel)
        assert_allclose(fit.decision(X), f + svm.best_intercept(sign, f), atol=1e-6)
