"""The limits of double precision: staying inside its range, and telling rounding from a difference."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..errors import NumericalError
from .checks import Array

EPS = float(np.finfo(np.float64).eps)
TINY = 1e-300
# Values this close, relative to their size, differ by rounding alone, as 0.3 and 0.1 + 0.2 do.
ROUNDING = 4 * EPS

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
    """The R of A = QR, for one matrix or a stack. It is square however few rows A has."""
    *stack, rows, columns = A.shape
    R = np.zeros((*stack, columns, columns))
    R[..., :rows, :] = finite(np.linalg.qr(A, mode="r"))
    return R


def lengths(A: Array) -> Array:
    """The length of each column, without the squares that would overflow or underflow."""
    return np.hypot.reduce(A, axis=-2, initial=0.0)


def zero_below(values: Array, noise: ArrayLike) -> Array:
    """0 for what rounding alone can explain, so that the line y = x is not given an intercept of 10⁻¹⁶."""
    return np.where(np.abs(values) <= noise, 0, values)
