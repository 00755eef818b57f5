"""Samples from which the stage reads values under the pointer, so that it needs neither the model nor a round trip."""

from collections.abc import Callable
from functools import cache

import numpy as np

from ... import Array
from ..protocol import Layer, Reading, Samples
from ..scene import Window
from ..words import Text

_MOST_ACROSS = 20
# Shades from −1 to 1, crowded at the ends, where a squash flattens. readings.js knows this spacing.
_SHADES = -np.cos(np.linspace(0, np.pi, 49))[1:-1]
_SIZES = np.geomspace(1e-12, 1e3, 300)
_PROBES = np.concatenate([-_SIZES[::-1], _SIZES])


@cache
def _kept(count: int) -> tuple[np.ndarray, list[float]]:
    indices = np.linspace(0, count - 1, min(count, _MOST_ACROSS)).round().astype(int)
    return indices, (indices / (count - 1)).round(5).tolist()


def samples(values: Array, window: Window, digits: int = 4) -> Samples:
    """Some of an even grid, (rows up, columns across), that reaches the window's edges.

    The stage interpolates, so three samples each way give a quadratic exactly.
    """
    (rows, up), (columns, across) = map(_kept, values.shape)
    kept = np.nan_to_num(values[rows][:, columns])
    unit = float(np.abs(kept).max()) / 10**digits or 1e-300
    if min(values.shape) > _MOST_ACROSS:  # no finer than interpolation between the kept samples can be
        bend = max(np.abs(np.diff(np.nan_to_num(values), 4, axis)).max() for axis in (0, 1))
        unit = max(unit, float(bend) * (max(values.shape) / _MOST_ACROSS) ** 4 / 100)
    counts = (kept / unit).round().astype(np.int64).ravel().tolist()
    return {"window": list(window), "across": across, "up": up, "counts": counts, "unit": unit}


def reading(name: Text | str, values: Array, window: Window, digits: int = 4) -> Reading:
    """For a layer's "reading": what the tip says at any place in the window."""
    return {"name": name, "samples": samples(values, window, digits)}


def unsquashed(squash: Callable[[Array], Array], values: Array) -> Array:
    """The values that a rising `squash` takes to each of the shades, between a bound below all values and one above."""
    probes = _PROBES * (float(np.abs(values).max()) or 1.0)
    with np.errstate(all="ignore"):
        inner = np.interp(_SHADES, squash(probes), probes)
    slack = np.ptp(values) / 50  # a peak may lie between samples
    return np.concatenate([[min(values.min() - slack, inner[0])], inner, [max(values.max() + slack, inner[-1])]])


def preview(plot: str, xs: Array, curve: Callable[[Array], Array], window: Window, across: int = 2) -> Layer:
    """Pointing at a place in this plot's `window` draws a curve on the plot named `plot`.

    `curve` takes one place to the curve's heights over `xs`. Where those are linear in the place, two samples
    `across` are exact.
    """
    heights = np.array([[curve(np.array([x, y])) for x in window.xs(across)] for y in window.ys(across)])
    return {"preview": plot, "x": xs, "heights": [samples(heights[..., at], window, 14) for at in range(len(xs))]}
