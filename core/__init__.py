"""The mathematics of the course, on NumPy alone.

X is (m, n) without a column of ones. θ is intercept first and in the data's own units.
Labels are 0 and 1. Bad input raises ValueError naming the cause.
"""

from .clustering import KMeansState, kmeans
from .curve import PolynomialFit
from .descent import gradient_descent
from .linear import cost, gradient, hypothesis
from .normal import LinearFit, Redundancy, normal_equation
from .polynomial import MAX_DEGREE, Errors, PolynomialFamily, fit_polynomial
from .quadratic import MAX_STEPS, Bowl, bowl
from .run import Descent
from .scaling import Scaling, scale_features
from .terms import TERMS, TermsFit, fit_terms, undefined_terms

__all__ = [
    "MAX_DEGREE",
    "MAX_STEPS",
    "TERMS",
    "Bowl",
    "Descent",
    "Errors",
    "KMeansState",
    "LinearFit",
    "PolynomialFamily",
    "PolynomialFit",
    "Redundancy",
    "Scaling",
    "TermsFit",
    "bowl",
    "cost",
    "fit_polynomial",
    "fit_terms",
    "gradient",
    "gradient_descent",
    "hypothesis",
    "kmeans",
    "normal_equation",
    "scale_features",
    "undefined_terms",
]
