"""The course. Each lesson is a folder here, and its name is its address."""

from ..kit.course import Course

CHAPTERS = {
    "start": [
        "introduction",
        "cost_function",
        "gradient_descent",
    ],
    "features": [
        "feature_scaling",
        "normal_equation",
        "polynomial_regression",
    ],
    "classification": [
        "logistic_regression",
        "polynomial_boundary",
        "gaussian_kernel",
        "landmarks",
        "svm",
    ],
}
COURSE = Course(__name__, CHAPTERS)
