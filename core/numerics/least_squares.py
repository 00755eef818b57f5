"""Least squares reduced, by one QR factorisation of the centred data, to a size that is free of m."""

from dataclasses import dataclass

import numpy as np

from .checks import Array
from .floats import EPS, TINY, finite, lengths, triangular_factor
from .scaling import ROUNDING, centre_rows
from .span import Span, shortest, span
from .tall import row_blocks, stacked_factor

# Up to this many columns, LAPACK spends longer copying the data than factorising them.
FEW_COLUMNS = 4


@dataclass(frozen=True, eq=False)
class Reduced:
    """J(θ) = least + ½(θ₀ + μ·w − ȳ)² + ½‖Rw − z‖², where w = θ₁…θₙ and Rw = z can be met."""

    mu: Array
    y_mean: float
    y_variance: float
    R: Array
    z: Array
    least: float
    theta: Array
    """The minimiser; of many, the shortest."""
    columns: Span
    """Of the centred X, whatever λ is."""
    null: Array
    """Directions of θ that change no prediction, one for each redundant column."""
    constant: tuple[int, ...]


def reduce(X: Array, y: Array, lam: float) -> Reduced:
    m, n = X.shape
    means, ranges, triangle = (_by_blocks if n + 1 > FEW_COLUMNS else _by_columns)(X, y)
    mu, y_mean, triangle = means[:n], float(means[n]), triangle / np.sqrt(m)
    features, target = triangle[:, :n], triangle[:, n]

    # The data were rounded at the size of their offset; the factorisation errs at the size of their spread.
    noise = EPS * (np.abs(mu) + (16 + np.sqrt(m)) * lengths(features))
    columns = span(features, noise, max_rank=m - 1)
    R, z = columns.Q.T @ features, target @ columns.Q
    least = np.sum((target - columns.Q @ z) ** 2) / 2
    null = _with_intercept(columns.null, mu, noise)

    if lam > 0 and n > 0:
        # The penalty is n more examples, each asking that one θⱼ be 0.
        penalty = np.sqrt(lam) / np.sqrt(m) * np.eye(n + 1, n + 1)
        penalty[n, n] = 0
        triangle = triangular_factor(np.vstack([np.column_stack([R, z]), penalty]))
        R, z, least = triangle[:n, :n], triangle[:n, n], least + triangle[n, n] ** 2 / 2
        w = shortest(finite(np.linalg.solve(R, z)), columns.null)
        theta = np.append(y_mean - mu @ w, w)
    else:
        w = columns.W @ z
        theta = shortest(np.append(y_mean - mu @ w, w), null)
    constant = tuple(np.flatnonzero(ranges[:n] == 0).tolist())
    return Reduced(mu, y_mean, float(np.sum(target**2)), R, z, float(least), theta, columns, null, constant)


def _columns(X: Array, y: Array) -> Array:
    columns = np.empty((X.shape[1] + 1, len(y)))
    columns[:-1], columns[-1] = X.T, y
    return columns


def _by_blocks(X: Array, y: Array) -> tuple[Array, Array, Array]:
    """The means and ranges of [X y], and the R of it centred as `centre_rows` would, with no copy of the whole."""
    first, ranges = np.append(X[0], y[0]), np.append(np.ptp(X, axis=0), np.ptp(y))
    ranges[ranges <= ROUNDING * np.abs(first)] = 0

    def from_first(part: slice) -> Array:
        columns = _columns(X[part], y[part])
        columns -= first[:, None]
        columns[ranges == 0] = 0
        return columns

    parts = row_blocks(len(y))
    shift = np.sum([from_first(part).sum(axis=1) for part in parts], axis=0) / len(y)
    return first + shift, ranges, stacked_factor(from_first(part).T - shift for part in parts)


def _by_columns(X: Array, y: Array) -> tuple[Array, Array, Array]:
    """The same by modified Gram–Schmidt, which gives as accurate an R, and works in place."""
    columns = _columns(X, y)
    means, ranges = centre_rows(columns)
    # In units of the range, so that the squares cannot overflow or underflow.
    columns *= 1 / np.maximum(ranges, TINY)[:, None]
    R = np.zeros((len(columns), len(columns)))
    for j, column in enumerate(columns):
        overlaps = np.vecdot(columns[j:], column)
        if overlaps[0] > 0:
            R[j, j:] = overlaps / np.sqrt(overlaps[0])
            for k in range(j + 1, len(columns)):
                columns[k] -= overlaps[k - j] / overlaps[0] * column
    return means, ranges, R * np.maximum(ranges, TINY)


def _with_intercept(null: Array, mu: Array, noise: Array) -> Array:
    """Put the change of θ₀ that keeps the predictions above each null direction of θ₁…θₙ."""
    offsets = -mu @ null
    offsets[np.abs(offsets) <= 8 * noise @ np.abs(null)] = 0
    return np.vstack([offsets, null])
