"""Choose C and σ as the course does: fit a Gaussian SVM for each pair, and count its errors on held-out examples."""

from collections.abc import Sequence
from time import perf_counter

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import NumericalError
from .checks import examples, number, vector
from .kernels import width
from .labels import labels, signs_of_both_classes
from .svm import SvmFit, fit_svm


class GridSearch:
    """`errors` is (len σ, len C): how many held-out examples are wrong, or NaN where there is no fit (yet)."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_held: ArrayLike,
        y_held: ArrayLike,
        Cs: Sequence[float],
        sigmas: Sequence[float],
    ) -> None:
        self._X, self._y = examples(X, y)
        self._X_held, self._y_held = examples(X_held, y_held)
        signs_of_both_classes(self._y)
        labels(self._y_held)
        self.Cs = [number(C, "C") for C in vector(Cs, "Cs")]
        self.sigmas = [width(sigma) for sigma in vector(sigmas, "sigmas")]
        self.errors = np.full((len(self.sigmas), len(self.Cs)), np.nan)
        self.tried = 0
        self._last: SvmFit | None = None

    @property
    def done(self) -> bool:
        return self.tried == self.errors.size

    @property
    def best(self) -> NDArray[np.bool]:
        """Every pair that ties for the fewest errors so far."""
        return self.errors == np.nanmin(self.errors, initial=np.inf)

    def advance(self, seconds: float) -> None:
        """Do some of the work, and stop soon after `seconds`, in the middle of a fit if need be."""
        deadline = perf_counter() + seconds
        while not self.done:
            self._work(max(0, deadline - perf_counter()))
            if perf_counter() >= deadline:
                return

    def _work(self, seconds: float) -> None:
        row, column = divmod(self.tried, len(self.Cs))
        try:
            svm = self._last = fit_svm(self._X, self._y, self.Cs[column], self.sigmas[row], self._last, seconds=seconds)
        except NumericalError:  # this pair has no reliable optimum, but the others may
            self._last = None
            self.tried += 1
            return
        if svm.converged:
            self.errors[row, column] = np.count_nonzero(svm.predict(self._X_held) != self._y_held)
            self.tried += 1
