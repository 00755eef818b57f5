"""Class labels: 0 and 1 for the user, −1 and +1 in the formulas."""

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from .checks import Array

Labels = NDArray[np.int64]


def labels(y: Array) -> Array:
    strays = y[(y != 0) & (y != 1)]
    if len(strays):
        raise InputError("not_a_label", f"y must hold only the labels 0 and 1, not {strays[0]:g}")
    return y


def signs_of_both_classes(y: Array) -> Array:
    sign = 2 * labels(y) - 1
    if abs(sign.sum()) == len(sign):
        raise InputError("one_class", f"y has only one class ({int(y[0])}): examples of both 0 and 1 are needed")
    return sign


def predicted(decision: Array) -> Labels:
    return (decision >= 0).astype(np.int64)
