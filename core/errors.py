"""What `core` raises on input that it cannot work with. Any other exception from it is a bug."""

from typing import Literal

Cause = Literal[
    "not_a_number",
    "wrong_shape",
    "wrong_kind",
    "empty",
    "out_of_range",
    "too_many",
    "not_a_label",
    "one_class",
    "undefined_term",
    "overflow",
    "rounding",
    "no_convergence",
]


class InputError(ValueError):
    """The message is for a programmer, in English. `cause` lets a program say it in its own words."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(cause, message)
        self.cause = cause

    def __str__(self) -> str:
        return str(self.args[1])


class NumericalError(InputError):
    """The input is well formed, but floating point cannot reach the answer."""
