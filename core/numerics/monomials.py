"""Polynomial features in the course's order: 1, x₁, x₂, x₁², x₁x₂, x₂², x₁³, …"""

import math
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from .checks import Array, count, matrix
from .kernels import MAX_DEGREE, no_overflow

MAX_TERMS = 1000

Exponents = NDArray[np.intp]

_FACTORIAL = np.array([math.factorial(k) for k in range(MAX_DEGREE + 1)], float)
_BINOMIAL = np.array([[math.comb(k, j) for k in range(MAX_DEGREE + 1)] for j in range(MAX_DEGREE + 1)], float)


def term_count(n: int, degree: int) -> int:
    """How many terms of at most this degree n features have, the constant included."""
    n, degree = count(n, "n", 1, 10**9), count(degree, "degree", 1, MAX_DEGREE)
    return math.comb(n + degree, degree)


def monomial_exponents(n: int, degree: int) -> Exponents:
    """(terms, n): row j holds the power of each feature in term j."""
    terms = term_count(n, degree)
    if terms > MAX_TERMS:
        raise InputError(
            "too_many",
            f"degree {degree} in {n} features makes {terms:,} terms, and the limit is {MAX_TERMS:,}: "
            "lower the degree or use a kernel",
        )
    factors = (term for total in range(degree + 1) for term in combinations_with_replacement(range(n), total))
    return np.array([np.bincount(np.array(term, np.intp), minlength=n) for term in factors])


def polynomial_features(X: ArrayLike, degree: int) -> Array:
    """(m, terms), beginning with the column of ones."""
    X = matrix(X)
    return monomials(X, monomial_exponents(X.shape[1], degree))


def monomials(X: Array, exponents: Exponents) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        powers = _powers(X.T, exponents[-1, -1])
        terms = powers[:, 0].take(exponents[:, 0], axis=0)
        for j in range(1, X.shape[1]):
            terms *= powers[:, j].take(exponents[:, j], axis=0)
    return no_overflow(terms.T, "the polynomial")


def polynomial_grid(xs: Array, ys: Array, exponents: Exponents, weights: Array) -> Array:
    """Σ wᵢⱼ x₁ⁱ x₂ʲ on a grid, shaped (len ys, len xs): powers of ys · table of weights · powers of xs."""
    degree = exponents[-1, -1]
    table = np.zeros((degree + 1, degree + 1))
    table[exponents[:, 1], exponents[:, 0]] = weights
    with np.errstate(over="ignore", invalid="ignore"):
        return no_overflow(_powers(ys, degree).T @ table @ _powers(xs, degree), "the polynomial")


def kernel_expansion(landmarks: Array, weights: Array, exponents: Exponents) -> Array:
    """The weight of each term in Σ wᵢ (x·lᵢ + 1)^degree, by the multinomial theorem."""
    degree = exponents[-1, -1]
    multinomial = _FACTORIAL[degree] / _FACTORIAL[degree - exponents.sum(axis=1)]
    return multinomial / _FACTORIAL[exponents].prod(axis=1) * (weights @ monomials(landmarks, exponents))


def unscaling_matrix(exponents: Exponents, centre: Array, spread: Array) -> Array:
    """T that turns weights on the terms of (x − centre) / spread into weights on the terms of x."""
    degree = exponents[-1, -1]
    k = np.arange(degree + 1)
    with np.errstate(all="ignore"):
        # The binomial theorem: for each feature, entry (j, k) is the coefficient of xʲ in ((x − c) / s)ᵏ.
        shifts = (-centre / spread)[:, None] ** k
        expansions = _BINOMIAL[: degree + 1, : degree + 1] * shifts.take(np.abs(np.subtract.outer(k, k)), axis=1)
        expansions /= spread[:, None, None] ** k[:, None]
        T = np.ones((len(exponents), len(exponents)))
        for expansion, powers in zip(expansions, exponents.T, strict=True):
            T *= expansion.take(powers, axis=0).take(powers, axis=1)
        no_overflow(T * T, "the polynomial")
    return T


def _powers(values: Array, degree: int) -> Array:
    powers = np.ones((degree + 1, *values.shape))
    for k in range(degree):
        np.multiply(powers[k], values, out=powers[k + 1])
    return powers
