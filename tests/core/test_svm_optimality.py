"""Seeded hard cases, warm and cold, judged by the KKT conditions and the duality gap on a kernel built here."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

from core.numerics.svm import fit_svm

SHAPES = ["overlapping", "separable", "xor", "opposite duplicates", "collinear", "lattice", "one spot", "two"]


def points(shape, m, rng):
    X, y = rng.normal(size=(m, 2)), np.arange(m) % 2
    match shape:
        case "overlapping":
            X[:, 0] += y
        case "separable":
            X = X / 4 + y[:, None] * 2
        case "xor":
            X = abs(X) * rng.choice([-1, 1], (m, 1))
            X[:, 0] *= 2 * y - 1
        case "opposite duplicates":
            X[1 : m // 2 : 2] = X[0 : m // 2 - 1 : 2]
        case "collinear":
            X = np.outer(X[:, 0] + y, [1, -0.5])
        case "lattice":
            X = np.round(X + y[:, None])
        case "one spot":
            X[:] = X[0]
        case "two":
            return X[:2], y[:2]
    return X, y


def edits(X, y, C, kernel, rng):
    """One problem after another. The first two points keep their labels, so both classes remain."""
    yield X, y, C, kernel
    X, y = np.vstack([X, rng.normal(size=(2, 2)), X[:1]]), np.append(y, [0, 1, 1])
    yield X, y, C, kernel
    X = X.copy()
    X[rng.integers(len(X))] += rng.normal(0, 0.2, 2)
    yield X, y, C, kernel
    y = y ^ (np.arange(len(y)) == rng.integers(2, len(y)))
    yield X, y, C, kernel
    gone = rng.integers(2, len(y), 3)
    X, y = np.delete(X, gone, axis=0), np.delete(y, gone)
    yield X, y, C, kernel
    yield X, y, C / 3, kernel
    yield X, y, C / 3, {"sigma": 1.2 * kernel.get("sigma", 1)}


def assert_optimal(fit, X, y, C, sigma=None, degree=None, tolerance=1e-7):
    K = np.exp(-cdist(X, X, "sqeuclidean") / (2 * sigma**2)) if sigma else X @ X.T
    K = (K + 1) ** degree if degree else K
    sign, alpha = 2 * y - 1, fit.alpha
    beta = alpha * sign
    tolerance += 1e-13 * (abs(K) @ alpha).max()  # what rounding leaves of a sum this large
    f = K @ beta
    if fit.flat:
        assert np.ptp(f) < tolerance
    margins = sign * (f * (not fit.flat) + fit.b)
    assert fit.converged
    assert alpha.min() >= 0 and alpha.max() <= C and abs(beta.sum()) <= 1e-9 * alpha.max()
    assert (margins[alpha < C * (1 - 1e-12)] >= 1 - tolerance).all()
    assert (margins[alpha > 0] <= 1 + tolerance).all()
    assert_allclose(sign * fit.decision(X), margins, atol=tolerance)
    half_norm = beta @ K @ beta / 2
    primal, dual = half_norm + C * np.maximum(0, 1 - margins).sum(), alpha.sum() - half_norm
    assert max(1 - dual / primal, fit.gap) < 10 * tolerance
    return tolerance


def assert_path_does_not_matter(X, y, C, kernel, rng):
    warm = None
    for X_now, y_now, C_now, kernel_now in edits(X, y, C, kernel, rng):
        warm = fit_svm(X_now, y_now, C_now, start=warm, **kernel_now)
        cold = fit_svm(X_now, y_now, C_now, **kernel_now)
        tolerance = max(assert_optimal(fit, X_now, y_now, C_now, **kernel_now) for fit in (warm, cold))
        probes = X_now + rng.normal(0, 0.1, X_now.shape)
        assert_allclose(warm.decision(probes), cold.decision(probes), atol=100 * tolerance)


@pytest.mark.parametrize("C", [1e-3, 1, 1e3, 1e6])
@pytest.mark.parametrize("shape", SHAPES)
def test_hard_cases(shape, C):
    rng = np.random.default_rng([SHAPES.index(shape), int(1000 * C)])
    for kernel in [{}, {"degree": 3}, *({"sigma": sigma} for sigma in (1e-3, 0.1, 1, 30, 1e3))]:
        assert_path_does_not_matter(*points(shape, rng.integers(4, 50), rng), C, kernel, rng)


@pytest.mark.parametrize("seed", range(12))
def test_more_points_than_one_working_set(seed):
    rng = np.random.default_rng(seed)
    kernel = [{"sigma": 10 ** rng.uniform(-1, 1)}, {"degree": 2}, {}][seed % 3]
    assert_path_does_not_matter(*points(SHAPES[seed // 2], 330, rng), 10 ** rng.uniform(-1, 4), kernel, rng)


def test_more_free_points_than_one_working_set():
    X, y = points("overlapping", 1400, np.random.default_rng(0))
    fit = fit_svm(X, y, 10, 0.02)
    assert ((fit.alpha > 0) & (fit.alpha < 10)).sum() > 1100
    assert_optimal(fit, X, y, 10, 0.02, tolerance=2e-6)


def test_a_long_drag_does_not_drift():
    X, y = points("overlapping", 330, np.random.default_rng(0))
    fit = None
    for angle in np.linspace(0, 20, 200):
        X[0] = np.cos(angle), np.sin(angle)
        fit = fit_svm(X, y, 100, 1, start=fit)
    assert_optimal(fit, X, y, 100, 1)


@pytest.mark.parametrize(("m", "C", "sigma"), [(700, 1, 0.1), (1500, 10, 0.5), (1500, 100, 0.1)])
def test_many_support_vectors(m, C, sigma):
    X, y = points("overlapping", m, np.random.default_rng(m))
    cold = fit_svm(X, y, C, sigma)
    assert_optimal(cold, X, y, C, sigma)
    assert_optimal(fit_svm(X, y, C, 1.02 * sigma, start=cold), X, y, C, 1.02 * sigma)
