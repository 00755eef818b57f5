from decimal import Decimal, localcontext

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

from core.numerics import logistic_solver
from core.numerics.logistic import fit_logistic, logistic_cost, logistic_gradient, logistic_loss
from core.numerics.monomials import monomial_exponents, polynomial_features


@pytest.fixture
def microchips(shared_data):
    table = np.loadtxt(shared_data / "course" / "ex2data2.txt", delimiter=",")
    return table[:, :2], table[:, 2]


def noisy_ring(m, n=2, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (m, n))
    return X, (X**2).sum(axis=1) + rng.normal(0, 0.3, m) < n / 3


def exact_optimum(X, y, degree, lam):
    """θ and z by plain Newton steps on the raw terms, in 120 digits."""
    with localcontext(prec=120):
        raw = np.vectorize(Decimal)(X)
        f = (raw[:, None] ** monomial_exponents(2, degree).astype(object)).prod(axis=2)
        ridge = np.diag([Decimal(0)] + [Decimal(lam)] * (f.shape[1] - 1))
        theta = ridge[0]
        for _ in range(40):
            h = 1 / (1 + np.exp(-(f @ theta)))
            system = np.column_stack([(f.T * h * (1 - h)) @ f + ridge, (h - y.astype(int)) @ f + ridge @ theta])
            for j in range(len(system)):
                row = system[j] / system[j, j]
                system -= np.outer(system[:, j], row)
                system[j] = row
            theta = theta - system[:, -1]
            if abs(f @ system[:, -1]).max() < 1e-15:
                return theta.astype(float), (f @ theta).astype(float)
    raise AssertionError("the reference did not converge")


def test_the_course_cost(microchips):
    assert logistic_cost(*microchips, np.ones(28), degree=6, lam=10) == pytest.approx(3.16450933162, abs=1e-11)


def test_the_course_optimum(microchips):
    X, y = microchips
    fit = fit_logistic(X, y, degree=6, lam=1)
    assert (fit.cost, fit.theta[0]) == pytest.approx((0.529002729713, 1.27273951021), abs=1e-10)
    assert round(100 * np.mean(fit.predict(X) == y), 2) == 83.05
    assert fit.converged and not fit.separable


def test_the_cost_is_stable_at_large_z():
    assert logistic_cost([40, -40], [1, 1], [0, 1]) == 20.0
    assert_allclose(logistic_gradient([40, -40], [1, 1], [0, 1]), [-0.5, 20])
    assert_allclose(logistic_loss([-1000, 0, 40]), [1000, np.log(2), np.exp(-40)])


def test_the_gradient_is_the_slope_of_the_cost():
    X, y = noisy_ring(30)
    theta = np.linspace(-1, 2, 10)
    rises = [logistic_cost(X, y, theta + d, 3, 5) - logistic_cost(X, y, theta - d, 3, 5) for d in 1e-5 * np.eye(10)]
    assert_allclose(logistic_gradient(X, y, theta, 3, 5), np.array(rises) / 2e-5, atol=1e-9)


def test_the_intercept_is_not_penalised():
    fit = fit_logistic([1, 2, 3, 4], np.array([1, 0, 1, 1], np.uint8), lam=1e12)
    assert_allclose(fit.probability([0, 9]), 0.75)


@pytest.mark.parametrize(("n", "degree", "lam"), [(1, 4, 0), (2, 2, 0), (2, 6, 1), (2, 10, 1e-3), (5, 2, 30)])
def test_matches_scikit_learn(n, degree, lam):
    X, y = noisy_ring(300, n)
    f = polynomial_features(X, degree)[:, 1:]
    reference = LogisticRegression(C=1 / lam if lam else np.inf, solver="newton-cholesky", tol=1e-13).fit(f, y)
    fit = fit_logistic(X, y, degree, lam)
    assert_allclose(fit.theta, np.append(reference.intercept_, reference.coef_), atol=1e-7)
    assert_allclose(fit.probability(X), reference.predict_proba(f)[:, 1], atol=1e-9)
    assert fit.cost == pytest.approx(logistic_cost(X, y, fit.theta, degree, lam), rel=1e-11)


@pytest.mark.parametrize(
    ("centre", "spread", "degree", "lam"),
    [
        (65, 35, 2, 0),
        (65, 35, 5, 1),
        (2000, 20, 3, 0),
        (2000, 20, 5, 1),
        ((2000, 0), (20, 1e-3), 4, 1),
        (1e9, 10, 1, 1),
    ],
)
def test_unscaled_data_gives_the_exact_optimum(centre, spread, degree, lam):
    X, y = noisy_ring(120)
    X = X * spread + centre
    theta, z = exact_optimum(X, y, degree, lam)
    fit = fit_logistic(X, y, degree, lam)
    assert fit.converged
    assert_allclose(fit.decision(X), z, atol=1e-7)
    assert_allclose(fit.theta, theta, rtol=1e-5, atol=1e-9)


