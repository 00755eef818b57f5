"""A straight line's J, worked out point by point."""

import core
from core.checks import Array
from pages.kit import panels
from pages.kit.formulas import fraction, grid, num, tinted
from pages.kit.picture import Item
from pages.kit.scene import Dataset
from pages.kit.words import math

_ROWS_WRITTEN = 4


def arithmetic(data: Dataset, now: Array, J: float) -> list[Item]:
    x, y = data.X[:_ROWS_WRITTEN, 0], data.y[:_ROWS_WRITTEN]
    h = core.hypothesis(x, now)
    squares = [tinted("cost", num(square, 3)) for square in (h - y) ** 2]
    rows = [[*map(num, values), square] for *values, square in zip(x, y, h, h - y, squares, strict=True)]
    added = math(" + ").join([*squares, *["…"] * (data.m > _ROWS_WRITTEN)])
    mean, total = fraction(1, f"2 · {data.m}"), fraction(num(2 * data.m * J), 2 * data.m)
    head = [math(name) for name in ("x", "y", "h(x)", "h(x) − y", "(h(x) − y)²")]
    cost = tinted("cost", num(J))
    return [
        panels.note(grid(rows, head)),
        panels.formula(math("J = {mean} Σ (h(x) − y)²", mean=fraction(1, "2m"))),
        panels.formula(math("= {mean} ({added}) = {total} = {J}", mean=mean, added=added, total=total, J=cost)),
    ]
