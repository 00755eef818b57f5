import numpy as np
import pytest

import core
from core.numerics.gram import inverse_gram, normal_matrices, regularised, standardised

RANDOM = np.random.default_rng(0)
X, y = RANDOM.normal(size=(20, 3)) * [1, 30, 0.1] + [0, 100, 2], RANDOM.normal(size=20)
TABLES = {"regular": (X, y), "redundant": (np.column_stack([X, 2 * X[:, 0]]), y), "few": (X[:2], y[:2])}
each_table = pytest.mark.parametrize(("X", "y"), TABLES.values(), ids=TABLES)


def test_the_matrices_by_hand():
    XtX, Xty = normal_matrices([[1], [2], [3]], [2, 4, 7])
    assert XtX.tolist() == [[3, 6], [6, 14]] and Xty.tolist() == [13, 31]


@each_table
@pytest.mark.parametrize("lam", [0, 1e-30, 0.01, 500])
def test_regularising_a_bowl_is_regularising_the_data(X, y, lam):
    bowl = regularised(core.bowl(X, y), lam, len(y))
    anywhere = np.arange(X.shape[1] + 1.0)
    assert bowl.theta == pytest.approx(core.normal_equation(X, y, lam).theta)
    assert bowl.cost(anywhere) == pytest.approx(core.cost(X, y, anywhere, lam))


@each_table
@pytest.mark.parametrize("lam", [0, 3])
def test_the_inverse_gives_theta(X, y, lam):
    bowl = core.bowl(X, y, lam)
    assert inverse_gram(bowl, len(y)) @ normal_matrices(X, y)[1] == pytest.approx(bowl.theta)


@each_table
@pytest.mark.parametrize("lam", [0, 1e6])
def test_standardising_keeps_the_cost_and_evens_the_curvature(X, y, lam):
    scaling, bowl = standardised(core.bowl(X, y, lam))
    anywhere = np.arange(X.shape[1] + 1.0)
    assert bowl.cost(anywhere) == pytest.approx(core.cost(X, y, scaling.to_raw(anywhere), lam))
    assert np.diag(bowl.A.T @ bowl.A) == pytest.approx(1)
    assert bowl.gradient(bowl.theta) == pytest.approx(0, abs=1e-9)
