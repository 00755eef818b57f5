import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from core import cost, normal, normal_equation


def pseudo_inverse_theta(X, y):
    return np.linalg.pinv(np.column_stack([np.ones(len(y)), X]), rtol=1e-12) @ y


def test_exercise_1(shared_data):
    fit = normal_equation(*np.loadtxt(shared_data / "course/ex1data1.txt", delimiter=",").T)
    assert [*fit.theta, fit.cost] == pytest.approx([-3.89578087831, 1.19303364419, 4.47697137598], rel=1e-11)
    houses = np.loadtxt(shared_data / "course/ex1data2.txt", delimiter=",")
    fit = normal_equation(houses[:, :2], houses[:, 2])
    assert fit.theta == pytest.approx([89597.9095428, 139.210674018, -8738.01911233], rel=1e-11)
    assert fit.predict([1650, 3]) == pytest.approx([293081.464335], rel=1e-11)
    assert (fit.rank, fit.redundant) == (3, ())


def test_the_intercept_is_not_penalised():
    fit = normal_equation([-1, 0, 1], [9, 10, 11], lam=2)
    assert [*fit.theta, fit.cost] == pytest.approx([10, 0.5, 1 / 6])
    assert cost([-1, 0, 1], [9, 10, 11], fit.theta, lam=2) == pytest.approx(1 / 6)


def test_a_blank_is_refused_by_row_and_the_other_rows_fit():
    with pytest.raises(ValueError, match=r"missing.*row 3"):
        normal_equation([1, 2, 3, np.nan], [2, 4, 6, 8])
    assert normal_equation([1, 2, 3], [2, 4, 6]).theta == pytest.approx([0, 2])


@pytest.mark.parametrize("m", [3, 40, 10_000])
def test_ridge_matches_scikit_learn(m):
    rng = np.random.default_rng(m)
    X, y = rng.normal(3, 1, (m, 5)) * [1, 10, 100, 0.1, 1], rng.normal(size=m)
    reference = Ridge(alpha=2.5, solver="svd").fit(X, y)
    for theta in (normal.normal_equation(X, y, 2.5), normal_equation(X, y, 2.5).theta):
        assert theta == pytest.approx([reference.intercept_, *reference.coef_])


@given(st.integers(1, 30), st.integers(0, 5), st.sampled_from([0, 0.01, 500]), st.integers(0, 999))
def test_the_fit_is_the_taught_one(m, n, lam, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(1, 2, (m, n)), rng.normal(size=m)
    assert normal_equation(X, y, lam).theta == pytest.approx(normal.normal_equation(X, y, lam), abs=1e-7)


@given(st.integers(1, 7), st.integers(1, 7), st.integers(1, 7), st.integers(0, 10_000))
def test_any_rank_gives_the_pseudo_inverse_answer(m, n, inner, seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(-2, 3, (m, inner)) @ rng.integers(-2, 3, (inner, n)) / 10 + rng.integers(0, 3, n)
    y = rng.normal(size=m)
    fit = normal_equation(X, y)
    assert fit.rank == np.linalg.matrix_rank(np.column_stack([np.ones(m), X]), rtol=1e-12)
    assert fit.theta == pytest.approx(pseudo_inverse_theta(X, y), abs=1e-8)
    for repeat in fit.redundant:
        rebuilt = repeat.offset + X[:, list(repeat.depends_on)] @ repeat.weights
        assert rebuilt == pytest.approx(X[:, repeat.column], abs=1e-10)


@pytest.mark.parametrize("m", [10, 50_000])
def test_redundant_and_constant_columns_are_named(m):
    area, rooms, celsius, y = np.random.default_rng(0).normal([1500, 3, 20, 0], [400, 1, 5, 1], (m, 4)).T
    X = np.column_stack([area, rooms, area * 0.0929, np.full(m, 0.1), celsius, 1.8 * celsius + 32])
    fit = normal_equation(X, y)
    assert [(r.column, r.depends_on) for r in fit.redundant] == [(2, (0,)), (3, ()), (5, (4,))]
    assert [r.offset for r in fit.redundant] == [0, 0.1, pytest.approx(32)]
    assert (fit.rank, fit.constant) == (4, (3,))
    assert fit.theta == pytest.approx(pseudo_inverse_theta(X, y), abs=1e-9)


@pytest.mark.parametrize("lam", [0, 1e-40])
def test_twin_timestamps_share_their_weight_beside_a_tiny_feature(lam):
    a, b = np.random.default_rng(0).integers(0, 1000, (2, 20))
    fit = normal_equation(np.column_stack([1.7e9 + a, b * 1e-9, 1.7e9 + a]), 2 * a + b, lam)
    assert fit.theta == pytest.approx([-3.4e9, 1, 1e9, 1])


@pytest.mark.parametrize(("offset", "unit"), [(2000, 1), (1.7e9, 1), (0, 1e-6), (0, 1e-150), (0, 1e150)])
def test_shifting_or_rescaling_x_keeps_the_line(offset, unit):
    x, y = np.arange(8.0), np.random.default_rng(0).normal(size=8)
    moved = normal_equation(offset + unit * x, y)
    assert moved.predict(offset + unit * x) == pytest.approx(normal_equation(x, y).predict(x), abs=1e-12)
