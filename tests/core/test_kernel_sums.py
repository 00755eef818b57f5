import numpy as np
import pytest
from scipy.spatial.distance import cdist

from core.numerics.kernel_sums import gaussian_sum, grid_pays

RNG = np.random.default_rng(0)
X, WEIGHTS = RNG.normal(size=(600, 2)) * [1, 0.3], RNG.normal(size=600) * (RNG.random(600) < 0.5)


@pytest.mark.parametrize("sigma", [0.07, 0.5, 3, 1e6])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1, 1e9), (1e-100, 0), (1e100, 0)])
def test_the_grid_is_exact_to_rounding(sigma, scale, shift):
    points, sigma = X * scale + shift, sigma * scale
    K = np.exp(-cdist(points, points, "sqeuclidean") / (2 * sigma**2))
    error = abs(gaussian_sum(points, WEIGHTS, sigma) - K @ WEIGHTS)
    assert (error <= 1e-14 * (1 + K @ abs(WEIGHTS))).all()


def test_the_grid_is_for_many_landmarks_under_a_wide_kernel_in_the_plane():
    assert grid_pays(X, 300, 0.5)
    assert not grid_pays(X, 5, 0.5)
    assert not grid_pays(X, 300, 1e-3)
    assert not grid_pays(X * 1e300, 300, 1e-150)
    assert not grid_pays(X[:, :1], 300, 0.5)
