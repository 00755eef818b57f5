"""The mathematics of the course, on NumPy alone.

X is (m, n) without a column of ones. θ is intercept first and in the data's own units.
Labels are 0 and 1. Bad input raises InputError, a ValueError, naming the cause.
"""

from . import cost_function
from .errors import InputError, NumericalError
from .numerics.clustering import KMeansState, kmeans
from .numerics.curve import PolynomialFit
from .numerics.descent import gradient_descent
from .numerics.grid_search import GridSearch
from .numerics.kernels import (
    gamma_from_sigma,
    gaussian_kernel,
    laplacian_kernel,
    linear_kernel,
    polynomial_kernel,
    sigma_from_gamma,
)
from .numerics.landmarks import MAX_LANDMARKS, LandmarkFit, LandmarkModel, fit_landmarks, landmark_model
from .numerics.linear import cost, gradient, hypothesis
from .numerics.logistic import (
    LogisticFit,
    fit_logistic,
    hinge_loss,
    logistic_cost,
    logistic_gradient,
    logistic_loss,
    sigmoid,
)
from .numerics.monomials import monomial_exponents, polynomial_features, term_count
from .numerics.normal import LinearFit, Redundancy, normal_equation
from .numerics.polynomial import MAX_DEGREE, Errors, PolynomialFamily, fit_polynomial
from .numerics.quadratic import MAX_STEPS, Bowl, bowl
from .numerics.run import Descent
from .numerics.scaling import Scaling, scale_features
from .numerics.svm import SvmFit, fit_svm
from .numerics.terms import TERMS, TermsFamily, TermsFit, undefined_terms

__all__ = [
    "MAX_DEGREE",
    "MAX_LANDMARKS",
    "MAX_STEPS",
    "TERMS",
    "Bowl",
    "Descent",
    "Errors",
    "GridSearch",
    "InputError",
    "KMeansState",
    "LandmarkFit",
    "LandmarkModel",
    "LinearFit",
    "LogisticFit",
    "NumericalError",
    "PolynomialFamily",
    "PolynomialFit",
    "Redundancy",
    "Scaling",
    "SvmFit",
    "TermsFamily",
    "TermsFit",
    "bowl",
    "cost",
    "cost_function",
    "fit_landmarks",
    "fit_logistic",
    "fit_polynomial",
    "fit_svm",
    "gamma_from_sigma",
    "gaussian_kernel",
    "gradient",
    "gradient_descent",
    "hinge_loss",
    "hypothesis",
    "kmeans",
    "landmark_model",
    "laplacian_kernel",
    "linear_kernel",
    "logistic_cost",
    "logistic_gradient",
    "logistic_loss",
    "monomial_exponents",
    "normal_equation",
    "polynomial_features",
    "polynomial_kernel",
    "scale_features",
    "sigma_from_gamma",
    "sigmoid",
    "term_count",
    "undefined_terms",
]
