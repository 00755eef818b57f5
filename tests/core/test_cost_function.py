import numpy as np
import pytest
from scipy.io import loadmat

from core import cost, gradient, hypothesis


def test_exercise_1_costs(shared_data):
    x, y = np.loadtxt(shared_data / "course/ex1data1.txt", delimiter=",").T
    assert cost(x, y, [0, 0]) == pytest.approx(32.0727338775, rel=1e-11)
    assert cost(x, y, [-1, 2]) == pytest.approx(54.242455082, rel=1e-10)


def test_exercise_5_cost_and_gradient(shared_data):
    data = loadmat(shared_data / "course/ex5data1.mat")
    assert cost(data["X"], data["y"], [1, 1], 1) == pytest.approx(303.99319222, rel=1e-10)
    assert gradient(data["X"], data["y"], [1, 1], 1) == pytest.approx([-15.3030156742, 598.250744173], rel=1e-10)


def test_gradient_matches_finite_differences():
    rng = np.random.default_rng(0)
    X, y, theta = rng.normal(size=(9, 3)), rng.normal(size=9), rng.normal(size=4)
    slopes = [(cost(X, y, theta + h, 2) - cost(X, y, theta - h, 2)) / 2e-4 for h in 1e-4 * np.eye(4)]
    assert gradient(X, y, theta, 2) == pytest.approx(slopes)


def test_a_flat_list_is_many_examples_of_one_feature_or_one_of_many():
    assert hypothesis([1, 2], [1, 10]).tolist() == [11, 21]
    assert hypothesis([1, 2], [1, 10, 100]).tolist() == [211]
