"""A straight line's J, worked out point by point."""

from functools import reduce

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.formulas import grid, num, tinted
from ...kit.picture import Item, named
from ...kit.scene import Dataset
from ...kit.words import tex
from ...kit.worked import digits_to_check

DEFINITION = tex(
    r"\lights{cost}{J(θ)} = \frac{1}{2m} \sum_{i=1}^m"
    r"\lights{squares}{(\lights{residuals}{\lights{line}{h_θ(x⁽ⁱ⁾)} - \lights{points}{y⁽ⁱ⁾}})²}"
)

_ROWS_WRITTEN = 4
_HEAD = [
    tex(r"\lights{points}{x}"),
    tex(r"\lights{points}{y}"),
    tex(r"\lights{line}{h_θ(x)}"),
    tex(r"\lights{residuals}{h_θ(x) - y}"),
    tex(r"\lights{squares}{(h_θ(x) - y)²}"),
]
_WORKING = r"J = \frac{1}{2 \cdot #m} (\lights{squares}{#added…}) = \frac{#total}{#twice} = \class{cost}{#J}"


def arithmetic(data: Dataset, now: Array, J: float) -> tuple[list[Item], int]:
    """Also how many digits of θ its h(x) takes. Each column has the digits that the next one needs."""
    x, y, twice_m = data.X[:_ROWS_WRITTEN, 0], data.y[:_ROWS_WRITTEN], 2 * data.m
    h = core.hypothesis(x, now)
    in_total = digits_to_check(lambda total: total / twice_m, twice_m * J)
    in_square = digits_to_check(np.sum, (h - y) ** 2, shown=in_total, least=3) if data.m <= _ROWS_WRITTEN else 3
    in_miss = digits_to_check(np.square, h - y, shown=in_square, least=3)
    in_h = digits_to_check(np.subtract, h, y, shown=in_miss)
    in_theta = digits_to_check(lambda theta, x: theta[0] + theta[1] * x, now, x, shown=in_h)

    written = [num(square, in_square) for square in (h - y) ** 2]
    squares = [tinted("cost", square) for square in written]
    columns = (x, in_theta), (y, in_h), (h, in_h), (h - y, in_miss)
    rows = zip(*([num(value, digits) for value in values] for values, digits in columns), squares, strict=True)
    shown = [tex(r"\class{cost}{#square}", square=square) for square in written]
    added = reduce(lambda left, right: tex("#left + #right", left=left, right=right), shown)
    numbers = {"m": data.m, "twice": twice_m, "total": num(twice_m * J, in_total), "J": num(J)}
    rest = r" + \cdots" * (data.m > _ROWS_WRITTEN)
    return [
        *named("table", panels.note(grid(rows, _HEAD))),
        *named("working", panels.formula(tex(_WORKING.replace("…", rest), added=added, **numbers))),
    ], in_theta
