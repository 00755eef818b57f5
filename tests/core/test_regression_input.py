"""Bad input is refused by name, and extreme input never turns into NaN, inf or a warning."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core

x, y = [1, 2, 3], [2, 5, 6]

REFUSALS = [
    ("X is empty", lambda: core.bowl([], [])),
    ("X is empty", lambda: core.scale_features([], "std")),
    ("x is empty", lambda: core.fit_polynomial([], [], 2)),
    ("y has 2 values", lambda: core.normal_equation(x, [1, 2])),
    ("theta has 3 values", lambda: core.cost(x, y, [1, 2, 3])),
    ("theta is empty", lambda: core.hypothesis(x, [])),
    ("theta must have 2", lambda: core.bowl(x, y).cost([1, 2, 3])),
    ("too large", lambda: core.cost(x, y, [1e200, 0])),
    ("lam must", lambda: core.normal_equation(x, y, -1)),
    ("lam must", lambda: core.fit_polynomial(x, y, 2, np.nan)),
    ("alpha must", lambda: core.gradient_descent(x, y, 0, 5)),
    ("steps must", lambda: core.gradient_descent(x, y, 0.1, core.MAX_STEPS + 1)),
    ("scaling must", lambda: core.gradient_descent(x, y, 0.1, 5, "minmax")),
    ("start has 1", lambda: core.gradient_descent(x, y, 0.1, 5, "std", [1])),
    ("step_numbers must", lambda: core.bowl(x, y).theta_at(0.1, [0.5])),
    ("must be different", lambda: core.bowl(x, y).slice(1, 1)),
    ("j must", lambda: core.bowl(x, y).profile(0, 2)),
    ("needs 2 parameters", lambda: core.bowl([[1, 2]], [1]).surface(x, x)),
    ("window must", lambda: core.bowl(x, y).contours([1], (0, 0, 0, 1))),
    ("degree must", lambda: core.fit_polynomial(x, y, 2.5)),
    ("degree must", lambda: core.PolynomialFamily(x, y, max_degree=3).fit(4)),
    ("lams must", lambda: core.PolynomialFamily(x, y).errors_by_lambda(2, [-1])),
    ("sizes must", lambda: core.PolynomialFamily(x, y).learning_curve(2, 0, [4])),
    ("y_held has 0", lambda: core.PolynomialFamily(x, y, x)),
    ("log is undefined", lambda: core.TermsFamily([0, 1, 2], y, ["log"])),
    ("sqrt is undefined", lambda: core.TermsFamily(x, y, ["sqrt"]).fit().predict([-1])),
    ("unknown term 'tan'", lambda: core.TermsFamily(x, y, ["tan"])),
    ("given twice", lambda: core.TermsFamily(x, y, ["x", "x"])),
    ("list of names", lambda: core.TermsFamily(x, y, "sqrt")),
    ("centroids is empty", lambda: core.kmeans(x, [], 2)),
    ("centroids has 3 columns", lambda: core.kmeans([[1, 2]], [[1, 2, 3]], 2)),
]

CALLS = [
    lambda X, y, k: core.normal_equation(X, y).theta,
    lambda X, y, k: core.normal_equation(X, y, k).predict(X),
    lambda X, y, k: core.gradient_descent(X, y, k, 5).history,
    lambda X, y, k: core.gradient_descent(X, y, k, 5, "std").costs,
    lambda X, y, k: core.bowl(X, y).profile(0, 2).theta,
    lambda X, y, k: core.fit_polynomial(X[:, 0], y, 6).theta,
    lambda X, y, k: core.fit_polynomial(X[:, 0], y, 6, k).predict(X[:, 0]),
    lambda X, y, k: core.TermsFamily(np.abs(X[:, 0]), y, ["x2", "sqrt"]).fit(k).theta,
    lambda X, y, k: core.kmeans(X, X[:2], 4)[-1].distortion,
]


def tables(values):
    return st.lists(st.tuples(values, values, values), min_size=1, max_size=5).map(np.array)


@pytest.mark.parametrize(("cause", "call"), REFUSALS)
def test_bad_input_is_refused_by_name(cause, call):
    with pytest.raises(ValueError, match=cause):
        call()


@settings(max_examples=60)
@given(tables(st.floats(-1e9, 1e9).map(lambda value: round(value, 6))), st.floats(1e-12, 1e12))
def test_any_everyday_table_gives_finite_answers(table, k):
    for call in CALLS:
        assert np.isfinite(call(table[:, :2], table[:, 2], k)).all()


@settings(max_examples=60)
@given(tables(st.floats(allow_nan=False, allow_infinity=False)), st.floats(1e-300, 1e300))
def test_any_table_at_all_gives_finite_answers_or_a_refusal(table, k):
    for call in CALLS:
        with contextlib.suppress(ValueError):
            assert np.isfinite(call(table[:, :2], table[:, 2], k)).all()
