"""The mathematics of the course, on NumPy alone.

The files beside this one hold each algorithm as it is taught. The names below check their input, and come from
`numerics`, which holds the fast and careful forms.

X is (m, n) without a column of ones. θ is intercept first and in the data's own units.
Labels are 0 and 1. Bad input raises InputError, a ValueError, naming the cause.
"""

from . import clustering, cost_function, descent, kernels, landmarks, logistic, normal, polynomial, scaling, svm
from .errors import InputError, NumericalError
from .numerics.bowl import MAX_STEPS, Bowl, bowl
from .numerics.clustering import KMeansState, kmeans
from .numerics.descent import Descent, Verdict
from .numerics.family import Errors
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
from .numerics.linear import cost, gradient, gradient_descent, hypothesis
from .numerics.logistic import (
    LogisticFit,
    fit_logistic,
    logistic_cost,
    logistic_gradient,
    logistic_loss,
    sigmoid,
)
from .numerics.monomials import monomial_exponents, polynomial_features, term_count
from .numerics.normal import LinearFit, Redundancy, normal_equation
from .numerics.polynomial import MAX_DEGREE, PolynomialFamily, PolynomialFit, fit_polynomial
from .numerics.scaling import Scaling, scale_features
from .numerics.svm import SvmFit, fit_svm, hinge_loss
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
    "Verdict",
    "bowl",
    "clustering",
    "cost",
    "cost_function",
    "descent",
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
    "kernels",
    "kmeans",
    "landmark_model",
    "landmarks",
    "laplacian_kernel",
    "linear_kernel",
    "logistic",
    "logistic_cost",
    "logistic_gradient",
    "logistic_loss",
    "monomial_exponents",
    "normal",
    "normal_equation",
    "polynomial",
    "polynomial_features",
    "polynomial_kernel",
    "scale_features",
    "scaling",
    "sigma_from_gamma",
    "sigmoid",
    "svm",
    "term_count",
    "undefined_terms",
]
