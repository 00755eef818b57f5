"""Work done a block of rows at a time gives what one block would."""

import numpy as np
import pytest

import core
from core.numerics import tall

M = 3 * tall.BLOCK_ROWS + 7


def test_q_and_r_by_blocks():
    A = np.random.default_rng(0).normal(size=(M, 5))
    Q = A.copy()
    R = tall.orthonormalise(Q, np.random.default_rng(1).permutation(M))
    assert np.allclose(Q @ R, A) and np.allclose(Q.T @ Q, np.eye(5)) and np.array_equal(R, np.triu(R))


def test_least_squares_finds_offset_constant_and_repeated_columns():
    random = np.random.default_rng(0)
    Z = random.normal(size=(M, 3))
    X = np.column_stack([Z + np.array([1e9, 0, 0]), np.full(M, 0.1), 3 * Z[:, 1] - Z[:, 2]])
    y = Z @ [2, -1, 0.5] + random.normal(size=M)
    fit, centred = core.normal_equation(X, y), X[:, :3] - X[:, :3].mean(axis=0)
    design = np.column_stack([np.ones(M), centred])
    assert fit.constant == (3,) and [repeat.column for repeat in fit.redundant] == [3, 4]
    assert fit.cost == pytest.approx(np.linalg.lstsq(design, y)[1][0] / (2 * M), rel=1e-10)


@pytest.mark.parametrize("lam", [0, 1])
def test_a_badly_conditioned_logistic_fit(monkeypatch, lam):
    random = np.random.default_rng(0)
    X = random.normal(30, 5, (M, 2))
    y = np.sin(X[:, 0] / 4) + X[:, 1] / 10 + random.normal(0, 0.5, M) > 3
    by_blocks = core.fit_logistic(X, y, 8, lam)
    monkeypatch.setattr(tall, "BLOCK_ROWS", M)
    whole = core.fit_logistic(X, y, 8, lam)
    assert by_blocks.converged and whole.converged
    assert by_blocks.cost == pytest.approx(whole.cost, rel=1e-8)
    assert np.allclose(by_blocks.probability(X), whole.probability(X), atol=1e-4)
