"""The steps of exported code that the lessons on regression share."""

from collections.abc import Callable

import numpy as np

from ... import Array, core
from ..scene import Dataset
from ..script import Step
from ..words import say
from .bowls import bowl_of

HeldOut = dict[str, tuple[Array, Array]]

_MOST_STEPS, _MOST_PRODUCTS = 100_000, 1e10  # either takes a plain loop some seconds
_MOST_CELLS_TRIED = 1_000_000


def descent_steps(data: Dataset, steps: int) -> list[Step]:
    """They take `theta` downhill on the features Z."""
    if steps <= _MOST_STEPS and steps * data.m * data.n <= _MOST_PRODUCTS:
        return [descend]
    return [say("code.many_steps"), descend_at_once]


def minimum_steps(data: Dataset, scaled: bool = False) -> list[Step]:
    """scikit-learn's θ. Of many minima the screen shows the shortest, in raw units unless `scaled`."""
    unique = data.once(bowl_of).rank > data.n
    return [say("code.straight_to_minimum"), print_minimum if unique or scaled else print_shortest_minimum]


def formula_gives(shown: Array, formula: Callable[[], Array], cells: int) -> bool:
    """Whether the taught form gives these numbers, with digits to spare for another machine's rounding."""
    if cells > _MOST_CELLS_TRIED:
        return False
    try:
        with np.errstate(all="raise"):
            return np.allclose(formula(), shown, rtol=1e-8, atol=1e-12 * np.abs(shown).max())
    except (FloatingPointError, np.linalg.LinAlgError):
        return False


def descend(Z: Array, y: Array, theta: Array, alpha: float, steps: int) -> Array:
    theta = core.descent.gradient_descent(Z, y, theta, alpha, steps)
    return theta


def descend_at_once(Z: Array, y: Array, m: int, theta: Array, alpha: float, steps: int) -> Array:
    design = core.normal.design_matrix(Z)
    one_step = np.eye(len(theta) + 1)
    one_step[:-1] -= alpha / m * design.T @ np.column_stack([design, -y])
    theta = (np.linalg.matrix_power(one_step, steps) @ np.append(theta, 1))[:-1]
    return theta


def print_held_out_costs(theta: Array, held_out: HeldOut) -> None:
    for role, (X_held, y_held) in held_out.items():
        print(f"J_{role} =", core.cost_function.cost(X_held, y_held, theta))


def print_minimum(X: Array, y: Array) -> None:
    from sklearn.linear_model import LinearRegression
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler().fit(X)
    model = LinearRegression().fit(scaler.transform(X), y)
    slopes = model.coef_ / scaler.scale_
    print("best =", np.append(model.intercept_ - slopes @ scaler.mean_, slopes))


def print_shortest_minimum(X: Array, y: Array) -> None:
    from sklearn.linear_model import LinearRegression

    model = LinearRegression(fit_intercept=False).fit(core.normal.design_matrix(X), y)
    print("best =", model.coef_)


def least_squares(X: Array, y: Array, lam: float) -> Array:
    """The normal equation's θ, from a QR factorisation of the centred X."""
    (m, n), mu = X.shape, X.mean(axis=0)
    Q, R = np.linalg.qr(np.vstack([X - mu, np.sqrt(lam) * np.eye(n)]))  # λ is n more examples, each with y = 0
    slopes = np.linalg.solve(R, Q[:m].T @ (y - y.mean()))
    return np.append(y.mean() - slopes @ mu, slopes)


def pseudo_inverse(A: Array, rank: int) -> Array:
    """A⁺, from the `rank` largest singular values. The others are 0, or too small to tell from rounding."""
    U, sizes, Vt = np.linalg.svd(A, full_matrices=False)
    return Vt[:rank].T / sizes[:rank] @ U[:, :rank].T
