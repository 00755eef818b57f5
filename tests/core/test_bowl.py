import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core import bowl
from core.cost_function import cost, gradient
from core.normal import normal_equation
from core.numerics.bowl import standardised
from core.numerics.normal import inverse_gram, normal_matrices

problems = given(st.integers(1, 9), st.sampled_from([0, 1.5]), st.booleans(), st.integers(0, 999))


def problem(m, twins, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(1, 2, (m, 3))
    if twins:
        X[:, 2] = 3 * X[:, 0]
    return X, rng.normal(size=m), rng.normal(size=4), rng.permutation(4)


def test_the_surface_is_not_transposed():
    J = bowl([1, 2, 3], [2, 4, 6]).surface([0, 2, 5], [0, 2])
    assert J.shape == (2, 3)
    assert [J[1, 0], J[0, 1]] == pytest.approx([0, 10 / 3])


@problems
def test_the_bowl_is_the_cost(m, lam, twins, seed):
    X, y, theta, _ = problem(m, twins, seed)
    J, design = bowl(X, y, lam), np.column_stack([np.ones(m), X])
    assert J.cost([theta, J.theta]) == pytest.approx([cost(X, y, theta, lam), J.least])
    assert J.gradient(theta) == pytest.approx(gradient(X, y, theta, lam))
    assert gradient(X, y, J.theta, lam) == pytest.approx(np.zeros(4), abs=1e-9)
    hessian = (design.T @ design + lam * np.diag([0, 1, 1, 1])) / m
    assert J.curvatures == pytest.approx(np.linalg.eigvalsh(hessian)[::-1], abs=1e-10)
    assert J.rank == np.linalg.matrix_rank(hessian)


@problems
def test_a_slice_holds_the_other_parameters(m, lam, twins, seed):
    X, y, theta, order = problem(m, twins, seed)
    part = bowl(X, y, lam).slice(*order[:2], through=theta)
    theta[order[:2]] = 0.5, -2
    assert part.cost([0.5, -2]) == pytest.approx(cost(X, y, theta, lam))
    assert part.cost(part.theta) == pytest.approx(part.least)


@problems
def test_a_profile_optimises_the_other_parameters(m, lam, twins, seed):
    X, y, theta, order = problem(m, twins, seed)
    pair, others = order[:2], order[2:]
    design = np.vstack([np.column_stack([np.ones(m), X]), np.sqrt(lam) * np.eye(4)[1:]])
    target = np.append(y, np.zeros(3)) - design[:, pair] @ theta[pair]
    theta[others] = np.linalg.lstsq(design[:, others], target)[0]
    part = bowl(X, y, lam).profile(*pair)
    assert part.cost(theta[pair]) == pytest.approx(cost(X, y, theta, lam))
    assert part.rank == np.linalg.matrix_rank(design) - np.linalg.matrix_rank(design[:, others])


def test_an_exact_fit_on_timestamps_has_no_negative_or_noisy_cost():
    J = bowl(1.7e9 + np.arange(5), 2 * np.arange(5))
    assert J.theta == pytest.approx([-3.4e9, 2], rel=1e-14)
    assert 0 <= J.cost(J.theta) < 1e-11


@problems
def test_the_minimum_and_the_inverse_give_the_normal_equation_s_theta(m, lam, twins, seed):
    X, y, _, _ = problem(m, twins, seed)
    J = bowl(X, y, lam)
    assert J.theta == pytest.approx(normal_equation(X, y, lam), abs=1e-6)
    assert inverse_gram(J, m) @ normal_matrices(X, y)[1] == pytest.approx(J.theta)


@pytest.mark.parametrize("lam", [0, 1e-30, 0.01, 1e6])
@pytest.mark.parametrize(("m", "twins"), [(20, False), (20, True), (2, False)])
def test_standardising_keeps_the_cost_and_evens_the_curvature(m, twins, lam):
    X, y, theta, _ = problem(m, twins, seed=0)
    X = X * [1, 30, 0.1] + [0, 100, 2]
    scaling, J = standardised(bowl(X, y, lam))
    assert J.cost(theta) == pytest.approx(cost(X, y, scaling.to_raw(theta), lam))
    assert np.diag(J.A.T @ J.A) == pytest.approx(1)
    assert J.gradient(J.theta) == pytest.approx(0, abs=1e-9)
    assert J.A @ J.null == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("x", "y", "zero"), [([1, 2, 3, 4, 5], [1, 2, 3, 4, 5], 0), ([1, 2, 3], [2, 4, 6], 0), ([-1, 0, 1], [1, 0, 1], 1)]
)
def test_tidy_data_give_exact_zeros(x, y, zero):
    assert bowl(x, y).theta[zero] == core.normal_equation(x, y).theta[zero] == 0
    assert bowl(x, x).least == 0


def test_the_matrices_by_hand():
    XtX, Xty = normal_matrices([[1], [2], [3]], [2, 4, 7])
    assert XtX.tolist() == [[3, 6], [6, 14]] and Xty.tolist() == [13, 31]
