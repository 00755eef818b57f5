"""The soft-margin support vector machine. Read `fit`, then `solver`, then `subproblem` and `path`."""

from .fit import MAX_POINTS, fit_svm
from .result import SvmFit

__all__ = ["MAX_POINTS", "SvmFit", "fit_svm"]
