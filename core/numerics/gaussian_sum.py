"""Σ wᵢ K(x, lᵢ) at many points of the plane, in far fewer exponentials than one for each pair.

A Gaussian of width σ is the overlap of two Gaussians of width σ/√2, one around each point:

    K(x, l) = 2/(πσ²) ∫ k(x, g) k(g, l) dg.

The integrand is so smooth that a sum over a coarse grid of g gives the integral to rounding error. So the
weights are spread from the landmarks to the grid and gathered from there, one axis at a time.
"""

import math

import numpy as np

from .checks import Array
from .kernels import NEGLIGIBLE_EXPONENT, blocks, gaussian, gaussian_grid

# In units of σ: the grid's spacing and its reach beyond the points. Each leaves an error below 1e-16.
SPACING, REACH = 0.36, 4.2
# Along both axes together. Beyond this the products with the grid outweigh the exponentials saved.
MAX_NODES = 400
# The cost of setting up, counted in exponentials.
OVERHEAD = 10_000


def grid_pays(X: Array, landmarks: int, sigma: float) -> bool:
    """Whether `gaussian_sum` beats taking every pair, for this many landmarks among the rows of X."""
    if X.shape[1] != 2 or landmarks < 4 * REACH / SPACING:
        return False
    nodes = sum((float(x.max()) - float(x.min())) / sigma + 2 * REACH for x in X.T) / SPACING
    return nodes <= MAX_NODES and nodes * (len(X) + landmarks) + OVERHEAD < len(X) * landmarks


def gaussian_sum(X: Array, weights: Array, sigma: float) -> Array:
    """Σ wᵢ K(x, xᵢ) for each row x of X. The landmarks are the rows whose weight is not 0."""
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
