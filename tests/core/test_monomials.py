import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.preprocessing import PolynomialFeatures

from core.numerics.monomials import monomial_exponents, polynomial_features, term_count, unscaling_matrix


def test_the_course_order():
    assert polynomial_features([[2, 3]], 3).tolist() == [[1, 2, 3, 4, 6, 9, 8, 12, 18, 27]]


@pytest.mark.parametrize(("n", "degree"), [(1, 10), (2, 6), (4, 3), (30, 1)])
def test_matches_scikit_learn(n, degree):
    X = np.random.default_rng(0).normal(size=(5, n))
    reference = PolynomialFeatures(degree).fit(X)
    assert monomial_exponents(n, degree).tolist() == reference.powers_.tolist()
    assert term_count(n, degree) == len(reference.powers_)
    assert_allclose(polynomial_features(X, degree), reference.transform(X), rtol=1e-13)


def test_an_explosion_is_counted_but_not_built():
    assert term_count(100, 3) == 176_851
    with pytest.raises(ValueError, match="176,851 terms"):
        polynomial_features(np.ones((1, 100)), 3)


def test_unscaling_keeps_the_polynomial():
    X = np.random.default_rng(0).normal(size=(20, 2))
    centre, spread = np.array([0.5, -2]), np.array([3, 0.7])
    T = unscaling_matrix(monomial_exponents(2, 4), centre, spread)
    assert_allclose(polynomial_features(X, 4) @ T, polynomial_features((X - centre) / spread, 4), atol=1e-11)


def test_overflow_is_named():
    with pytest.raises(ValueError, match="overflows"):
        polynomial_features([[1e40, 0]], 10)
