"""What is to be solved: the examples, C and the kernel."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..checks import Array
from ..kernel_sums import blocks
from ..kernels import NEGLIGIBLE_EXPONENT, gaussian, linear, no_overflow, polynomial

# Aiming one tolerance beyond the margin keeps rounding from leaving a hinge loss for a huge C to magnify.
TOLERANCE = 1e-9
MARGIN = 1 + TOLERANCE


@dataclass(frozen=True, eq=False)
class Problem:
    """y is ±1. The kernel is Gaussian if σ is given, polynomial if a degree is, and otherwise linear."""

    X: Array
    y: Array
    C: float
    sigma: float | None
    degree: int | None

    @property
    def is_linear(self) -> bool:
        return self.sigma is None and self.degree is None

    def kernel(self, A: Array, B: Array) -> Array:
        if self.sigma is not None:
            return gaussian(A, B, self.sigma, NEGLIGIBLE_EXPONENT)
        if self.degree is not None:
            return polynomial(A, B, self.degree)
        return linear(A - self.centre, B - self.centre)

    def kernel_matrix(self, points: Array) -> Array:
        K = np.empty((len(points), len(points)))
        for part in blocks(*K.shape):
            # The tiny constant cancels because Σβ is fixed, and spares elimination from slow underflows.
            strip = self.kernel(points[part], points[part.start :]) + 1e-30
            K[part, part.start :], K[part.start :, part] = strip, strip.T
        return K

    @cached_property
    def centre(self) -> Array:
        """Moving the origin here changes only b of a linear SVM, and keeps the digits of data like years."""
        return (self.X / len(self.X)).sum(axis=0)

    @cached_property
    def lengths(self) -> Array:
        """√K(x, x) for each example."""
        if self.sigma is not None:
            return np.ones(len(self.X))
        with np.errstate(over="ignore"):
            if self.degree is None:
                squares = ((self.X - self.centre) ** 2).sum(axis=1)
            else:
                squares = ((self.X**2).sum(axis=1) + 1) ** self.degree
            no_overflow(squares**2, "the kernel")
        return np.sqrt(squares)

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        """0 ≤ α ≤ C, as limits on β = αy."""
        return self.C * np.minimum(self.y, 0), self.C * np.maximum(self.y, 0)

    def same_as(self, other: "Problem") -> bool:
        return (
            (self.C, self.sigma, self.degree) == (other.C, other.sigma, other.degree)
            and np.array_equal(self.X, other.X)
            and np.array_equal(self.y, other.y)
        )
