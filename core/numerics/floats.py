"""The limits of double precision: staying inside its range, and working beyond its digits."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..errors import NumericalError
from .checks import Array

EPS = float(np.finfo(np.float64).eps)
TINY = 1e-300

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def refuses_overflow(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Raise NumericalError where NumPy would warn and carry on with inf or NaN."""

    @functools.wraps(function)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            with np.errstate(all="raise", under="ignore"):
                return function(*args, **kwargs)
        except (FloatingPointError, OverflowError, np.linalg.LinAlgError) as error:
            raise NumericalError(
                "overflow", "the numbers are too large or too small to compute with: rescale them"
            ) from error

    return guarded


def finite(values: ArrayLike) -> Array:
    """LAPACK overflows in silence, so what it returns is checked for `refuses_overflow` to see."""
    array = np.asarray(values, dtype=np.float64)
    if not np.isfinite(array).all():
        raise FloatingPointError
    return array


def triangular_factor(A: Array) -> Array:
    """The R of A = QR, for one matrix or a stack."""
    return finite(np.linalg.qr(A, mode="r"))


def lengths(A: Array) -> Array:
    """The length of each column, without the squares that would overflow or underflow."""
    return np.hypot.reduce(A, axis=-2, initial=0.0)


def exact_product(a: Array, b: Array) -> tuple[Array, Array]:
    """The rounded a·b and what rounding lost (Dekker's product)."""
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    product = a * b
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


def precise_sum(*terms: Array) -> tuple[Array, Array]:
    """The sum of all rows of the terms, as a rounded total and its remainder, however much cancels."""
    rows = np.concatenate(terms)
    # Rounded to the last digit of a far larger power of two, the rows add up without error.
    anchor = np.ldexp(2.0, np.frexp(np.abs(rows).sum(axis=0))[1])
    coarse = (rows + anchor) - anchor
    high, low = coarse.sum(axis=0), (rows - coarse).sum(axis=0)
    total = high + low
    return total, low - (total - high)


def _halves(a: Array) -> tuple[Array, Array]:
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high
