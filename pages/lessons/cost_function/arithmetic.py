"""A straight line's J, worked out point by point."""

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.formulas import fraction, grid, num, tinted
from ...kit.picture import Item
from ...kit.scene import Dataset
from ...kit.words import math
from ...kit.worked import digits_to_check

_ROWS_WRITTEN = 4


def arithmetic(data: Dataset, now: Array, J: float) -> tuple[list[Item], int]:
    """Also how many digits of θ its h(x) takes. Each column has the digits that the next one needs."""
    x, y, twice_m = data.X[:_ROWS_WRITTEN, 0], data.y[:_ROWS_WRITTEN], 2 * data.m
    h = core.hypothesis(x, now)
    in_total = digits_to_check(lambda total: total / twice_m, twice_m * J)
    in_square = digits_to_check(np.sum, (h - y) ** 2, shown=in_total, least=3) if data.m <= _ROWS_WRITTEN else 3
    in_miss = digits_to_check(np.square, h - y, shown=in_square, least=3)
    in_h = digits_to_check(np.subtract, h, y, shown=in_miss)
    in_theta = digits_to_check(lambda theta, x: theta[0] + theta[1] * x, now, x, shown=in_h)

    squares = [tinted("cost", num(square, in_square)) for square in (h - y) ** 2]
    columns = (x, in_theta), (y, in_h), (h, in_h), (h - y, in_miss)
    rows = zip(*([num(value, digits) for value in values] for values, digits in columns), squares, strict=True)
    added = math(" + ").join([*squares, *["…"] * (data.m > _ROWS_WRITTEN)])
    mean, total = fraction(1, f"2 · {data.m}"), fraction(num(twice_m * J, in_total), twice_m)
    head = [math(name) for name in ("x", "y", "h(x)", "h(x) − y", "(h(x) − y)²")]
    cost = tinted("cost", num(J))
    return [
        panels.note(grid(rows, head)),
        panels.formula(math("J = {mean} Σ (h(x) − y)²", mean=fraction(1, "2m"))),
        panels.formula(math("= {mean} ({added}) = {total} = {J}", mean=mean, added=added, total=total, J=cost)),
    ], in_theta
