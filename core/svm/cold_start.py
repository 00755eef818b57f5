"""A rough β for a narrow Gaussian kernel, by gradient ascent with momentum.

A narrow kernel puts hundreds of points on the margin, which makes linear systems costly. It also leaves each
point with few neighbours, which is when gradient steps do well.
"""

import numpy as np

from ..checks import Array
from .optimality import balanced, snapped
from .problem import Problem
from .working_set import MAX_SIZE

STEPS = 200
# With fewer points, or more neighbours to a point (the sum of its row of K), solving exactly is quicker.
MIN_POINTS, MAX_NEIGHBOURS = 300, 80


def suits(problem: Problem) -> bool:
    X = problem.X
    if problem.sigma is None or not MIN_POINTS <= len(X) <= MAX_SIZE:
        return False
    return bool(problem.kernel(X[:: len(X) // 16], X).sum(axis=1).mean() <= MAX_NEIGHBOURS)


def rough_beta(problem: Problem) -> Array:
    K = problem.kernel_matrix(problem.X, np.float32)  # twice as fast to multiply by, and exact enough
    low, high = problem.bounds
    rate = 1 / K.sum(axis=1, dtype=float)  # a step this long cannot overshoot, even if all neighbours step too
    least_give = rate.sum() / 10
    beta = ahead = np.zeros(len(K))
    b = 0.0
    for k in range(STEPS):
        uphill = ahead + rate * (problem.y - K @ ahead.astype(np.float32))
        wanted = uphill - rate * b
        clipped = wanted.clip(low, high)
        b += clipped.sum() / max(rate @ (clipped == wanted), least_give)  # Newton's step towards Σβ = 0
        previous, beta = beta, (uphill - rate * b).clip(low, high)
        ahead = beta + k / (k + 3) * (beta - previous)
    return snapped(balanced(abs(beta), problem.y), low, high)
