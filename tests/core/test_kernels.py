import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import pairwise

from core.numerics.kernel_sums import gaussian_grid
from core.numerics.kernels import (
    gamma_from_sigma,
    gaussian_kernel,
    laplacian_kernel,
    linear_kernel,
    polynomial_kernel,
    sigma_from_gamma,
)

A, B = np.split(np.random.default_rng(0).normal(size=(12, 3)), [7])


def test_the_course_value():
    assert gaussian_kernel([1, 2, 1], [0, 4, -1], 2).item() == pytest.approx(0.324652467358, abs=1e-12)


def test_sigma_is_not_gamma():
    assert gaussian_kernel([[0, 0]], [[1, 1]], 2).item() == pytest.approx(0.778801, abs=1e-6)
    assert gamma_from_sigma(2) == 0.125
    assert sigma_from_gamma(0.125) == pytest.approx(2)


def test_kernels_match_scikit_learn():
    assert_allclose(gaussian_kernel(A, B, 0.7), pairwise.rbf_kernel(A, B, gamma=1 / 0.98), rtol=1e-12)
    assert_allclose(polynomial_kernel(A, B, 5), pairwise.polynomial_kernel(A, B, 5, gamma=1), rtol=1e-12)
    assert_allclose(linear_kernel(A, B), pairwise.linear_kernel(A, B), rtol=1e-12)


def test_the_laplacian_uses_euclidean_distance():
    assert laplacian_kernel([0, 0], [[3, 4], [0, 0]], 2.5)[0] == pytest.approx([np.exp(-2), 1])


def test_accurate_far_from_the_origin():
    assert gaussian_kernel([[1e12, -1e12]], [[1e12 + 1, -1e12]], 1).item() == pytest.approx(np.exp(-0.5))


@pytest.mark.parametrize("kernel", [gaussian_kernel, laplacian_kernel])
def test_extreme_distances_give_exactly_zero(kernel):
    assert kernel([[1e308], [0]], [[-1e308], [0], [1]], 1e-100).tolist() == [[0, 0, 0], [0, 1, 0]]


def test_the_grid_equals_the_sum_point_by_point():
    rng = np.random.default_rng(1)
    landmarks, weights = rng.normal(size=(900, 2)), rng.normal(size=900)
    xs, ys = np.linspace(-2, 2, 50), np.linspace(-1, 3, 4)
    expected = [[gaussian_kernel([x, y], landmarks, 0.3)[0] @ weights for x in xs] for y in ys]
    assert_allclose(gaussian_grid(xs, ys, landmarks, weights, 0.3), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gaussian_kernel(A, B, 0), "sigma"),
        (lambda: gaussian_kernel(A, B, 1e-200), "sigma"),
        (lambda: gaussian_kernel(A, B[:, :2], 1), "columns"),
        (lambda: gaussian_kernel(A[:, :0], B[:, :0], 1), "no columns"),
        (lambda: laplacian_kernel([[np.nan]], [[1]], 1), "NaN"),
        (lambda: polynomial_kernel(A, B, 2.5), "whole number"),
        (lambda: polynomial_kernel(A * 1e99, B, 10), "overflows"),
        (lambda: linear_kernel(A * 1e200, B * 1e200), "overflows"),
        (lambda: sigma_from_gamma(-1), "gamma"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
