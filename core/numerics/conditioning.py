"""A change of basis for features that are nearly dependent, or penalised at very different strengths."""

import numpy as np

from .checks import Array
from .tall import orthonormalise, row_blocks


def well_conditioned(gram: Array) -> bool:
    """Whether every eigenvalue exceeds 1e-8 once the diagonal is scaled to 1."""
    diagonal = gram.diagonal()
    try:
        np.linalg.cholesky(gram - np.diag(1e-8 * np.maximum(diagonal, 1e-8)))
    except np.linalg.LinAlgError:
        return False
    return True


def orthonormal(features: Array, penalty: Array) -> tuple[Array, Array, Array]:
    """Features and penalty in a basis where the two, stacked, have orthonormal columns; and that basis."""
    m, terms = features.shape
    # The last rows, a faint extra penalty, bound any weight that nothing else can resolve.
    stack = np.vstack([features, penalty, 1e-9 * np.eye(terms)])
    # Unscaled data makes sizes differ by 1e20. QR keeps the small entries only if the large ones come first.
    rows, columns = np.argsort(-np.maximum(stack.max(axis=1), -stack.min(axis=1))), _pivot_order(penalty)
    for part in row_blocks(len(stack)):
        stack[part] = stack[part, columns]
    R = orthonormalise(stack, rows)
    return stack[:m], stack[m:], np.asarray(np.linalg.inv(R))[np.argsort(columns)]


def independent(features: Array) -> tuple[Array, Array, Array]:
    """`orthonormal` with no penalty: directions that the data cannot tell apart get no weight. Spoils `features`."""
    parts = row_blocks(len(features))
    # Of several blocks, only their R is decomposed, and `features` is left holding their Q.
    small = orthonormalise(features, np.arange(len(features))) if len(parts) > 1 else features
    U, singular, Vt = np.linalg.svd(small, full_matrices=False)
    kept = singular > 1e-11 * singular[0]
    U = features @ U[:, kept] if len(parts) > 1 else U[:, kept]
    return U, np.zeros((0, kept.sum())), Vt[kept].T / singular[kept]


def _pivot_order(penalty: Array) -> list[int]:
    """The columns as elimination with complete pivoting takes them. NumPy's QR does no pivoting itself."""
    left, order = penalty.copy(), []
    while (size := np.abs(left)).max(initial=0) > 1:
        row, column = divmod(int(size.argmax()), left.shape[1])
        left -= np.outer(left[:, column] / left[row, column], left[row])
        left[:, column] = 0
        order.append(column)
    return order + sorted(set(range(left.shape[1])) - set(order))
