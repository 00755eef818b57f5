import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from core.numerics.grid_search import GridSearch

X, y = make_moons(160, noise=0.25, random_state=0)
CS, SIGMAS = (0.3, 3, 30), (0.2, 0.6)


@pytest.mark.parametrize("seconds", [0, 60])
def test_the_errors_are_scikit_learns_however_the_work_is_sliced(seconds):
    search = GridSearch(X[:120], y[:120], X[120:], y[120:], CS, SIGMAS)
    assert not search.best.any()
    while not search.done:
        search.advance(seconds)
    fits = [[SVC(C=C, gamma=0.5 / sigma**2, tol=1e-8).fit(X[:120], y[:120]) for C in CS] for sigma in SIGMAS]
    assert search.errors.tolist() == [[np.sum(fit.predict(X[120:]) != y[120:]) for fit in row] for row in fits]


def test_ties_are_all_best():
    search = GridSearch([[0, 0], [2, 0]], [0, 1], [[0.1, 0], [1.9, 0]], [0, 1], CS, SIGMAS)
    search.advance(60)
    assert search.best.all()


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="one class"):
        GridSearch(X, 0 * y, X, y, CS, SIGMAS)
