"""A walk from an earlier solution, against a fit from cold."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons

from core.numerics.svm import fit_svm, path
from core.numerics.svm.problem import Problem

X, Y = make_moons(400, noise=0.3, random_state=1)


def test_after_turns_the_responses_are_those_of_a_new_system():
    problem, free = Problem(X, 2.0 * Y - 1, 1, 0.1, None), np.arange(400) < 10
    turned = path._Responses(problem, X, free)
    for i in 20, 3, 20, 3, 30, 5:
        turned.swap(i, 1 if free[i] else -1)
        free[i] = not free[i]
    for i, sign in (30, 1), (5, -1), (40, -1):
        assert_allclose(turned.swap(i, sign), path._Responses(problem, X, free).swap(i, sign), atol=1e-8)
        free[i] = not free[i]


@pytest.mark.parametrize(("C", "sigma"), [(10, 0.51), (12, 0.5)])
def test_a_small_change_is_one_walk(C, sigma):
    warm = fit_svm(X, Y, C, sigma, start=fit_svm(X, Y, 10, 0.5))
    assert len(warm.solver.working) == 0
    assert_allclose(warm.margins, fit_svm(X, Y, C, sigma).margins, atol=1e-7)


@pytest.mark.parametrize(("limit", "value"), [("MAX_TURNS", 2), ("RIDGE", np.nan)])
def test_a_walk_that_is_cut_short_or_fails_leads_to_the_same_answer(monkeypatch, limit, value):
    start, whole = fit_svm(X, Y, 10, 0.6), fit_svm(X, Y, 10, 0.5)
    monkeypatch.setattr(path, limit, value)
    assert_allclose(fit_svm(X, Y, 10, 0.5, start=start).margins, whole.margins, atol=1e-7)
