import numpy as np
import pytest
from sklearn.cluster import KMeans

from core import kmeans


def test_a_case_to_check_by_hand():
    states = kmeans([0, 2, 10, 12], [0, 2], 99)
    assert [state.phase for state in states] == ["assign", "move", "assign", "move", "assign"]
    assert [state.distortion for state in states] == pytest.approx([41, 14, 6, 1, 1])
    assert [state.converged for state in states] == [False, False, False, False, True]
    assert states[-1].centroids.tolist() == [[1], [11]]
    assert len(kmeans([0, 2, 10, 12], [0, 2], 2)) == 2


def test_it_ends_where_scikit_learn_does():
    X = np.random.default_rng(0).normal(size=(200, 2))
    last, reference = kmeans(X, X[:4], 500)[-1], KMeans(4, init=X[:4], tol=0).fit(X)
    assert last.centroids == pytest.approx(reference.cluster_centers_)
    assert last.labels.tolist() == reference.labels_.tolist()


def test_an_empty_cluster_is_named_and_stays_put():
    last = kmeans([[0, 0], [2, 0]], [[1, 1], [50, 50]], 9)[-1]
    assert (last.empty, last.centroids.tolist(), last.converged) == ((1,), [[1, 0], [50, 50]], True)


def test_equal_points_under_equal_centroids_converge_at_once():
    assert len(kmeans([0.1, 0.1, 0.1], [0.1, 0.1], 50)) == 3
