"""Cut lines near the edge of a plot, since browsers misdraw coordinates that lie very far outside it."""

import numpy as np

from ... import Array
from ..scene import Window

_FAR = 30  # windows


def clipped(x: Array, y: Array, window: Window) -> tuple[Array, Array]:
    """The same strokes inside the window, exactly; far parts are dropped."""
    size = np.array([[window.width], [window.height]])
    centre = np.array([[window.left], [window.bottom]]) + size / 2
    with np.errstate(all="ignore"):
        points = (np.array([x, y]) - centre) / size
        if not (np.abs(points) > _FAR).any():
            return x, y
        start, end = points[:, :-1], points[:, 1:]
        # Measured from the nearer end, which would otherwise be lost in rounding.
        flip = np.abs(start).max(axis=0) > np.abs(end).max(axis=0)
        near = np.where(flip, end, start)
        run = np.where(flip, start, end) - near
        one, other = (-1 - near) / run, (1 - near) / run
        enter = np.maximum(np.minimum(one, other).max(axis=0), 0)
        leave = np.minimum(np.maximum(one, other).min(axis=0), 1)
        first, last = np.where(flip, leave, enter), np.where(flip, enter, leave)
        strokes = np.stack([near + first * run, near + last * run, near * np.nan], axis=-1)[:, enter <= leave]
    cut_x, cut_y = strokes.reshape(2, -1) * size + centre
    return cut_x, cut_y
