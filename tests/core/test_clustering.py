import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from core import kmeans
from core.clustering import distortion, k_means


def test_a_case_to_check_by_hand():
    states = kmeans([0, 2, 10, 12], [0, 2], 99)
    assert [state.phase for state in states] == ["assign", "move", "assign", "move", "assign"]
    assert [state.distortion for state in states] == pytest.approx([41, 14, 6, 1, 1])
    assert [state.converged for state in states] == [False, False, False, False, True]
    assert states[-1].centroids.tolist() == [[1], [11]]
    assert len(kmeans([0, 2, 10, 12], [0, 2], 2)) == 2


def test_the_taught_loop_ends_where_scikit_learn_does():
    X = np.random.default_rng(0).normal(size=(200, 2))
    (c, centroids), reference = k_means(X, X[:4]), KMeans(4, init=X[:4], tol=0).fit(X)
    assert centroids == pytest.approx(reference.cluster_centers_)
    assert c.tolist() == reference.labels_.tolist()
    assert distortion(X, c, centroids) == pytest.approx(reference.inertia_ / 200)


@given(st.integers(1, 60), st.integers(1, 3), st.integers(1, 5), st.integers(0, 999))
def test_half_steps_go_downhill_to_where_the_taught_loop_ends(m, n, k, seed):
    rng = np.random.default_rng(seed)
    X, starts = rng.normal(size=(m, n)), rng.normal(size=(k, n))
    states, (c, centroids) = kmeans(X, starts, 500), k_means(X, starts)
    assert states[-1].converged and states[-1].labels.tolist() == c.tolist()
    assert states[-1].centroids == pytest.approx(centroids)
    assert np.all(np.diff([state.distortion for state in states]) <= 1e-12)


def test_an_empty_cluster_is_named_and_stays_put():
    last = kmeans([[0, 0], [2, 0]], [[1, 1], [50, 50]], 9)[-1]
    assert (last.empty, last.centroids.tolist(), last.converged) == ((1,), [[1, 0], [50, 50]], True)


@given(st.integers(1, 30), st.integers(1, 5), st.sampled_from([0.1, 0.7, 1 / 3, 1.7e9 + 0.1]))
def test_rounding_cannot_pass_equal_points_between_equal_centroids_for_ever(m, k, x):
    last = kmeans([x] * m, [x] * k, 2 * k + 3)[-1]
    assert last.converged and last.centroids == pytest.approx(x, rel=1e-14)
