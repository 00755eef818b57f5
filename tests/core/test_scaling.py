import numpy as np
import pytest

from core import hypothesis, scale_features


@pytest.mark.parametrize(("method", "s"), [("std", 10), ("range", 20)])
@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_mu_and_s(method, s, unit):
    scaling = scale_features(np.array([10, 20, 30]) * unit, method)
    assert [scaling.mu[0] / unit, scaling.s[0] / unit] == pytest.approx([20, s])


def test_scaled_and_raw_theta_predict_alike():
    scaling = scale_features([10, 20, 30], "std")
    assert scaling.to_raw([5, 2]) == pytest.approx([1, 0.2])
    assert hypothesis(scaling.apply([40]), [5, 2]) == pytest.approx([9])


def test_stacks_of_theta_convert_both_ways():
    rng = np.random.default_rng(0)
    scaling, thetas = scale_features(rng.normal(5, 3, (8, 2)), "range"), rng.normal(size=(4, 5, 3))
    assert scaling.to_raw(thetas)[2, 3] == pytest.approx(scaling.to_raw(thetas[2, 3]))
    assert scaling.to_scaled(scaling.to_raw(thetas)) == pytest.approx(thetas)


@pytest.mark.parametrize("method", ["std", "range"])
@pytest.mark.parametrize("column", [[5, 5, 5], [0.1, 0.1, 0.1], [0, 0, 0], [0.3, 0.1 + 0.2, 0.3]])
def test_a_constant_column_is_named_and_scales_to_zero(method, column):
    X = np.column_stack([1.7e9 + np.arange(3), column])
    scaling = scale_features(X, method)
    assert scaling.constant == (1,)
    assert scaling.apply(X)[:, 1].tolist() == [0, 0, 0]


def test_one_example_is_constant():
    assert scale_features([[3, 4]], "std").constant == (0, 1)
