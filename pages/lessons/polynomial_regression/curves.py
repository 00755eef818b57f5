"""A curve fitted to a scene's points, as a polynomial or from chosen terms, and the verdict on it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ... import Array, core
from ...kit.scene import TEST, VALIDATION, Dataset, Window

HIGHEST_DEGREE = 15
_SAMPLES, _MOST_SAMPLES, _SAMPLES_PER_WAVE = 240, 2400, 16
_NEAR_BEST = 1.3
_BARELY_HELPS = 0.7  # of the error of a level line


@dataclass(frozen=True)
class Curve:
    fit: core.PolynomialFit | core.TermsFit
    parameters: int
    training: float
    validation: float | None
    errors_by_lambda: Callable[[ArrayLike], core.Errors]
    learning_curve: Callable[[], core.Errors]

    @property
    def theta(self) -> Array | None:
        """None where the powers of x are beyond floating point. The centred form still holds there."""
        with suppress(core.NumericalError):
            return self.fit.theta
        return None

    @property
    def terms(self) -> tuple[str, ...]:
        """Empty for a polynomial."""
        return self.fit.terms if isinstance(self.fit, core.TermsFit) else ()

    def samples_needed(self, window: Window) -> float:
        return max(_SAMPLES, _SAMPLES_PER_WAVE * window.width / (2 * np.pi) * ("sin" in self.terms))

    def is_too_fine(self, window: Window) -> bool:
        return self.samples_needed(window) > _MOST_SAMPLES

    def drawn(self, window: Window) -> tuple[Array, Array]:
        """x and h(x) across the window. h is NaN where a term has no value, so that 1/x is not joined across 0."""
        x = window.xs(int(min(self.samples_needed(window), _MOST_SAMPLES)))
        if self.is_too_fine(window):  # even samples would show a false, slow wave: take crests and troughs by turns
            x = np.unique(np.pi * (2 * np.round(x / (2 * np.pi)) + 0.5 + np.arange(len(x)) % 2))
        if self.terms and window.left <= 0 <= window.right:
            x = np.union1d(x, np.array([-1e-6, 0, 1e-6]) * window.width)
        h, defined = np.full(len(x), np.nan), core.numerics.terms.defined_at(x, self.terms)
        h[defined] = self.fit.predict(x[defined])
        return x, h


def _shuffled(data: Dataset) -> tuple[Array, Array]:
    """A learning curve trains on the first rows, and files are often sorted."""
    order = np.random.default_rng(0).permutation(data.m)
    return data.X[order, 0], data.y[order]


def _validation(data: Dataset) -> tuple[Array, Array]:
    X, y = data.examples(VALIDATION)
    return X[:, 0], y


def _sizes(data: Dataset) -> Array:
    return np.arange(1.0, data.m + 1) if data.m <= 24 else np.unique(np.geomspace(1, data.m, 24).round())


def polynomials(data: Dataset) -> core.PolynomialFamily:
    """For `data.once`."""
    return core.PolynomialFamily(*_shuffled(data), *_validation(data), HIGHEST_DEGREE)


def errors_by_degree(data: Dataset, lam: float) -> core.Errors:
    """For `data.once`."""
    return data.once(polynomials).errors_by_degree(lam)


def undefined_terms(data: Dataset) -> tuple[str, ...]:
    """For `data.once`."""
    return core.undefined_terms(data.rows[:, 0])


def _terms_family(data: Dataset, terms: tuple[str, ...]) -> core.TermsFamily:
    return core.TermsFamily(*_shuffled(data), terms, *_validation(data), _sizes(data))


def _errors_at(errors: core.Errors) -> tuple[float, float | None]:
    return float(errors.training[0]), None if errors.held_out is None else float(errors.held_out[0])


def polynomial_curve(data: Dataset, degree: int, lam: float) -> Curve:
    family = data.once(polynomials)
    by_lambda = partial(family.errors_by_lambda, degree)
    by_size = partial(family.learning_curve, degree, lam, data.once(_sizes))
    return Curve(family.fit(degree, lam), degree + 1, *_errors_at(by_lambda([lam])), by_lambda, by_size)


def terms_curve(data: Dataset, terms: tuple[str, ...], lam: float) -> Curve:
    if terms == core.numerics.terms.POWERS[: len(terms)]:
        return polynomial_curve(data, len(terms), lam)
    family = data.once(_terms_family, terms)
    by_lambda, by_size = family.errors_by_lambda, partial(family.learning_curve, lam)
    return Curve(family.fit(lam), len(terms) + 1, *_errors_at(by_lambda([lam])), by_lambda, by_size)


def cost_on_test(data: Dataset, curve: Curve) -> float | None:
    """Only reported: nothing that chooses a model may call this."""
    X, y = data.examples(TEST)
    return float(np.mean((curve.fit.predict(X[:, 0]) - y) ** 2)) / 2 if len(y) else None


def error_scale(data: Dataset) -> float:
    """For `data.once`: J of a level line through the mean, or 1 where that fits exactly."""
    y = data.rows[data.rows[:, -1] != TEST, -2]
    return float(y.var()) / 2 if y.std() > max(1e-12 * abs(y[0]), 1e-100) else 1.0


def judge(data: Dataset, curve: Curve) -> str:
    """The status "good", "poor", "underfit", "overfit" or "untested", against the best polynomial without λ."""
    rivals = data.once(errors_by_degree, 0.0)
    if curve.validation is None or rivals.held_out is None:
        return "untested"
    best = rivals.held_out.argmin()
    if curve.validation <= _NEAR_BEST * rivals.held_out[best] + 1e-9 * data.once(error_scale):
        return "good" if curve.validation <= _BARELY_HELPS * data.once(error_scale) else "poor"
    # Bias shows on the training points too; variance only on the validation ones.
    shared = (curve.training - rivals.training[best]) / (curve.validation - rivals.held_out[best])
    return "underfit" if shared > 0.1 else "overfit"
