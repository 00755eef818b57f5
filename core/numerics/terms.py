"""Regression on chosen functions of x, such as θ₀ + θ₁x + θ₂√x: each term is just another feature."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from . import checks
from .checks import Array
from .floats import EPS, refuses_overflow
from .polynomial import Errors
from .powers import factor, squared_errors
from .scaling import Scaling, scale_features

FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "x": lambda x: x,
    "x2": lambda x: x**2,
    "x3": lambda x: x**3,
    "sqrt": np.sqrt,
    "log": np.log,
}
TERMS = tuple(FUNCTIONS)
POWERS = TERMS[:3]
LEAST_X = {"sqrt": 0.0, "log": float(np.nextafter(0, 1))}


@dataclass(frozen=True, eq=False)
class TermsFit:
    terms: tuple[str, ...]
    scaling: Scaling
    weights: Array
    """The intercept, then a coefficient for each z-scored term."""
    rank: int

    @property
    def theta(self) -> Array:
        return self.scaling.to_raw(self.weights)

    @refuses_overflow
    def predict(self, x: ArrayLike) -> Array:
        return self.weights[0] + self.scaling.apply(_features(checks.vector(x, "x"), self.terms)) @ self.weights[1:]


class TermsFamily:
    """Fits with λ on the z-scored terms, and their validation curves. Once it is built, no method's time depends on m.

    The learning curve trains on the first `sizes` examples, which must rise. The z-scores are the whole set's.
    """

    @refuses_overflow
    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        terms: Iterable[str],
        x_held: ArrayLike = (),
        y_held: ArrayLike = (),
        sizes: ArrayLike = (),
    ) -> None:
        self.terms = _names(terms)
        if not self.terms:
            raise InputError("empty", "terms is empty: at least one is needed")
        x, x_held = checks.vector(x, "x"), checks.vector(x_held, "x_held")
        y, y_held = checks.vector(y, "y", len(x)), checks.vector(y_held, "y_held", len(x_held))
        self.m, self.m_held, self._sizes = len(x), len(x_held), checks.vector(sizes, "sizes")
        if np.any(np.diff(self._sizes, prepend=0) < 1) or np.any((self._sizes > self.m) | (self._sizes % 1 > 0)):
            raise InputError("out_of_range", f"sizes must be rising whole numbers from 1 to {self.m:,}")
        self._scaling = scale_features(_features(x, self.terms))
        self._y_mean = y.mean()
        # Far from zero, a term's offset has used up digits that its z-score seems to have.
        offsets = np.delete(np.abs(self._scaling.mu) / self._scaling.s, self._scaling.constant)
        self._rounding = 16 * EPS * offsets.max(initial=1)

        rows = self._rows(x, y)
        factors = [rows[:0]]
        for block in np.split(rows, self._sizes.astype(np.intp)):
            factors.append(factor(np.vstack([factors[-1], block])))
        self._prefixes, self._whole = np.array(factors[1:])[:-1], factors[-1]
        self._held_out = factor(self._rows(x_held, y_held)) if self.m_held else None

    @refuses_overflow
    def fit(self, lam: float = 0) -> TermsFit:
        weights, rank = self._solve(self._whole, checks.number(lam, "lam", zero_allowed=True))
        weights[0] += self._y_mean
        return TermsFit(self.terms, self._scaling, weights, int(rank))

    @refuses_overflow
    def errors_by_lambda(self, lams: ArrayLike) -> Errors:
        lams = checks.vector(lams, "lams")
        if np.any(lams < 0):
            raise InputError("out_of_range", f"lams must be at least 0, not {lams.min()}")
        return self._errors(lams, self._whole, lams[:, None], self.m)

    @refuses_overflow
    def learning_curve(self, lam: float = 0) -> Errors:
        return self._errors(self._sizes, self._prefixes, checks.number(lam, "lam", zero_allowed=True), self._sizes)

    def _rows(self, x: Array, y: Array) -> Array:
        return np.column_stack([np.ones(len(x)), self._scaling.apply(_features(x, self.terms)), y - self._y_mean])

    def _solve(self, R: Array, lam: Array | float) -> tuple[Array, Array]:
        """The weights and the rank. Leaving out R's first row centres the problem, so θ₀ goes unpenalised."""
        U, sigma, Vt = np.linalg.svd(R[..., 1:-1, 1:-1])
        resolved = sigma > self._rounding * np.abs(R[..., 0, :1])
        gains = resolved * sigma / np.where(resolved, sigma**2 + lam, 1)
        along = (R[..., None, 1:-1, -1] @ U)[..., 0, :]
        slopes = ((gains * along)[..., None, :] @ Vt)[..., 0, :]
        intercept = (R[..., 0, -1] - np.vecdot(R[..., 0, 1:-1], slopes)) / R[..., 0, 0]
        return np.concatenate([intercept[..., None], slopes], axis=-1), 1 + resolved.sum(axis=-1)

    def _errors(self, at: Array, R: Array, lam: Array | float, m: Array | int) -> Errors:
        weights = self._solve(R, lam)[0]
        held_out = None if self._held_out is None else squared_errors(self._held_out, weights) / (2 * self.m_held)
        return Errors(at, squared_errors(R, weights) / (2 * m), held_out)


def undefined_terms(x: ArrayLike) -> tuple[str, ...]:
    """The terms that some value of x rules out."""
    x = checks.vector(x, "x")
    return tuple(term for term, least in LEAST_X.items() if np.any(x < least))


def _names(terms: Iterable[str]) -> tuple[str, ...]:
    if isinstance(terms, str) or not isinstance(terms, Iterable):
        raise InputError("wrong_kind", f"terms must be a list of names, not {terms!r}")
    names = tuple(terms)
    for name in names:
        if name not in TERMS:
            raise InputError("wrong_kind", f"unknown term {name!r}: choose from {', '.join(TERMS)}")
        if names.count(name) > 1:
            raise InputError("wrong_kind", f"the term {name} is given twice")
    return names


def _features(x: Array, terms: tuple[str, ...]) -> Array:
    for term in undefined_terms(x):
        if term in terms:
            raise InputError("undefined_term", f"the term {term} is undefined at x = {x.min():g}")
    return np.column_stack([FUNCTIONS[term](x) for term in terms])
