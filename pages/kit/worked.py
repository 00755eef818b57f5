"""Worked lines that a calculator confirms: the numbers as written must give the result as written."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .. import Array

ALL_DIGITS = 17
_DUST = 1e-11  # a result this far below its inputs is rounding error, which no number of digits confirms


def as_written(values: ArrayLike, digits: int) -> Array:
    """What a reader types in from `formulas.num`, which never cuts a whole number short."""
    given = np.asarray(values, dtype=float)
    typed = [
        round(value) if 10**digits - 0.5 <= abs(value) < 1e7 else float(f"{value:.{digits}g}")
        for value in given.ravel().tolist()
    ]
    return np.array(typed, dtype=float).reshape(given.shape)


def digits_to_check(work: Callable[..., ArrayLike], *inputs: ArrayLike, shown: int = 4, least: int = 4) -> int:
    """How many digits the `inputs` need, for `work` on them to give its result to `shown` digits."""
    given = [np.asarray(part, dtype=float) for part in inputs]
    with np.errstate(all="ignore"):
        exact = np.ravel(work(*given))
        real = np.abs(exact) >= _DUST * min(np.abs(part).max(initial=0) for part in given)
        for digits in range(least, ALL_DIGITS):
            typed = np.ravel(work(*(as_written(part, digits) for part in given)))
            differs = real & (typed != exact)
            if np.array_equal(as_written(typed[differs], shown), as_written(exact[differs], shown)):
                return digits
    return ALL_DIGITS
