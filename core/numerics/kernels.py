"""Similarities K(x, l) between examples and landmarks, and their weighted sums Σ wᵢ K(x, lᵢ)."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError, NumericalError
from .checks import Array, count, matrix, number, vector

MAX_DEGREE = 10
# Kernel values computed at a time: few enough to stay in the processor's cache.
BLOCK = 2**15
# Below e^-300 a similarity counts as 0, because arithmetic near underflow is many times slower.
LEAST_EXPONENT = -300.0
# In a sum beside K(x, x) = 1, a similarity below e^-40 is lost in rounding, so it need not be computed.
NEGLIGIBLE_EXPONENT = -40.0


def gaussian_kernel(A: ArrayLike, B: ArrayLike, sigma: float) -> Array:
    """exp(−‖a − b‖² / (2σ²)), rows of A by rows of B."""
    return gaussian(*_pair(A, B), width(sigma))


def laplacian_kernel(A: ArrayLike, B: ArrayLike, sigma: float) -> Array:
    """exp(−‖a − b‖ / σ), with the Euclidean distance."""
    return _decay(-np.sqrt(_squared_distances(*_pair(A, B), width(sigma) ** -2)))


def polynomial_kernel(A: ArrayLike, B: ArrayLike, degree: int) -> Array:
    """(a·b + 1)^degree."""
    return polynomial(*_pair(A, B), count(degree, "degree", 1, MAX_DEGREE))


def linear_kernel(A: ArrayLike, B: ArrayLike) -> Array:
    """a·b."""
    return linear(*_pair(A, B))


def gamma_from_sigma(sigma: float) -> float:
    """γ = 1 / (2σ²), the width as libraries write it."""
    return 0.5 / width(sigma) ** 2


def sigma_from_gamma(gamma: float) -> float:
    return math.sqrt(0.5) / math.sqrt(number(gamma, "gamma"))


def width(sigma: float) -> float:
    """σ, checked to lie where σ² is still an ordinary number."""
    sigma = number(sigma, "sigma")
    if not 1e-150 <= sigma <= 1e150:
        raise InputError("out_of_range", f"sigma must be from 1e-150 to 1e150, not {sigma:g}")
    return sigma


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


def kernel_sum(kernel: Callable[[Array, Array], Array], X: Array, landmarks: Array, weights: Array) -> Array:
    """Σ wᵢ K(x, lᵢ) for each row of X, without ever holding the whole kernel matrix."""
    total = np.zeros(len(X))
    for part in blocks(len(landmarks), len(X)):
        total += weights[part] @ kernel(landmarks[part], X)
    return total


def blocks(rows: int, columns: int) -> list[slice]:
    height = max(1, BLOCK // max(1, columns))
    return [slice(top, top + height) for top in range(0, rows, height)]


# The same kernels for arrays that have been checked already.


def gaussian(A: Array, B: Array, sigma: float, least_exponent: float = LEAST_EXPONENT) -> Array:
    return _decay(_squared_distances(A, B, -0.5 / sigma**2), least_exponent)


def polynomial(A: Array, B: Array, degree: int) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        base = A @ B.T + 1
        K = base.copy()
        for _ in range(degree - 1):  # ** is far slower on negative bases
            K *= base
    return no_overflow(K, "the polynomial kernel")


def linear(A: Array, B: Array) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        return no_overflow(A @ B.T, "the linear kernel")


def no_overflow(values: Array, name: str) -> Array:
    if not np.isfinite(values).all():
        raise NumericalError("overflow", f"{name} overflows on values of this size: scale the features")
    return values


def _squared_distances(A: Array, B: Array, factor: float) -> Array:
    """factor · ‖a − b‖². Subtracting first keeps the digits that ‖a‖² − 2a·b + ‖b‖² loses far from 0."""
    with np.errstate(over="ignore"):  # an infinite distance is a similarity of 0
        total = None
        for a, b in zip(A.T, np.ascontiguousarray(B.T), strict=True):
            difference = a[:, None] - b
            difference *= difference
            total = difference if total is None else np.add(total, difference, out=total)
        if total is None:
            raise InputError("empty", "the points have no columns: at least one feature is needed")
        return np.multiply(total, factor, out=total)


def _decay(exponent: Array, least: float = LEAST_EXPONENT) -> Array:
    """exp, or 0 below the least exponent. Overwrites its argument."""
    near = exponent > least
    how_many = np.count_nonzero(near)
    if how_many == near.size:
        return np.exp(exponent, out=exponent)
    if 2 * how_many < near.size:  # picking out the few that count is cheaper than exp of them all
        index, values = near.ravel().nonzero()[0], np.zeros(near.size)
        values[index] = np.exp(exponent.take(index))
        return values.reshape(near.shape)
    np.exp(np.maximum(exponent, least, out=exponent), out=exponent)
    exponent *= near
    return exponent


def _pair(A: ArrayLike, B: ArrayLike) -> tuple[Array, Array]:
    """Flat lists are single points, as in the lecture's K(x, l), unless the other side has one column."""
    first, second = matrix(A, "A"), matrix(B, "B")
    if np.ndim(A) == 2:
        return first, matrix(B, "B", first.shape[1])
    n = second.shape[1] if np.ndim(B) == 2 else first.size
    return matrix(A, "A", n), matrix(B, "B", n)
