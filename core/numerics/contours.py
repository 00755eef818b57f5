"""The level sets of ‖A(θ − centre)‖ in two parameters: exact ellipses, traced only where they show."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array
from .modes import Axes, principal_axes

POINTS_PER_QUARTER = 13
# In half-windows: just past the corners, which are √2 from the middle.
REACH = 1.5
# The signs of each quarter along the long and the short axis, in drawing order.
ALONG, ACROSS = np.array([1, 1, -1, -1]), np.array([1, -1, -1, 1])


def level_sets(A: Array, centre: Array, radii: Array, window: ArrayLike) -> tuple[Array, Array]:
    """(xs, ys) with NaN after each piece. A has a row for each direction in which J curves."""
    low, high = checks.vector(window, "window", 4).reshape(2, 2).T
    if np.any(low >= high):
        raise InputError("wrong_kind", "window must be (x0, x1, y0, y1) with x0 < x1 and y0 < y1")
    if len(A) == 0:
        return np.empty(0), np.empty(0)
    # Work in the window's own proportions, where the eye judges smoothness.
    half = (high - low) / 2
    axes = _axes_of((A * half).tobytes())
    across = axes.Vt[0]
    frame = np.array([[-across[1], across[0]], across])
    middle = frame @ ((low + half - centre) / half)
    b = radii / axes.sigma[0]
    points = _lines(b, middle) if len(A) == 1 else _ellipses(radii / axes.sigma[1], b, middle)
    xs, ys = (centre + points @ frame * half).T
    return xs, ys


@lru_cache(maxsize=8)
def _axes_of(rows: bytes) -> Axes:
    """Remembered, since a picture traces the same bowl for each style of line."""
    return principal_axes(np.frombuffer(rows).reshape(-1, 2))


def _lines(b: Array, middle: Array) -> Array:
    offsets = np.concatenate([b, -b])
    offsets = offsets[np.abs(offsets - middle[1]) <= REACH]
    points = np.full((len(offsets), 3, 2), np.nan)
    points[:, :2, 0] = middle[0] - REACH, middle[0] + REACH
    points[:, :2, 1] = offsets[:, None]
    return points.reshape(-1, 2)


def _ellipses(a: Array, b: Array, middle: Array) -> Array:
    """Each quarter is (±a sin φ, ±b cos φ) for the φ in 0…π/2 that keep it within reach of the middle."""
    a, b = a[:, None], b[:, None]
    sines = [np.clip(ALONG * middle[0] + edge, 0, a) / a for edge in (-REACH, REACH)]
    cosines = [np.clip(ACROSS * middle[1] + edge, 0, b) / b for edge in (REACH, -REACH)]
    first = np.maximum(np.arcsin(sines[0]), np.arccos(cosines[0]))
    last = np.minimum(np.arcsin(sines[1]), np.arccos(cosines[1]))
    shown = first < last

    # The longer the ellipse, the more of its bending is at the tip: crowd the points there.
    from_tip = np.linspace(1, 0, POINTS_PER_QUARTER) ** (1.5 - 0.5 * b / a)[..., None]
    phi = last[..., None] - (last - first)[..., None] * from_tip
    phi[:, 1::2] = phi[:, 1::2, ::-1].copy()
    points = np.full((len(a), 4, POINTS_PER_QUARTER + 1, 2), np.nan)
    points[:, :, :-1, 0] = (ALONG * a)[..., None] * np.sin(phi)
    points[:, :, :-1, 1] = (ACROSS * b)[..., None] * np.cos(phi)

    # A quarter that runs into the next needs neither its last point nor a gap.
    meets = np.column_stack([last[:, 0] == np.pi / 2, first[:, 1] == 0, last[:, 2] == np.pi / 2])
    keep = np.repeat(shown[..., None], POINTS_PER_QUARTER + 1, axis=2)
    keep[:, :3, -2:] &= ~(meets & shown[:, 1:])[..., None]
    return points[keep]
