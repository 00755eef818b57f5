"""The parts of a walk, each against a direct calculation."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons

from core.numerics.svm import cold_start, fit_svm, path, solver
from core.numerics.svm.inverse import Inverse
from core.numerics.svm.margin_system import MarginSystem
from core.numerics.svm.problem import Problem

X, Y = make_moons(400, noise=0.3, random_state=1)


@pytest.mark.parametrize("n", [1, 40, 41, 150])
def test_the_inverse_solves_its_system(n):
    rng = np.random.default_rng(n)
    root, right = rng.normal(size=(n, 2 * n)), rng.normal(size=n)
    assert_allclose(Inverse(root @ root.T, 3).times(right), np.linalg.solve(root @ root.T, right), atol=1e-12)


def test_a_changed_system_answers_like_a_new_one():
    kernel = Problem(X, 2.0 * Y - 1, 1, 0.1, None).kernel
    system = MarginSystem(kernel, X, np.arange(400) < 10, 5)
    system.release(20)
    system.hold(3)
    system.hold(20)
    system.release(3)
    system.release(30)
    residual = np.sin(X[:, 0])
    assert_allclose(system.response(residual), MarginSystem(kernel, X, system.free, 0).response(residual), atol=1e-9)


@pytest.mark.parametrize(("C", "sigma"), [(10, 0.51), (12, 0.5)])
def test_a_small_change_is_one_walk(C, sigma):
    warm = fit_svm(X, Y, C, sigma, start=fit_svm(X, Y, 10, 0.5))
    assert warm.solver.legs == 1 and len(warm.solver.working) == 0
    assert_allclose(warm.margins, fit_svm(X, Y, C, sigma).margins, atol=1e-7)


@pytest.mark.parametrize(("module", "limit", "value"), [(path, "TURNS", 2), (solver, "MAX_LEGS", 0)])
def test_a_walk_cut_short_reaches_the_same_answer(monkeypatch, module, limit, value):
    start, whole = fit_svm(X, Y, 10, 0.6), fit_svm(X, Y, 10, 0.5)
    monkeypatch.setattr(module, limit, value)
    assert_allclose(fit_svm(X, Y, 10, 0.5, start=start).margins, whole.margins, atol=1e-7)


def test_the_rough_start_is_feasible_and_close():
    exact = fit_svm(X, Y, 1, 0.1).solver
    beta = cold_start.rough_beta(exact.problem)
    low, high = exact.problem.bounds
    assert cold_start.suits(exact.problem)
    assert (low <= beta).all() and (beta <= high).all() and abs(beta.sum()) < 1e-12
    assert_allclose(exact.problem.kernel(X, X) @ beta, exact.f, atol=0.02)
