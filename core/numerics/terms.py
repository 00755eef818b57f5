"""Regression on chosen functions of x, such as θ₀ + θ₁x + θ₂√x: each term is just another feature."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..polynomial import terms_of
from . import checks
from .checks import Array
from .family import Errors, Family, lambdas, with_intercept
from .floats import EPS, refuses_overflow
from .least_squares import ridge
from .scaling import Scaling, scale_features

TERMS = ("x", "x2", "x3", "sqrt", "log", "reciprocal", "exp", "sin")
POWERS = TERMS[:3]
# 1/x and eˣ stop at about 10¹⁰⁰, so that an error of their size can still be squared.
LARGEST_EXPONENT = 230
_DOMAINS: dict[str, Callable[[Array], NDArray[np.bool_]]] = {
    "sqrt": lambda x: x >= 0,
    "log": lambda x: x > 0,
    "reciprocal": lambda x: np.abs(x) >= 1e-100,
    "exp": lambda x: x <= LARGEST_EXPONENT,
}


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
        return self.weights[0] + self.scaling.apply(_columns(checks.vector(x, "x"), self.terms)) @ self.weights[1:]


class TermsFamily(Family):
    """Fits with λ on the z-scored terms, and their validation curves. Once it is built, no method's time depends on m.

    The learning curve trains on the first `sizes` examples. The z-scores are the whole set's.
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
        self.terms, self._sizes = _names(terms), checks.vector(sizes, "sizes")
        super().__init__(x, y, x_held, y_held)
        self._prefixes = self._first(self._sizes)

    @refuses_overflow
    def fit(self, lam: float = 0) -> TermsFit:
        weights, rank = self._solve(self._whole, checks.number(lam, "lam", zero_allowed=True))
        weights[0] += self._y_mean
        return TermsFit(self.terms, self._scaling, weights, int(rank))

    @refuses_overflow
    def errors_by_lambda(self, lams: ArrayLike) -> Errors:
        lams = lambdas(lams)
        return self._errors(lams, self._whole, self._solve(self._whole, lams)[0], self.m)

    @refuses_overflow
    def learning_curve(self, lam: float = 0) -> Errors:
        fits, _ = self._solve(self._prefixes, checks.number(lam, "lam", zero_allowed=True))
        return self._errors(self._sizes, self._prefixes, fits, self._sizes)

    def _choose_units(self, x: Array) -> None:
        self._scaling = scale_features(_columns(x, self.terms))
        # Far from zero, a term's offset has used up digits that its z-score seems to have.
        offsets = np.delete(np.abs(self._scaling.mu) / self._scaling.s, self._scaling.constant)
        self._rounding = 16 * EPS * offsets.max(initial=1)

    def _features(self, x: Array) -> Array:
        return self._scaling.apply(_columns(x, self.terms))

    def _solve(self, R: Array, lam: Array | float) -> tuple[Array, Array]:
        """The weights and the rank. A direction that is lost in rounding is asked to have no weight."""
        U, sigma, Vt = np.linalg.svd(R[..., 1:-1, 1:-1])
        resolved = sigma > self._rounding * np.abs(R[..., 0, :1])
        along = (R[..., None, 1:-1, -1] @ U)[..., 0, :]
        slopes, _ = ridge(np.where(resolved, sigma, 1)[..., None] * Vt, resolved * along, lam)
        return with_intercept(R, slopes), 1 + resolved.sum(axis=-1)


def undefined_terms(x: ArrayLike) -> tuple[str, ...]:
    """The terms that are undefined, or overflow, at some value of x."""
    x = checks.vector(x, "x")
    return tuple(term for term, holds in _DOMAINS.items() if not holds(x).all())


def defined_at(x: Array, terms: Iterable[str]) -> NDArray[np.bool_]:
    """For each x, whether all of these terms have a value there."""
    return np.all([np.ones(len(x), bool), *(_DOMAINS[term](x) for term in terms if term in _DOMAINS)], axis=0)


def _names(terms: Iterable[str]) -> tuple[str, ...]:
    if isinstance(terms, str) or not isinstance(terms, Iterable):
        raise InputError("wrong_kind", f"terms must be a list of names, not {terms!r}")
    names = tuple(terms)
    if not names:
        raise InputError("empty", "terms is empty: at least one is needed")
    for name in names:
        if name not in TERMS:
            raise InputError("wrong_kind", f"unknown term {name!r}: choose from {', '.join(TERMS)}")
        if names.count(name) > 1:
            raise InputError("wrong_kind", f"the term {name} is given twice")
    return names


def _columns(x: Array, terms: tuple[str, ...]) -> Array:
    for term in terms:
        if term in _DOMAINS and not (defined := _DOMAINS[term](x)).all():
            fault = "overflows" if term == "exp" else "is undefined"
            raise InputError("undefined_term", f"the term {term} {fault} at x = {x[defined.argmin()]:g}")
    return terms_of(x, terms)