@pytest.mark.parametrize(("centre", "spread"), [(2000, 10), (65, 35)])
def test_degree_ten_on_unscaled_data_attains_the_cost_it_reports(centre, spread):
    X, y = noisy_ring(120)
    X, y = X * spread + centre, y ^ (np.arange(120) % 5 == 0)
    fit = fit_logistic(X, y, 10, 1)
    loss = logistic_loss(np.where(y, 1, -1) * fit.decision(X)).sum()
    assert fit.converged
    assert fit.cost == pytest.approx((loss + fit.theta[1:] @ fit.theta[1:] / 2) / 120, rel=1e-7)
    assert fit.cost < fit_logistic(X, y, 9, 1).cost


def test_a_penalty_too_weak_for_the_units_is_flagged():
    fit = fit_logistic([-2e9, -1e9, 1e9, 3e9], [0, 0, 1, 1], lam=1)
    assert fit.separable and fit.converged


@pytest.mark.parametrize("lam", [0, 1e-8, 1])
def test_the_start_does_not_change_the_answer(microchips, lam):
    X, y = microchips
    cold = fit_logistic(X, y, 10, lam)
    others = [(X + 0.01, y, 10, 1e-7), (X, 1 - y, 3, 0), (X * 1e-40, y, 1, 1), (X[:, 0], y, 2, 1)]
    for other in others:
        warm = fit_logistic(X, y, 10, lam, start=fit_logistic(*other))
        assert (warm.converged, warm.separable) == (True, lam == 0)
        assert_allclose(warm.probability(X), cold.probability(X), atol=1e-7)


@pytest.mark.parametrize("degree", [1, 10])
def test_separable_data_is_finite_and_flagged(degree):
    X = noisy_ring(40)[0]
    y = X[:, 0] > X[:, 1]
    fit = fit_logistic(X, y, degree)
    assert fit.separable and np.isfinite(fit.theta).all()
    assert_array_equal(fit.predict(X), y)
    assert not fit_logistic(X, y, degree, lam=1e-6).separable


def test_a_tie_on_the_boundary_is_still_separable():
    fit = fit_logistic([-2, -1, 0, 0, 1, 2], [0, 0, 0, 1, 1, 1])
    assert fit.separable
    assert_allclose(fit.probability([-1, 0, 1]), [0, 0.5, 1], atol=1e-6)


def test_a_constant_column_gets_no_weight():
    x, y = [1, 2, 3, 4], [0, 1, 0, 1]
    fit = fit_logistic(np.column_stack([x, [5] * 4]), y)
    assert_allclose(fit.theta, [*fit_logistic(x, y).theta, 0], atol=1e-9)


def test_running_out_of_steps_is_reported(monkeypatch):
    monkeypatch.setattr(logistic_solver, "MAX_STEPS", 2)
    assert not fit_logistic(*noisy_ring(50), 2).converged


def test_the_grid_has_a_row_for_each_y():
    X, y = noisy_ring(80)
    fit = fit_logistic(X * [10, 1] + [2000, 0], y, 4, 0.1)
    xs, ys = np.linspace(1990, 2010, 5), np.linspace(-1, 1, 3)
    assert_allclose(fit.decision_grid(xs, ys), [fit.decision([[x, up] for x in xs]) for up in ys], atol=1e-9)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit_logistic([1, 2], [1, 1]), "only one class"),
        (lambda: fit_logistic([1, 2], [-1, 1]), "labels 0 and 1"),
        (lambda: fit_logistic([], []), "empty"),
        (lambda: fit_logistic([1, np.nan], [0, 1]), "NaN"),
        (lambda: fit_logistic([1, 2], [0, 1], degree=11), "degree"),
        (lambda: fit_logistic([1, 2], [0, 1], lam=-1), "lam"),
        (lambda: fit_logistic([1, 2], [0, 1], start=[0, 0]), "start"),
        (lambda: fit_logistic([0, 1e-100], [0, 1], degree=5), "scale the features"),
        (lambda: fit_logistic(np.eye(2, 20), [0, 1], degree=5), "terms"),
        (lambda: fit_logistic([1, 2], [0, 1]).decision_grid([0], [0]), "2 features"),
        (lambda: logistic_cost([1, 2], [0, 1], [0, 0, 0]), "theta"),
        (lambda: logistic_cost([1e200, 2], [0, 1], [0, 1e200]), "overflows"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
