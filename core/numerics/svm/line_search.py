"""Exact line search on a convex, piecewise quadratic cost."""

import numpy as np

from ..checks import Array


def best_length(slope: float, curvature: float, enters: Array, leaves: Array, added: Array) -> float:
    """The t in [0, 1] at which the cost stops falling.

    It starts with `slope` and `curvature`, and piece i adds `added[i]` curvature from `enters[i]` to
    `leaves[i]`. The slope is then linear between those times, so its zero is found by interpolation.
    """
    enters, leaves = np.maximum(enters, 0), np.minimum(leaves, 1)
    met = (enters < leaves).nonzero()[0]
    times = np.concatenate([[0.0, 1.0], enters[met], leaves[met]])
    order = times.argsort(kind="stable")
    times = times[order]
    curvatures = np.concatenate([[curvature, 0.0], added[met], -added[met]])[order].cumsum()
    rise = np.zeros(len(times))
    rise[1:] = (np.maximum(curvatures[:-1], 0) * (times[1:] - times[:-1])).cumsum()
    return float(np.interp(-slope, rise, times))
