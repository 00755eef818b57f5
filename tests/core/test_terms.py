import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from core import TermsFamily, undefined_terms
from core.polynomial import fit_curve

x, x_held = np.random.default_rng(0).uniform(0.5, 9, (2, 25))
y, y_held = np.sin(x) + x, np.sin(x_held) + x_held


@pytest.mark.parametrize(
    "terms", [("x", "sqrt"), ("log",), ("x", "x2", "x3", "sqrt", "log"), ("reciprocal", "exp", "sin")]
)
@pytest.mark.parametrize("lam", [0, 0.01, 30])
def test_lambda_acts_on_z_scored_terms_as_in_scikit_learn(terms, lam):
    both = np.append(x, x_held)
    columns = {"x": both, "x2": both**2, "x3": both**3, "sqrt": np.sqrt(both), "log": np.log(both)}
    columns |= {"reciprocal": 1 / both, "exp": np.e**both, "sin": np.sin(both)}
    X, X_held = np.split(np.column_stack([columns[term] for term in terms]), 2)
    s = X.std(axis=0, ddof=1)
    reference, family = Ridge(lam, solver="svd").fit(X / s, y), TermsFamily(x, y, terms, x_held, y_held)
    errors = family.errors_by_lambda([lam, 1])
    assert family.fit(lam).theta == pytest.approx([reference.intercept_, *reference.coef_ / s])
    assert family.fit(lam).predict(x_held) == pytest.approx(reference.predict(X_held / s))
    assert errors.training[0] == pytest.approx(np.mean((reference.predict(X / s) - y) ** 2) / 2)
    assert errors.held_out[0] == pytest.approx(np.mean((reference.predict(X_held / s) - y_held) ** 2) / 2)


@given(st.integers(6, 40), st.sampled_from([0, 0.01, 30]), st.integers(0, 999))
def test_the_fit_is_the_taught_one(m, lam, seed):
    x, y = np.random.default_rng(seed).uniform(0.5, 9, (2, m))
    taught = fit_curve(np.column_stack([x**2, np.log(x)]), y, lam)
    assert TermsFamily(x, y, ["x2", "log"]).fit(lam).theta == pytest.approx(taught)


def test_a_line_plus_a_square_root():
    t = np.arange(9.0)
    fit = TermsFamily(t, 1 + 2 * t + 3 * np.sqrt(t), ["x", "sqrt"]).fit()
    assert fit.theta == pytest.approx([1, 2, 3])
    assert fit.predict([16]) == pytest.approx([45])


def test_domains():
    assert [undefined_terms(x) for x in ([1, 2], [0, 2], [-1, 2])] == [(), ("log", "reciprocal"), ("sqrt", "log")]
    assert [undefined_terms([1, x]) for x in (230, 231)] == [(), ("exp",)]


def test_the_largest_exponential_has_a_cost_and_a_larger_one_is_named():
    family = TermsFamily(x, y, ["exp"], [230], [1])
    assert np.isfinite(family.errors_by_lambda([0]).held_out).all()
    with pytest.raises(ValueError, match="exp overflows at x = 800"):
        family.fit().predict([1, 800])


def test_the_learning_curve_trains_on_the_first_rows():
    sizes = [1, 2, 7, 25]
    curve = TermsFamily(x, y, ["x", "log"], sizes=sizes).learning_curve(0.5)
    X = np.column_stack([x, np.log(x)])
    Z = X / X.std(axis=0, ddof=1)
    expected = [np.mean((Ridge(0.5).fit(Z[:m], y[:m]).predict(Z[:m]) - y[:m]) ** 2) / 2 for m in sizes]
    assert curve.training == pytest.approx(expected) and curve.held_out is None


def test_two_places_determine_two_parameters():
    fit = TermsFamily([2000, 2000, 2001], [1, 3, 5], ["x", "sqrt", "log"]).fit()
    assert fit.rank == 2 and fit.predict([2000, 2001]) == pytest.approx([2, 5])


@pytest.mark.parametrize(
    ("change", "cause"), [({"terms": []}, "empty"), ({"sizes": [3, 26]}, "sizes must"), ({"x": -x}, "undefined")]
)
def test_bad_input_is_named(change, cause):
    with pytest.raises(ValueError, match=cause):
        TermsFamily(**{"x": x, "y": y, "terms": ["log"]} | change)
