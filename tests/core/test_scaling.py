import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from core import Scaling, hypothesis, scale_features
from core.scaling import mean_and_range, mean_and_std, unscale_theta


def test_the_taught_forms_match_scikit_learn():
    X = np.random.default_rng(0).normal(5, 3, (8, 2))
    reference = StandardScaler().fit(X)
    assert np.array(mean_and_std(X)) == pytest.approx(np.array([reference.mean_, reference.scale_ * np.sqrt(8 / 7)]))
    assert np.array(mean_and_range(X)) == pytest.approx(np.array([reference.mean_, MinMaxScaler().fit(X).data_range_]))


@pytest.mark.parametrize(("method", "taught"), [("std", mean_and_std), ("range", mean_and_range)])
@given(st.integers(1, 20), st.integers(0, 999))
def test_scaling_is_the_taught_one(method, taught, m, seed):
    rng = np.random.default_rng(seed)
    X, theta = np.column_stack([rng.normal(5, 3, (m, 2)), np.full(m, 0.1)]), rng.normal(size=4)
    scaling, (mu, s) = scale_features(X, method), taught(X)
    assert scaling.apply(X) == pytest.approx((X - mu) / s)
    assert scaling.to_raw(theta) == pytest.approx(unscale_theta(theta, mu, s))


def test_the_identity_changes_nothing():
    assert Scaling.identity(2).apply([3, 4]).tolist() == [[3, 4]]
    assert Scaling.identity(2).to_raw([1, 2, 3]).tolist() == [1, 2, 3]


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
