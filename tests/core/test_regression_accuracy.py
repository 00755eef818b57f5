"""Correct digits, against NIST's certified values and against exact rational arithmetic."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest

from core import bowl, fit_polynomial, normal_equation

# Orthogonal to 1, x, …, x⁵ on x = 0…20. Wampler3, 4 and 5 add 1, 100 and 10,000 times this to Wampler1.
HALF = [759, -2048, 2048, -2048, 2523, -2048, 2048, -2048, 1838, -2048]
WAMPLER_RESIDUALS = np.array([*HALF, 2048, *HALF[::-1]])


def digits(found, right):
    right = np.array(right, dtype=float)
    return -math.log10(max(np.max(np.abs((found - right) / right)), 1e-17))


def rational(values):
    return np.vectorize(Fraction, otypes=[object])(np.asarray(values, dtype=float))


def solve_exactly(A, b):
    rows = np.column_stack([A, b])
    for j in range(len(rows)):
        rows[j] /= rows[j, j]
        for i in set(range(len(rows))) - {j}:
            rows[i] -= rows[i, j] * rows[j]
    return rows[:, -1]


def exact_powers(x, degree):
    return np.column_stack([rational(x) ** k for k in range(degree + 1)])


def exact_polynomial(x, y, degree, lam=0):
    X = exact_powers(x, degree)
    variances = ((X - X.sum(axis=0) / len(x)) ** 2).sum(axis=0) / (len(x) - 1)
    return solve_exactly(X.T @ X + Fraction(lam) * np.diag(variances), X.T @ rational(y))


def nist(shared_data, name):
    path = shared_data / "nist" / f"{name}.dat"
    certified = [float(value) for value in re.findall(r"^\s+B\d+\s+(\S+)", path.read_text(), re.MULTILINE)]
    data = np.loadtxt(path, skiprows=60)
    return data[:, 1:], data[:, 0], certified


@pytest.mark.parametrize("name", ["Norris", "Longley"])
def test_nist_linear_sets(shared_data, name):
    X, y, certified = nist(shared_data, name)
    assert digits(normal_equation(X, y).theta, certified) >= 13


@pytest.mark.parametrize(("name", "least"), [("Norris", 12), ("Filip", 12), ("Wampler1", 8)])
def test_nist_polynomial_sets(shared_data, name, least):
    x, y, certified = nist(shared_data, name)
    fit = fit_polynomial(x, y, len(certified) - 1)
    assert digits(fit.theta, certified) >= least
    assert fit.rank == len(certified)


@pytest.mark.parametrize(("ratio", "noise"), [(1, 0), (0.1, 0), (1, 1), (1, 100), (1, 10_000)])
def test_the_five_wampler_problems(ratio, noise):
    x = np.arange(21.0)
    X, theta = np.vander(x, 6, increasing=True), ratio ** np.arange(6)
    y = X @ theta + noise * WAMPLER_RESIDUALS
    assert digits(theta, exact_polynomial(x, y, 5)) >= 12
    assert digits(fit_polynomial(x, y, 5).theta, theta) >= 7
    assert digits(normal_equation(X[:, 1:], y).theta, theta) >= 12


def test_a_load_cell_shaped_like_pontius():
    x = np.tile(np.arange(1, 21) * 150_000.0, 2)
    y = (6.7e-4 + 7.3e-7 * x - 3.2e-15 * x**2 + np.random.default_rng(0).normal(0, 2e-4, 40)).round(5)
    right = exact_polynomial(x, y, 2)
    assert digits(fit_polynomial(x, y, 2).theta, right) >= 11
    assert digits(normal_equation(np.column_stack([x, x**2]), y).theta, right) >= 14


@pytest.mark.parametrize("lam", [0, 1e-8, 3])
@pytest.mark.parametrize(("offset", "unit"), [(-15, 1), (1990, 1), (1.7e9, 60), (0, 2.0**-20)])
def test_the_curve_is_the_exact_one_wherever_x_lies(offset, unit, lam):
    rng = np.random.default_rng(1)
    x, y = offset + unit * rng.permutation(40)[:25], rng.normal(size=25)
    fit, right = fit_polynomial(x, y, 10, lam), exact_polynomial(x, y, 10, lam)
    assert fit.predict(x) == pytest.approx((exact_powers(x, 10) @ right).astype(float), abs=1e-8)
    assert digits(fit.theta, right) >= 5


def test_x_spread_over_six_decades():
    x, y = 10.0 ** np.arange(7), np.array([1.0, 3, 2, 5, 4, 7, 6])
    fit, right = fit_polynomial(x, y, 5), exact_powers(x, 5) @ exact_polynomial(x, y, 5)
    assert fit.rank == 6
    assert fit.predict(x) == pytest.approx(right.astype(float), abs=1e-4)


@pytest.mark.parametrize(
    ("offsets", "units"),
    [([1.7e9], [1]), ([3, 2000, 1.7e9], [1e-6, 10, 1e3]), ([1e9, 2e9, 0], [1, 1, 1e6])],
)
def test_small_curvatures_are_as_accurate_as_large_ones(offsets, units):
    X = offsets + np.random.default_rng(2).normal(size=(12, len(units))) * units
    design = rational(np.column_stack([np.ones(12), X]))
    hessian = design.T @ design / 12
    inverse = np.array([solve_exactly(hessian, unit) for unit in rational(np.eye(len(hessian)))])
    curvatures = bowl(X, np.arange(12)).curvatures
    assert curvatures.sum() == pytest.approx(float(hessian.trace()), rel=1e-9)
    assert (1 / curvatures).sum() == pytest.approx(float(inverse.trace()), rel=1e-9)
