"""Turn array-likes into float arrays, or raise InputError naming what is wrong with them."""

import math
import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError

Array = NDArray[np.float64]


def finite_array(values: ArrayLike, name: str) -> Array:
    try:
        given = np.asarray(values)
        if given.dtype.kind == "c":
            raise TypeError("complex numbers")
        array = given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("not_a_number", f"{name} must hold real numbers in rows of equal length") from error
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0]
        raise InputError("not_a_number", f"{name} has a missing (NaN) or infinite value in row {row}")
    return array


def matrix(X: ArrayLike, name: str = "X", columns: int | None = None) -> Array:
    """(m, n). A flat list is one feature of m examples, or one example where n > 1 features are expected."""
    array = finite_array(X, name)
    if array.ndim > 2:
        raise InputError("wrong_shape", f"{name} must have shape (m, n), not {array.shape}")
    if array.ndim < 2:
        array = array.reshape(1, -1) if columns and columns > 1 else array.reshape(-1, 1)
    if columns is not None and array.shape[1] != columns:
        raise InputError("wrong_shape", f"{name} has {array.shape[1]} columns where {columns} are expected")
    return array


def vector(values: ArrayLike, name: str, length: int | None = None) -> Array:
    """(m,). A single column or row is accepted, as .mat files hold them."""
    array = finite_array(values, name)
    if sum(size != 1 for size in array.shape) > 1:
        raise InputError("wrong_shape", f"{name} must be one column, not shape {array.shape}")
    if length is not None and array.size != length:
        raise InputError("wrong_shape", f"{name} has {array.size} values where {length} are expected")
    return array.reshape(-1)


def parameters(thetas: ArrayLike, size: int) -> Array:
    """One θ or a stack of them, shaped (..., size)."""
    thetas = finite_array(thetas, "theta")
    if thetas.shape[-1:] != (size,):
        raise InputError("wrong_shape", f"theta must have {size} values along its last axis, not shape {thetas.shape}")
    return thetas


def examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    features = matrix(X)
    if len(features) == 0:
        raise InputError("empty", "X is empty: at least one example is needed")
    return features, vector(y, "y", len(features))


def number(value: Any, name: str, *, zero_allowed: bool = False) -> float:
    """A finite number above zero, or from zero where that is allowed."""
    try:
        result = float(value)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("not_a_number", f"{name} must be a number, not {value!r}") from error
    if not math.isfinite(result) or result < 0 or (result == 0 and not zero_allowed):
        raise InputError(
            "out_of_range", f"{name} must be finite and {'at least' if zero_allowed else 'above'} 0, not {value}"
        )
    return result


def count(value: Any, name: str, least: int, most: int) -> int:
    try:
        result = operator.index(value)
    except TypeError as error:
        raise InputError("not_a_number", f"{name} must be a whole number, not {value!r}") from error
    if not least <= result <= most:
        raise InputError("out_of_range", f"{name} must be from {least} to {most:,}, not {result}")
    return result
