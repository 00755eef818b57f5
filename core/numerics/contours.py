"""The level sets of ‖A(θ − centre)‖ in two parameters: exact ellipses, traced only where they show."""

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array
from .descent import principal_axes

POINTS_PER_SIDE = 27
# In half-windows: just past the corners, which are √2 from the middle.
REACH = 1.5


def level_sets(A: Array, centre: Array, radii: Array, window: ArrayLike) -> tuple[Array, Array]:
    """(xs, ys) with NaN after each piece. A has a row for each direction in which J curves."""
    low, high = checks.vector(window, "window", 4).reshape(2, 2).T
    if np.any(low >= high):
        raise InputError("wrong_kind", "window must be (x0, x1, y0, y1) with x0 < x1 and y0 < y1")
    if len(A) == 0:
        return np.empty(0), np.empty(0)
    # Work in the window's own proportions, where the eye judges smoothness.
    half = (high - low) / 2
    _, sigma, Vt = principal_axes(A * half)
    frame = np.array([[-Vt[0, 1], Vt[0, 0]], Vt[0]])
    along, across = frame @ ((low + half - centre) / half)
    # A trough's lines are the sides of an ellipse too long for its bending to show.
    b = radii / sigma[0]
    a = radii / sigma[1] if len(A) == 2 else np.full_like(b, 1e9 * (abs(along) + REACH))

    # Each side is (a sin φ, ±b cos φ), for the φ that keep it within reach along the long axis.
    first, last = (np.arcsin(np.clip(along + edge, -a, a) / a) for edge in (-REACH, REACH))
    phi = np.linspace(first, last, POINTS_PER_SIDE, axis=1)
    side = np.stack([a[:, None] * np.sin(phi), b[:, None] * np.cos(phi)], axis=-1)[first < last]
    sides = np.concatenate([side, side * [1, -1]])
    shown = sides[(sides[..., 1].min(axis=1) < across + REACH) & (sides[..., 1].max(axis=1) > across - REACH)]
    points = np.concatenate([shown, np.full((len(shown), 1, 2), np.nan)], axis=1).reshape(-1, 2)
    xs, ys = (centre + points @ frame * half).T
    return xs, ys
