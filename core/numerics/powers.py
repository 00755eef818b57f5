"""Least squares in the powers of u = (x − centre) / half_width, solved from triangular factors.

A factor is the R of the QR factorisation of [1, u, …, uᵈ, y]. It stands in for any number of rows, and its
leading columns are the factor of every lower degree. The solvers take stacks of factors.
"""

import functools
import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .checks import Array
from .floats import EPS, finite, lengths, triangular_factor

# A power that only this much cancellation can tell from the lower ones is rounding noise.
MAX_CANCELLATION = 1 / (4 * EPS)
# Per example. A smaller λ would be lost in the rounding of the z-scores that it has to hold apart.
LEAST_LAMBDA = 1e-24


def power_rows(u: Array, y: Array, degree: int) -> Array:
    """[1, u, …, uᵈ, y], a row for each example."""
    columns = np.empty((degree + 2, len(u)))
    columns[0], columns[-1] = 1, y
    for k in range(degree):
        np.multiply(columns[k], u, out=columns[k + 1])
    return columns.T


def factor(rows: Array) -> Array:
    """R, padded to a square."""
    *stack, m, columns = rows.shape
    R = np.zeros((*stack, columns, columns))
    R[..., : min(m, columns), :] = triangular_factor(rows)
    return R


def expansion(offset: float, slope: float, degree: int) -> Array:
    """Column j holds the coefficients of (offset + slope·u)ʲ."""
    k = np.arange(degree + 1)
    return _binomials(degree) * (offset**k)[np.maximum(k - k[:, None], 0)] * (slope**k)[:, None]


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


def plain_fits(R: Array, degree: int, distinct: ArrayLike) -> Array:
    """Column d holds the coefficients of the best fit of degree d. Undetermined powers get 0."""
    inverse, usable = resolved_inverse(R, degree, distinct)
    return np.cumsum(inverse * (R[..., : degree + 1, -1] * usable)[..., None, :], axis=-1)


def ridge_fits(R: Array, degree: int, scores: Array, lam: ArrayLike) -> Array:
    """As `plain_fits`, with λ > 0 on the coefficients of the z-scored powers. R and λ broadcast."""
    d, scores = degree, scores[:degree, :degree]
    root = np.sqrt(np.maximum(lam, LEAST_LAMBDA * R[..., 0, 0] ** 2))
    # Leaving out R's first row centres the problem, so the intercept goes unpenalised.
    rows = np.zeros((*root.shape, 2 * d + 1, d + 1))
    rows[..., :d, :d] = R[..., 1 : d + 1, 1 : d + 1] @ scores
    rows[..., :d, d] = R[..., 1 : d + 1, -1]
    rows[..., d:-1, :d] = root[..., None, None] * np.eye(d)
    T = triangular_factor(rows)
    fits = np.zeros((*root.shape, d + 1, d + 1))
    fits[..., 1:, 1:] = scores @ np.cumsum(np.linalg.inv(T[..., :d, :d]) * T[..., None, :d, d], axis=-1)
    fits[..., :1, :] = (R[..., :1, -1:] - R[..., :1, : d + 1] @ fits) / R[..., :1, :1]
    return fits


def squared_errors(R: Array, coefficients: Array) -> Array:
    """Σ(h − y)² over the rows behind R, for coefficients shaped (..., d + 1)."""
    errors = (R[..., : coefficients.shape[-1]] @ coefficients[..., None])[..., 0] - R[..., -1]
    return np.sum(errors**2, axis=-1)


@functools.cache
def _binomials(degree: int) -> Array:
    return np.array([[math.comb(j, k) for j in range(degree + 1)] for k in range(degree + 1)], dtype=float)
