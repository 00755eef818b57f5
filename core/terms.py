"""Regression on chosen functions of x, such as θ₀ + θ₁x + θ₂√x: each term is just another feature."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import checks
from .checks import Array
from .curve import PolynomialFit
from .floats import refuses_overflow
from .normal import LinearFit, normal_equation
from .polynomial import fit_polynomial
from .scaling import scale_features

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
    theta: Array
    """θ₀, then a coefficient for each term in the order given."""
    rank: int
    cost: float
    """Training J without the penalty."""
    model: PolynomialFit | LinearFit
    """A PolynomialFit, with its centred form, when the terms are x…xᵈ; else a fit to the terms over `s`."""
    s: Array

    def defined(self, x: ArrayLike) -> NDArray[np.bool_]:
        """Where `predict` may be asked."""
        return checks.vector(x, "x") >= max((LEAST_X.get(t, -np.inf) for t in self.terms), default=-np.inf)

    @refuses_overflow
    def predict(self, x: ArrayLike) -> Array:
        if isinstance(self.model, PolynomialFit):
            return self.model.predict(x)
        return self.model.predict(_features(checks.vector(x, "x"), self.terms) / self.s)


def undefined_terms(x: ArrayLike) -> tuple[str, ...]:
    """The terms that some value of x rules out."""
    x = checks.vector(x, "x")
    return tuple(term for term, least in LEAST_X.items() if np.any(x < least))


@refuses_overflow
def fit_terms(x: ArrayLike, y: ArrayLike, terms: Iterable[str], lam: float = 0) -> TermsFit:
    """λ acts on the z-scored terms, as in `fit_polynomial`. With no terms the fit is the mean of y."""
    x, terms = checks.vector(x, "x"), _names(terms)
    if set(terms) == set(POWERS[: len(terms)]):
        curve = fit_polynomial(x, y, len(terms), lam)
        theta = curve.theta[[0, *(POWERS.index(term) + 1 for term in terms)]]
        return TermsFit(terms, theta, curve.rank, curve.cost, curve, np.ones(len(terms)))
    X, y = checks.examples(_features(x, terms), y)
    # Not centred here: the solver does that, and judges rounding by the offsets it removes.
    s = scale_features(X, "std").s
    fit = normal_equation(X / s, y, lam)
    cost = float(np.mean((fit.predict(X / s) - y) ** 2)) / 2
    return TermsFit(terms, fit.theta / np.append(1.0, s), fit.rank, cost, fit, s)


def _names(terms: Iterable[str]) -> tuple[str, ...]:
    if isinstance(terms, str) or not isinstance(terms, Iterable):
        raise ValueError(f"terms must be a list of names, not {terms!r}")
    names = tuple(terms)
    for name in names:
        if name not in TERMS:
            raise ValueError(f"unknown term {name!r}: choose from {', '.join(TERMS)}")
        if names.count(name) > 1:
            raise ValueError(f"the term {name} is given twice")
    return names


def _features(x: Array, terms: tuple[str, ...]) -> Array:
    for term in undefined_terms(x):
        if term in terms:
            raise ValueError(f"the term {term} is undefined at x = {x.min():g}")
    return np.column_stack([FUNCTIONS[term](x) for term in terms])
