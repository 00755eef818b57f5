"""What follows from XᵀX and Xᵀy alone, so that changing λ never goes back to the m examples."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .floats import lengths, refuses_overflow, triangular_factor
from .quadratic import Bowl
from .scaling import Scaling


@refuses_overflow
def normal_matrices(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """XᵀX and Xᵀy, with the column of ones. They are for showing: solving with them would halve the digits."""
    X, y = checks.examples(X, y)
    sums = X.sum(axis=0)
    return np.block([[len(y), sums], [sums[:, None], X.T @ X]]), np.append(y.sum(), y @ X)


def inverse_gram(bowl: Bowl, m: int) -> Array:
    """(XᵀX + λL)⁻¹ for the bowl of m examples, or the pseudo-inverse if it is a trough."""
    # A has only the rows that curve J, so no singular value needs cutting off.
    half = np.linalg.inv(bowl.A) if bowl.rank == len(bowl.theta) else np.linalg.pinv(bowl.A, rcond=0)
    with np.errstate(over="ignore", invalid="ignore"):
        return half @ half.T / m


@refuses_overflow
def regularised(bowl: Bowl, lam: float, m: int) -> Bowl:
    """`core.bowl(X, y, lam)`, from `core.bowl(X, y)`."""
    lam, n = checks.number(lam, "lam", zero_allowed=True), len(bowl.theta) - 1
    if lam == 0 or n == 0:
        return bowl
    # The penalty is n more examples, each asking that one θⱼ be 0.
    penalty = np.sqrt(lam) / np.sqrt(m) * np.diag(np.append(np.ones(n), 0))
    triangle = triangular_factor(np.vstack([np.column_stack([bowl.A[1:, 1:], bowl.b[1:]]), penalty]))
    R, z = triangle[:n, :n], triangle[:n, n]
    w = np.linalg.solve(R, z)
    A = np.vstack([bowl.A[0], np.column_stack([np.zeros(n), R])])
    theta = np.append(bowl.b[0] - bowl.A[0, 1:] @ w, w)
    return Bowl(A, np.append(bowl.b[0], z), bowl.least + float(triangle[n, n]) ** 2 / 2, theta, bowl.y_variance)


@refuses_overflow
def standardised(bowl: Bowl) -> tuple[Scaling, Bowl]:
    """The same J over features (x − μ)/s with s² = variance + λ/m, so that every parameter has curvature 1."""
    spreads = lengths(bowl.A[1:, 1:])
    constant = spreads == 0
    scaling = Scaling(bowl.A[0, 1:], np.where(constant, 1.0, spreads), tuple(np.flatnonzero(constant).tolist()))
    A = bowl.A / np.append(1.0, scaling.s)
    A[0, 1:] = 0
    return scaling, Bowl(A, bowl.b, bowl.least, np.linalg.lstsq(A, bowl.b, rcond=0)[0], bowl.y_variance)
