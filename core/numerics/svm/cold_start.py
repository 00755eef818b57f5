"""A rough β for a narrow Gaussian kernel, by gradient ascent with momentum.

A narrow kernel puts hundreds of points on the margin, which makes linear systems costly. It also leaves each
point with few neighbours, which is when gradient steps do well.
"""

import numpy as np

from ..checks import Array
from .optimality import balanced, snapped
from .problem import Problem
from .working_set import MAX_SIZE

PASSES, STEPS = 10, 25
# After each pass, a point with β = 0 is left out if it is this far clear of the margin. Later rounds check it.
CLEAR = 0.02
# With fewer points, or more neighbours to a point (the sum of its row of K), solving exactly is quicker.
MIN_POINTS, MAX_NEIGHBOURS = 300, 80


def suits(problem: Problem) -> bool:
    X = problem.X
    if problem.sigma is None or not MIN_POINTS <= len(X) <= MAX_SIZE:
        return False
    return bool(problem.kernel(X[:: len(X) // 16], X).sum(axis=1).mean() <= MAX_NEIGHBOURS)


def rough_beta(problem: Problem) -> Array:
    K = problem.kernel_matrix(problem.X, np.float32)  # twice as fast to multiply by, and exact enough
    (low, high), y, kept = problem.bounds, problem.y, np.arange(len(K))
    beta = ahead = np.zeros(len(K))
    b = 0.0
    for done in range(0, PASSES * STEPS, STEPS):
        # A step this long cannot overshoot, even if all the neighbours take theirs too.
        rate = 1 / K.sum(axis=1).astype(float)
        least_give = rate.sum() / 10  # keeps b from leaping when few β can move
        for k in range(done, done + STEPS):
            residual = y - K @ ahead.astype(np.float32)
            wanted = ahead + rate * (residual - b)
            clipped = np.minimum(np.maximum(wanted, low), high)
            shift = clipped.sum() / max(rate @ (clipped == wanted), least_give)  # Newton's step in b towards Σβ = 0
            previous, beta, b = beta, np.minimum(np.maximum(wanted - rate * shift, low), high), b + shift
            ahead = beta + k / (k + 3) * (beta - previous)
        stay = ((beta != 0) | (y * (b - residual) < CLEAR)).nonzero()[0]
        if 0 < len(stay) < 0.9 * len(K):
            K = K.take(stay, axis=0).take(stay, axis=1)
            low, high, y, kept, beta, ahead = (values[stay] for values in (low, high, y, kept, beta, ahead))
    alpha = np.zeros(len(problem.y))
    alpha[kept] = abs(beta)
    return snapped(balanced(alpha, problem.y), *problem.bounds)
