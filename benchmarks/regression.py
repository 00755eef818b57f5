"""Regression in `core` against course-style NumPy loops, and the time of each public call, on one thread.

Run with `python -m benchmarks.regression`.
"""

from collections.abc import Callable

import numpy as np
from threadpoolctl import threadpool_limits

import core
from core.numerics.checks import Array

from .timing import median_seconds, print_table

ALPHA, STEPS = 0.01, 1500
THETA0S, THETA1S = np.linspace(-10, 10, 100), np.linspace(-1, 4, 100)
# (m, rows of the surface that the loop is timed on)
COMPARED = [(97, 100), (100_000, 5)]
SIZES = [50, 500, 200_000]


def dataset(m: int, n: int = 1) -> tuple[Array, Array]:
    rng = np.random.default_rng(m)
    X = rng.uniform(5, 13, (m, n))
    return X, 1.2 * X.sum(axis=1) - 4 + rng.normal(0, 3, m)


def course_cost(X: Array, y: Array, theta: Array) -> float:
    errors = X @ theta - y
    return float(errors @ errors) / (2 * len(y))


def course_surface(X: Array, y: Array, theta1s: Array) -> Array:
    return np.array([[course_cost(X, y, np.array([t0, t1])) for t0 in THETA0S] for t1 in theta1s])


def course_descent(X: Array, y: Array) -> list[float]:
    theta, costs = np.zeros(2), []
    for _ in range(STEPS):
        theta = theta - ALPHA / len(y) * (X.T @ (X @ theta - y))
        costs.append(course_cost(X, y, theta))
    return costs


def comparisons(m: int, rows: int) -> list[list[str]]:
    """`core` starts from the raw data each time, so building the Bowl is part of its time."""
    X, y = dataset(m)
    design = np.column_stack([np.ones(m), X])

    def row(name: str, loop: Callable[[], object], ours: Callable[[], Array], scale: float) -> list[str]:
        slow, fast = median_seconds(loop) * scale, median_seconds(ours)
        return [name, f"{m:,}", f"{slow * 1e3:,.1f}", f"{fast * 1e3:.3f}", f"{slow / fast:,.0f}×"]

    def surface() -> Array:
        return core.bowl(X, y).surface(THETA0S, THETA1S)

    def path() -> Array:
        return core.gradient_descent(X, y, ALPHA, STEPS).costs

    np.testing.assert_allclose(surface()[:1], course_surface(design, y, THETA1S[:1]))
    np.testing.assert_allclose(path()[1:], course_descent(design, y))
    name = "100 × 100 surface" + (f" (loop scaled up from {rows} rows)" if rows < len(THETA1S) else "")
    return [
        row(name, lambda: course_surface(design, y, THETA1S[:rows]), surface, len(THETA1S) / rows),
        row(f"{STEPS:,}-step path", lambda: course_descent(design, y), path, 1),
    ]


def public_calls(m: int) -> dict[str, Callable[[], object]]:
    (X, y), (X3, y3), (x_held, y_held) = dataset(m), dataset(m, 3), dataset(m // 2)
    J, J3, family = core.bowl(X, y), core.bowl(X3, y3), core.PolynomialFamily(X, y, x_held, y_held)
    levels = J.least + np.geomspace(0.1, 500, 12)
    lams, sizes = np.geomspace(1e-6, 100, 25), np.linspace(1, m, 20)
    return {
        "cost": lambda: core.cost(X, y, [1, 1]),
        "scale_features, n = 3": lambda: core.scale_features(X3, "std"),
        "bowl": lambda: core.bowl(X, y),
        "Bowl.contours, 12 levels": lambda: J.contours(levels, (-10, 10, -1, 4)),
        "Bowl.profile": lambda: J3.profile(1, 2),
        "Bowl.steps_to_converge": lambda: J.steps_to_converge(1e-10),
        "gradient_descent, n = 3, scaled": lambda: core.gradient_descent(X3, y3, ALPHA, STEPS, "std"),
        "normal_equation, n = 3": lambda: core.normal_equation(X3, y3),
        "fit_polynomial, degree 15": lambda: core.fit_polynomial(X, y, 15, 1),
        "TermsFamily, x and √x": lambda: core.TermsFamily(X, y, ["x", "sqrt"]).fit(),
        "PolynomialFamily": lambda: core.PolynomialFamily(X, y, x_held, y_held),
        "errors_by_degree": lambda: family.errors_by_degree(1),
        "errors_by_lambda, 25 values": lambda: family.errors_by_lambda(15, lams),
        "learning_curve, 20 sizes seen before": lambda: family.learning_curve(15, 1, sizes.round()),
        "kmeans, k = 3, 10 half-steps": lambda: core.kmeans(X3, X3[:3], 10),
    }


def main() -> None:
    with threadpool_limits(1):
        rows = [row for sizes in COMPARED for row in comparisons(*sizes)]
        print_table(["Job", "m", "Loop, ms", "core, ms", "Faster by"], rows)
        calls = [public_calls(m) for m in SIZES]
        rows = [[name, *(f"{median_seconds(jobs[name], 0.05) * 1e3:.2f}" for jobs in calls)] for name in calls[0]]
        print_table(["Call", *(f"m = {m:,}, ms" for m in SIZES)], rows)


if __name__ == "__main__":
    main()
