import numpy as np
import pytest
from sklearn.linear_model import Ridge

from core import fit_terms
from core.terms_family import TermsFamily

x, x_held = np.random.default_rng(0).uniform(0.5, 9, (2, 25))
y, y_held = np.sin(x) + x, np.sin(x_held) + x_held


@pytest.mark.parametrize("terms", [("x", "sqrt"), ("log",), ("x", "x2", "x3", "sqrt", "log")])
@pytest.mark.parametrize("lam", [0, 0.01, 30])
def test_it_agrees_with_a_single_fit(terms, lam):
    family, single = TermsFamily(x, y, terms, x_held, y_held), fit_terms(x, y, terms, lam)
    errors = family.errors_by_lambda([lam, 1])
    assert family.fit(lam).theta == pytest.approx(single.theta)
    assert family.fit(lam).predict(x_held) == pytest.approx(single.predict(x_held))
    assert errors.training[0] == pytest.approx(single.cost)
    assert errors.held_out[0] == pytest.approx(np.mean((single.predict(x_held) - y_held) ** 2) / 2)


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
    ("change", "cause"), [({"terms": []}, "empty"), ({"sizes": [3, 2]}, "rising"), ({"x": -x}, "undefined")]
)
def test_bad_input_is_named(change, cause):
    with pytest.raises(ValueError, match=cause):
        TermsFamily(**{"x": x, "y": y, "terms": ["log"]} | change)
