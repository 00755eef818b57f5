import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import loadmat
from sklearn.linear_model import Ridge

from core import PolynomialFamily, fit_polynomial
from core.polynomial import fit_curve, powers_of


def wave(m, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 3, m)
    return x, np.sin(2 * x) + rng.normal(0, 0.2, m)


def error(predictions, y):
    return np.mean((predictions - y) ** 2) / 2


def test_exercise_5(shared_data):
    data = loadmat(shared_data / "course/ex5data1.mat")
    family = PolynomialFamily(data["X"], data["y"], data["Xval"], data["yval"])
    curve = family.errors_by_lambda(8, [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10])
    assert curve.at[curve.held_out.argmin()] == 3
    fit = fit_polynomial(data["X"], data["y"], 8, lam=3)
    assert error(fit.predict(data["Xtest"]), data["ytest"].ravel()) == pytest.approx(3.85988810512, rel=1e-11)


@pytest.mark.parametrize("lam", [0, 3])
def test_the_taught_fit_matches_scikit_learn(lam):
    x, y = wave(30)
    X = np.column_stack([x, x**2, x**3])
    s = X.std(axis=0, ddof=1)
    reference = Ridge(alpha=lam, solver="svd").fit(X / s, y)
    assert fit_curve(powers_of(x, 3), y, lam) == pytest.approx([reference.intercept_, *reference.coef_ / s])


@given(st.integers(12, 40), st.integers(0, 4), st.sampled_from([0, 0.01, 30]), st.integers(0, 999))
def test_the_fit_is_the_taught_one(m, degree, lam, seed):
    x, y = wave(m, seed)
    assert fit_polynomial(x, y, degree, lam).theta == pytest.approx(fit_curve(powers_of(x, degree), y, lam))


def test_a_cubic_in_years():
    x = np.arange(2000, 2007)
    assert fit_polynomial(x, (x - 2003) ** 3, 3).predict(2007) == pytest.approx([64], rel=1e-12)


def test_global_temperatures(shared_data):
    years, anomaly = np.loadtxt(shared_data / "files/noaa_title_rows.csv", delimiter=",", skiprows=5).T
    assert fit_polynomial(years, anomaly, 3).cost == pytest.approx(0.00654587049496, rel=1e-10)


@pytest.mark.parametrize(
    ("offset", "unit", "degree", "lam"),
    [(2000, 1, 12, 0), (1.7e9, 60, 12, 0), (0, 1e-6, 12, 0), (0, -1e-6, 12, 2), (1.7e9, 60, 1, 2)],
)
def test_changes_of_x_that_keep_the_curve(offset, unit, degree, lam):
    x, y = np.arange(20.0), wave(20)[1]
    moved = fit_polynomial(offset + unit * x, y, degree, lam).predict(offset + unit * x)
    assert moved == pytest.approx(fit_polynomial(x, y, degree, lam).predict(x), abs=1e-9)


def test_both_formulas_give_the_curve():
    x, y = wave(20)
    fit = fit_polynomial(x, y, 5, 0.1)
    assert np.polyval(fit.theta[::-1], x) == pytest.approx(fit.predict(x))
    assert np.polyval(fit.coefficients[::-1], (x - fit.centre) / fit.half_width) == pytest.approx(fit.predict(x))
    assert fit.cost == pytest.approx(error(fit.predict(x), y))


@pytest.mark.parametrize("lam", [0, 1e-300])
@pytest.mark.parametrize("m", [1, 2, 5, 10])
def test_a_degree_above_m_interpolates(m, lam):
    x, y = wave(m)
    fit = fit_polynomial(x, y, 15, lam)
    assert fit.predict(x) == pytest.approx(y, abs=1e-6)
    assert (fit.rank, len(fit.theta)) == (m, 16)


@pytest.mark.parametrize("x", [[2, 2, 2], [0, 0, 0], [0.3, 0.1 + 0.2, 0.3]])
@pytest.mark.parametrize("lam", [0, 1])
def test_equal_x_give_the_mean(x, lam):
    fit = fit_polynomial(x, [1, 2, 6], 4, lam)
    assert [*fit.theta, fit.rank] == pytest.approx([3, 0, 0, 0, 0, 1])


def test_repeated_x_give_the_curve_through_their_means():
    assert fit_polynomial([1, 1, 2, 2], [0, 2, 1, 3], 3).theta == pytest.approx([0, 1, 0, 0])


def test_a_constant_power_is_left_out():
    assert fit_polynomial([-1, 1, 1, -1], [0, 2, 2, 0], 2, lam=3).theta == pytest.approx([1, 0.5, 0])


@pytest.mark.parametrize("lam", [0, 0.3])
@pytest.mark.parametrize("m", [12, 4200])
def test_validation_curves_match_separate_fits(m, lam):
    (x, y), (x_held, y_held) = wave(m), wave(7, seed=1)
    family = PolynomialFamily(x, y, x_held, y_held, max_degree=8)
    by_degree = family.errors_by_degree(lam)
    for degree in range(1, 9):
        fit, by_lambda = fit_polynomial(x, y, degree, lam), family.errors_by_lambda(degree, [5, lam])
        expected = pytest.approx([error(fit.predict(x), y), error(fit.predict(x_held), y_held)])
        assert [by_degree.training[degree - 1], by_degree.held_out[degree - 1]] == expected
        assert [by_lambda.training[1], by_lambda.held_out[1]] == expected


@pytest.mark.parametrize("lam", [0, 0.3])
def test_the_learning_curve_matches_scikit_learn(lam):
    (x, y), (x_held, y_held) = wave(4200), wave(7, seed=1)
    X, X_held = (np.vander(values, 4)[:, :3] for values in (x, x_held))
    X, X_held = X / X.std(axis=0, ddof=1), X_held / X.std(axis=0, ddof=1)
    family = PolynomialFamily(x, y, x_held, y_held)
    for sizes in ([4200, 5, 2047, 2048, 2049, 4096], [9, 600]):
        curve = family.learning_curve(3, lam, sizes)
        for size, training, held_out in zip(sizes, curve.training, curve.held_out, strict=True):
            reference = Ridge(alpha=lam, solver="svd").fit(X[:size], y[:size])
            assert training == pytest.approx(error(reference.predict(X[:size]), y[:size]))
            assert held_out == pytest.approx(error(reference.predict(X_held), y_held))


def test_the_first_few_examples_are_interpolated_and_none_need_be_held_out():
    curve = PolynomialFamily(*wave(10)).learning_curve(3, 0, [1, 2, 3, 4, 5])
    assert (curve.training < 1e-20).tolist() == [True, True, True, True, False]
    assert curve.held_out is None
