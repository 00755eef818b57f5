"""The kernels of `core.kernels` with their input checked, and the two fast forms that the solvers call."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import kernels as taught
from ..errors import InputError, NumericalError
from .checks import Array, count, matrix, number

MAX_DEGREE = 10
# Below e^-300 a similarity counts as 0, because arithmetic near underflow is many times slower.
LEAST_EXPONENT = -300.0
# In a sum beside K(x, x) = 1, a similarity below e^-40 is lost in rounding, so it need not be computed.
NEGLIGIBLE_EXPONENT = -40.0


def gaussian_kernel(A: ArrayLike, B: ArrayLike, sigma: float) -> Array:
    """exp(−‖a − b‖² / (2σ²)), rows of A by rows of B."""
    return gaussian(*_pair(A, B), width(sigma))


def laplacian_kernel(A: ArrayLike, B: ArrayLike, sigma: float) -> Array:
    """exp(−‖a − b‖ / σ), with the Euclidean distance."""
    with np.errstate(over="ignore"):  # an infinite distance is a similarity of 0
        return taught.laplacian_kernel(*_pair(A, B), width(sigma))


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


def gaussian(A: Array, B: Array, sigma: float, least_exponent: float = LEAST_EXPONENT) -> Array:
    with np.errstate(over="ignore"):
        exponent = taught.squared_distances(A, B)
        exponent *= -0.5 / sigma**2
    near = exponent > least_exponent
    if 2 * np.count_nonzero(near) < near.size:  # picking out the few that count is cheaper than exp of them all
        index, values = near.ravel().nonzero()[0], np.zeros(near.size)
        values[index] = np.exp(exponent.take(index))
        return values.reshape(near.shape)
    np.exp(np.maximum(exponent, least_exponent, out=exponent), out=exponent)
    return np.multiply(exponent, near, out=exponent)


def polynomial(A: Array, B: Array, degree: int) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        base = A @ B.T + 1
        K = base.copy()
        for _ in range(degree - 1):  # ** is far slower on negative bases
            K *= base
    return no_overflow(K, "the polynomial kernel")


def linear(A: Array, B: Array) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        return no_overflow(taught.linear_kernel(A, B), "the linear kernel")


def no_overflow(values: Array, name: str) -> Array:
    if not np.isfinite(values).all():
        raise NumericalError("overflow", f"{name} overflows on values of this size: scale the features")
    return values


def _pair(A: ArrayLike, B: ArrayLike) -> tuple[Array, Array]:
    """Flat lists are single points, as in the lecture's K(x, l), unless the other side has one column."""
    first, second = matrix(A, "A"), matrix(B, "B")
    n = first.shape[1] if np.ndim(A) == 2 else second.shape[1] if np.ndim(B) == 2 else first.size
    if n == 0:
        raise InputError("empty", "the points have no columns: at least one feature is needed")
    return matrix(A, "A", n), matrix(B, "B", n)
