"""Which points the next round solves for.

`up` and `down` hold what the dual gains by raising and by lowering each β; above 0, the point violates the
KKT conditions.
"""

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from .subproblem import Mask

# The largest block of K ever held: 10 MB, and some 30 ms to solve.
MAX_SIZE = 1100
NEWCOMERS, FEWEST_NEWCOMERS = 200, 64
NEIGHBOURS = 300
# From this many free points, rough work is quicker one neighbourhood at a time.
MANY_FREE = 500


def is_crowded(free: Mask) -> bool:
    """Whether the free points alone all but fill a working set."""
    return len(free) > MAX_SIZE and bool(np.count_nonzero(free) > MAX_SIZE - FEWEST_NEWCOMERS)


def for_subproblem(up: Array, down: Array, free: Mask, X: Array) -> Mask:
    """The free points and the worst violators in each direction; failing those, the nearest misses."""
    rough = up.max() + down.max() > 1
    if is_crowded(free) or (rough and len(free) > MAX_SIZE and np.count_nonzero(free) > MANY_FREE):
        return _neighbourhood(up, down, free, X)
    return _extended(free, up, down, max(NEWCOMERS, 0.4 * int(free.sum())))


def for_path(free: Mask, slack: Array) -> Mask:
    """The free points, and the held ones nearest to the margin."""
    return _extended(free, -slack, -slack, MAX_SIZE)


def _neighbourhood(up: Array, down: Array, free: Mask, X: Array) -> Mask:
    """A crowd of free points means a narrow kernel, under which only nearby points affect each other."""
    pull = np.maximum(up, down)
    distance = abs(X - X[pull.argmax()]).max(axis=1)
    chosen = np.zeros(len(X), bool)
    chosen[_largest(np.where(free | (pull > -0.1), -distance, -np.inf), NEIGHBOURS)] = True
    return _extended(chosen, up, down, NEWCOMERS)


def _extended(chosen: Mask, up: Array, down: Array, wanted: float) -> Mask:
    size = int(np.count_nonzero(chosen))
    room = min(int(wanted), MAX_SIZE - size)
    if size + room >= len(chosen):
        return np.ones(len(chosen), bool)
    chosen = chosen.copy()
    for pull in (up, down):
        chosen[_largest(np.where(chosen, -np.inf, pull), room // 2)] = True
    return chosen


def _largest(values: Array, how_many: int) -> NDArray[np.intp]:
    return np.argpartition(-values, how_many - 1)[:how_many]
