"""k-means: group m unlabelled examples around K centroids μ₁ … μ_K.

    repeat:  c⁽ⁱ⁾ := the k with the least ‖x⁽ⁱ⁾ − μₖ‖²
             μₖ  := the mean of the examples with c⁽ⁱ⁾ = k

Neither half of a step can raise J = Σᵢ ‖x⁽ⁱ⁾ − μ_c⁽ⁱ⁾‖² / m. Where it ends depends on where the centroids start.
"""

import numpy as np


def k_means(X: np.ndarray, centroids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """c and the centroids, once no example changes its cluster."""
    c, before = assign_clusters(X, centroids), None
    while before is None or np.any(c != before):
        centroids = move_centroids(X, c, centroids)
        c, before = assign_clusters(X, centroids), c
    return c, centroids


def assign_clusters(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """c: the number of each example's nearest centroid, from 0."""
    distances = [np.sum((X - centroid) ** 2, axis=1) for centroid in centroids]
    return np.argmin(distances, axis=0)


def move_centroids(X: np.ndarray, c: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Each goes to the mean of its examples. One that has none stays where it is."""
    moved = centroids.astype(float)
    for k in range(len(centroids)):
        members = c == k
        if members.any():
            moved[k] = members @ X / members.sum()
    return moved


def distortion(X: np.ndarray, c: np.ndarray, centroids: np.ndarray) -> float:
    """J: the mean squared distance from an example to its centroid."""
    return float(np.sum((X - centroids.take(c, axis=0)) ** 2)) / len(X)
