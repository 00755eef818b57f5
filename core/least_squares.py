"""Least squares reduced, by one QR factorisation of the centred data, to a size that is free of m."""

from dataclasses import dataclass

import numpy as np

from .checks import Array
from .floats import EPS, TINY, finite, lengths, triangular_factor
from .scaling import centre_rows
from .span import Span, shortest, span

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
    data = np.empty((n + 1, m))
    data[:n], data[n] = X.T, y
    means, ranges = centre_rows(data)
    mu, y_mean = means[:n], float(means[n])
    triangle = _factorise(data, ranges) / np.sqrt(m)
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


def _factorise(columns: Array, ranges: Array) -> Array:
    """The R of columnsᵀ = QR. Modified Gram–Schmidt gives as accurate an R, and works in place."""
    if len(columns) > FEW_COLUMNS:
        return triangular_factor(columns.T)
    # In units of the range, so that the squares cannot overflow or underflow.
    columns *= 1 / np.maximum(ranges, TINY)[:, None]
    R = np.zeros((len(columns), len(columns)))
    for j, column in enumerate(columns):
        overlaps = np.vecdot(columns[j:], column)
        if overlaps[0] > 0:
            R[j, j:] = overlaps / np.sqrt(overlaps[0])
            for k in range(j + 1, len(columns)):
                columns[k] -= overlaps[k - j] / overlaps[0] * column
    return R * np.maximum(ranges, TINY)


def _with_intercept(null: Array, mu: Array, noise: Array) -> Array:
    """Put the change of θ₀ that keeps the predictions above each null direction of θ₁…θₙ."""
    offsets = -mu @ null
    offsets[np.abs(offsets) <= 8 * noise @ np.abs(null)] = 0
    return np.vstack([offsets, null])
