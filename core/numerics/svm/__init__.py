"""The soft-margin support vector machine. Read `fit`, then `solver`, then `subproblem` and `path`."""

from .fit import MAX_POINTS, SvmFit, fit_svm, hinge_loss

__all__ = ["MAX_POINTS", "SvmFit", "fit_svm", "hinge_loss"]
