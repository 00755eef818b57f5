"""The powers of u = (x − centre) / half_width: how they make those of x, and which ones the data determine.

R is the triangular factor of [1, u, …, uᵈ, y]. Its leading columns are the factor of every lower degree.
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .checks import Array
from .floats import EPS, finite, lengths

# A power that only this much cancellation can tell from the lower ones is rounding noise.
MAX_CANCELLATION = 1 / (4 * EPS)


def expansion(offset: float, slope: float, degree: int) -> Array:
    """Column j holds the coefficients of (offset + slope·u)ʲ."""
    k = np.arange(degree + 1)
    binomials = np.array([[math.comb(j, i) for j in range(degree + 1)] for i in range(degree + 1)])
    return binomials * (offset**k)[np.maximum(k - k[:, None], 0)] * (slope**k)[:, None]


def z_scores(R: Array, m: int, centre: float, half_width: float) -> Array:
    """Column j − 1 holds xʲ / std(xʲ) as coefficients of u¹…uᵈ; 0 if that power is constant.

    The binomial theorem gives these without forming xʲ, whose digits for years are spent on the offset.
    """
    reach = abs(centre) + half_width
    powers = expansion(centre / reach, half_width / reach, len(R) - 2)[1:, 1:]
    centred = R[1:-1, 1:-1]
    spreads = lengths(centred @ powers)
    varies = spreads > 16 * EPS * (lengths(R[:, 1:-1]) @ np.abs(powers))
    return np.divide(powers * math.sqrt(m - 1), spreads, out=np.zeros_like(powers), where=varies)


def resolved_inverse(R: Array, degree: int, distinct: ArrayLike) -> tuple[Array, NDArray[np.bool_]]:
    """The inverse of the factor of 1…uᵈ, and which of those powers the `distinct` values of x determine."""
    T = R[..., : degree + 1, : degree + 1]
    sizes = lengths(T)
    usable = np.abs(np.diagonal(T, axis1=-2, axis2=-1)) * MAX_CANCELLATION > sizes
    usable &= np.arange(degree + 1) < np.asarray(distinct)[..., None]
    usable = np.logical_and.accumulate(usable, axis=-1)
    inverse = finite(np.linalg.inv(np.where(usable[..., None, :], T, np.eye(degree + 1))))
    usable &= np.sum(sizes[..., None] * np.abs(inverse), axis=-2) < MAX_CANCELLATION
    return inverse, np.logical_and.accumulate(usable, axis=-1)
