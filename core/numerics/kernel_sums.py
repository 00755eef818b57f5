"""Weighted sums of similarities, Σ wᵢ K(x, lᵢ), at many points x, without ever holding the whole kernel matrix."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from .checks import Array, vector
from .kernels import NEGLIGIBLE_EXPONENT, gaussian

# Kernel values computed at a time: few enough to stay in the processor's cache.
BLOCK = 2**15
# In units of σ: the spacing of `gaussian_sum`'s grid and its reach beyond the points. Each leaves an error below 1e-16.
SPACING, REACH = 0.36, 4.2
# Along both axes together. Beyond this the products with the grid outweigh the exponentials saved.
MAX_NODES = 400
# The cost of setting up, counted in exponentials.
OVERHEAD = 10_000


def kernel_sum(kernel: Callable[[Array, Array], Array], X: Array, landmarks: Array, weights: Array) -> Array:
    """Σ wᵢ K(x, lᵢ) for each row of X."""
    total = np.zeros(len(X))
    for part in blocks(len(landmarks), len(X)):
        total += weights[part] @ kernel(landmarks[part], X)
    return total


def blocks(rows: int, columns: int) -> list[slice]:
    height = max(1, BLOCK // max(1, columns))
    return [slice(top, top + height) for top in range(0, rows, height)]


def gaussian_grid(xs: ArrayLike, ys: ArrayLike, landmarks: Array, weights: Array, sigma: float) -> Array:
    """Σ wᵢ K(x, lᵢ) at each node of a grid, shaped (len ys, len xs).

    The Gaussian is a factor in x₁ times a factor in x₂, so two small tables and a product give the field.
    """
    across, up = grid_axes(xs, ys, landmarks.shape[1])
    field = np.zeros((len(up), len(across)))
    for part in blocks(len(landmarks), max(field.shape)):
        along_x = gaussian(landmarks[part, :1], across[:, None], sigma)
        along_y = gaussian(landmarks[part, 1:], up[:, None], sigma)
        field += (along_y.T * weights[part]) @ along_x
    return field


def grid_axes(xs: ArrayLike, ys: ArrayLike, n: int) -> tuple[Array, Array]:
    if n != 2:
        raise InputError("wrong_shape", f"a grid needs a model of 2 features, not {n}")
    return vector(xs, "xs"), vector(ys, "ys")


def grid_pays(X: Array, landmarks: int, sigma: float) -> bool:
    """Whether `gaussian_sum` beats taking every pair, for this many landmarks among the rows of X."""
    if X.shape[1] != 2 or landmarks < 4 * REACH / SPACING:
        return False
    nodes = sum((float(x.max()) - float(x.min())) / sigma + 2 * REACH for x in X.T) / SPACING
    return nodes <= MAX_NODES and nodes * (len(X) + landmarks) + OVERHEAD < len(X) * landmarks


def gaussian_sum(X: Array, weights: Array, sigma: float) -> Array:
    """Σ wᵢ K(x, xᵢ) for each row x of X. The landmarks are the rows whose weight is not 0.

    A Gaussian of width σ is the overlap of two of width σ/√2: K(x, l) = 2/(πσ²) ∫ k(x, g) k(g, l) dg. A sum over
    a coarse grid of g gives so smooth an integral to rounding error. So the weights are spread from the landmarks
    to the grid and gathered from there, in far fewer exponentials than one for each pair.
    """
    X = X - X[0]  # far from the origin, the nodes could not be evenly spaced
    # A spacing of few binary digits puts every node exactly in its place.
    unit = 2.0 ** math.floor(math.log2(sigma / 128))
    spacing, reach, narrow = unit * math.floor(SPACING * sigma / unit), REACH * sigma, sigma / math.sqrt(2)
    xs, ys = (spacing * np.arange((x.min() - reach) // spacing, (x.max() + reach) / spacing) for x in X.T)
    used = weights.nonzero()[0]
    field = gaussian_grid(xs, ys, X[used], weights[used], narrow) * (2 / math.pi * (spacing / sigma) ** 2)
    total = np.empty(len(X))
    for part in blocks(len(X), max(field.shape)):
        along_x = gaussian(xs[:, None], X[part, :1], narrow, NEGLIGIBLE_EXPONENT)
        along_y = gaussian(ys[:, None], X[part, 1:], narrow, NEGLIGIBLE_EXPONENT)
        total[part] = np.einsum("gi,gi->i", along_y, field @ along_x)
    return total
