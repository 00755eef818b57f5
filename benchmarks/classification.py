"""Classification against scikit-learn, on one thread: `python -m benchmarks.classification`.

A picture is a fit and its decision values on a 150 × 150 grid. Ratios are scikit-learn's time over ours.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import mean
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from core import fit_landmarks, fit_logistic, fit_svm, gamma_from_sigma
from core.numerics.checks import Array

from .timing import median_seconds, print_table

AXIS = np.linspace(-2.5, 2.5, 150)
GRID = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)
COMPARISON = ["ours, ms", "scikit-learn, ms", "picture", "fit only", "largest Δz", "same class"]
Row = list[object]

timed = partial(median_seconds, budget=0.1)


def dataset(name: str, m: int) -> tuple[Array, Array]:
    """Standardised points in the plane."""
    rng = np.random.default_rng(m)
    if name == "circles":
        X, y = datasets.make_circles(m, noise=0.2, factor=0.5, random_state=m)
    elif name == "clusters":
        X, y = datasets.make_classification(m, 2, n_redundant=0, flip_y=0.05, random_state=m)
    else:
        y, turn = np.arange(m) % 2, rng.uniform(1, 9, m)
        arm = np.column_stack([np.cos(turn), np.sin(turn)]) * (turn * (2 * y - 1))[:, None]
        X = arm + rng.normal(0, 0.7, (m, 2))
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=1), y


@dataclass(frozen=True)
class Reference:
    """scikit-learn's seconds to fit and to fill the grid, and its values there."""

    fit: float
    grid: float
    z: Array

    @classmethod
    def measure(cls, fit: Callable[[], Any], grid_features: Callable[[], Array]) -> "Reference":
        model = fit()

        def field() -> Array:
            return model.decision_function(grid_features())

        return cls(timed(fit), timed(field), field())

    def compare(self, fits: list[Callable[[], Any]]) -> Row:
        """Each of `fits` solves the same problem as the reference, from a different start."""
        models = [fit() for fit in fits]
        fitting = mean(median_seconds(fit, 0.03) for fit in fits)
        ours, theirs = fitting + timed(lambda: models[0].decision_grid(AXIS, AXIS)), self.fit + self.grid
        z = np.array([model.decision_grid(AXIS, AXIS).ravel() for model in models])
        return [
            f"{1000 * ours:.2f}",
            f"{1000 * theirs:.1f}",
            f"{theirs / ours:.1f}×",
            f"{self.fit / fitting:.2f}×",
            f"{(abs(z - self.z) / np.maximum(1, abs(z))).max():.0e}",
            f"{np.mean((z >= 0) == (self.z >= 0)):.2%}",
        ]


def svm_rows(name: str, m: int, C: float, sigma: float) -> Iterator[Row]:
    X, y = dataset(name, m)
    reference = Reference.measure(lambda: SVC(C=C, tol=1e-6, gamma=gamma_from_sigma(sigma)).fit(X, y), lambda: GRID)
    case, fit = [name, m, C, sigma], partial(fit_svm, X, y, C, sigma)
    # Only support vectors are dragged: moving any other point costs next to nothing.
    solved = fit()
    dragged = np.random.default_rng(0).choice(solved.support, 5)
    starts = [fit_svm(X + 0.03 * (np.arange(m) == i)[:, None], y, C, sigma, solved) for i in dragged]
    yield ["drag", *case, *reference.compare([partial(fit, start) for start in starts])]
    starts = [fit_svm(X, y, C, sigma * factor) for factor in (0.98, 1.02)]
    yield ["σ ± 2%", *case, *reference.compare([partial(fit, start) for start in starts])]
    yield ["cold", *case, *reference.compare([fit])]


def logistic_row(name: str, m: int) -> Row:
    X, y = dataset(name, m)
    terms = PolynomialFeatures(6, include_bias=False).fit(X)
    model = LogisticRegression(C=1, tol=1e-8, max_iter=10_000)
    reference = Reference.measure(lambda: model.fit(terms.transform(X), y), lambda: terms.transform(GRID))
    return [name, m, *reference.compare([partial(fit_logistic, X, y, 6, 1)])]


def calls(m: int) -> dict[str, Callable[[], object]]:
    X, y = dataset("circles", m)
    return {
        "fit_logistic, degree 10, λ = 1": lambda: fit_logistic(X, y, 10, 1),
        "fit_logistic, degree 10, λ = 0": lambda: fit_logistic(X, y, 10),
        "fit_landmarks, up to 300": lambda: fit_landmarks(X, y, X[:300], 0.5, 1),
        "fit_svm, linear": lambda: fit_svm(X, y, 1),
        "fit_svm, degree 3": lambda: fit_svm(X, y, 1, degree=3),
        "fit_svm, σ = 0.5": lambda: fit_svm(X, y, 1, 0.5),
        "fit_svm, σ = 0.02": lambda: fit_svm(X, y, 1, 0.02),
    }


def main() -> None:
    names = ["circles", "clusters", "spiral"]
    settings = [(200, 1, 0.5), (200, 100, 1), (1000, 10, 0.3), (1000, 1, 1), (5000, 1, 0.5)]
    rows = [row for case in settings for name in names for row in svm_rows(name, *case)]
    print("SVM. Δz is the difference on the grid, over |z| where that exceeds 1.\n")
    print_table(["job", "data", "m", "C", "σ", *COMPARISON], sorted(rows, key=lambda row: str(row[0])))

    print("Logistic regression from cold, degree 6, λ = 1.\n")
    print_table(["data", "m", *COMPARISON], [logistic_row(name, m) for m in (118, 5000) for name in names])

    print("Each fit from cold, in ms.\n")
    sizes = {m: calls(m) for m in (50, 500, 5000)}
    print_table(
        ["call", *(f"m = {m:,}" for m in sizes)],
        [[name, *(f"{1000 * timed(jobs[name]):.2f}" for jobs in sizes.values())] for name in sizes[50]],
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
