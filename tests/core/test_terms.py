import numpy as np
import pytest
from sklearn.linear_model import Ridge

from core import fit_terms, undefined_terms


def test_a_line_plus_a_square_root():
    x = np.arange(9.0)
    fit = fit_terms(x, 1 + 2 * x + 3 * np.sqrt(x), ["x", "sqrt"])
    assert fit.theta == pytest.approx([1, 2, 3])
    assert fit.predict([16]) == pytest.approx([45])


@pytest.mark.parametrize("terms", [["x2", "x"], ["x3"], ["log", "x2", "sqrt"]])
def test_lambda_acts_on_z_scored_terms(terms):
    x, y = np.random.default_rng(0).uniform(1, 9, (2, 15))
    columns = {"x": x, "x2": x**2, "x3": x**3, "sqrt": np.sqrt(x), "log": np.log(x)}
    X = np.column_stack([columns[term] for term in terms])
    s = X.std(axis=0, ddof=1)
    reference, fit = Ridge(alpha=2).fit(X / s, y), fit_terms(x, y, terms, lam=2)
    assert fit.theta == pytest.approx([reference.intercept_, *reference.coef_ / s])
    assert fit.cost == pytest.approx(np.mean((reference.predict(X / s) - y) ** 2) / 2)


def test_powers_of_timestamps_keep_their_digits():
    t = np.arange(9.0)
    assert fit_terms(1.7e9 + t, t**3, ["x", "x2", "x3"]).predict(1.7e9 + 10) == pytest.approx([1000])


def test_no_terms_give_the_mean():
    assert fit_terms([1, 2, 3], [1, 2, 6], []).predict([0, 9]) == pytest.approx([3, 3])


def test_domains():
    assert [undefined_terms(x) for x in ([1, 2], [0, 2], [-1, 2])] == [(), ("log",), ("sqrt", "log")]
    for terms, defined in [(["x"], 3), (["sqrt"], 2), (["log", "sqrt"], 1)]:
        assert fit_terms([1, 2, 3], [1, 2, 2], terms).defined([-1, 0, 1]).sum() == defined
