"""The normal equation written out in matrices, elided where they are large, and why it may have no inverse."""

from collections.abc import Collection

import numpy as np

from ... import Array, core
from ...kit.formulas import grid, num, sub, tinted, weighted_sum
from ...kit.regression.features import feature_name, listed
from ...kit.scene import Dataset
from ...kit.words import NO_TEXT, Locale, Text, html, math, say
from ...kit.worked import digits_to_check
from .design import Design

_MOST = 5  # rows or columns
_MOST_TERMS = 3
_MOST_DIGITS = 10  # a product that takes more is beyond a calculator, and is not written out
_GAP = html("&emsp; ")


def _shown(count: int) -> list[int | None]:
    """The places to show, with None where the rest are left out."""
    return list(range(count)) if count <= _MOST else [*range(_MOST - 2), None, count - 1]


def matrix(values: Array, digits: int = 4, colour: str = "ink", marked: Collection[int] = ()) -> Text:
    """A vector is drawn as a column. The `marked` columns stand out."""
    table = values.reshape(len(values), -1)

    def cell(i: int | None, j: int | None) -> Text | str:
        if i is None or j is None:
            return "⋯" if i is not None else "⋮" if j is not None else "⋱"
        return tinted("bad" if j in marked else colour, num(table[i, j], digits))

    return grid([[cell(i, j) for j in _shown(table.shape[1])] for i in _shown(len(table))], kind="matrix")


def _equation(*parts: Text) -> Text:
    return html('<span class="term">{}</span>', html(" = ").join(parts))


def given_matrices(design: Design) -> Text:
    """X, y, XᵀX and Xᵀy, with the columns that repeat others marked."""
    marked = {repeat.column + 1 for repeat in design.fit.redundant}
    X = np.column_stack([np.ones(len(design.ends)), design.ends])
    matrices = {
        "X": matrix(X, marked=marked),
        "y": matrix(design.y),
        "XᵀX": matrix(design.XtX, marked=marked),
        "Xᵀy": matrix(design.Xty),
    }
    return _GAP.join(_equation(html(name), values) for name, values in matrices.items())


def solved(design: Design, lam: float, inverse: Array, theta: Array, digits: int) -> Text:
    recipe = "(XᵀX + λL)⁻¹" if lam else "(XᵀX)⁺" if design.fit.redundant else "(XᵀX)⁻¹"
    # A product with rows left out cannot be checked anyway.
    needed = digits_to_check(np.matmul, inverse, design.Xty, shown=digits) if len(theta) <= _MOST else 4
    product = math(" = ") + matrix(inverse, needed) + matrix(design.Xty, needed) if needed <= _MOST_DIGITS else ""
    return math(f"θ = {recipe}Xᵀy") + product + " " + _equation(NO_TEXT, matrix(theta, digits, "theta"))


def cause(data: Dataset, design: Design) -> Text:
    """Why XᵀX is singular, and in which columns."""
    repeats = design.fit.redundant
    names = listed([feature_name(data, repeat.column + 1) for repeat in repeats])
    if design.m <= design.n:
        return say("normal_equation.too_few", m=design.m, n=design.n, size=design.n + 1, names=names)
    first = repeats[0]
    name = feature_name(data, first.column + 1)
    also = say("normal_equation.all_redundant", names=names) if len(repeats) > 1 else ""
    if not first.depends_on:
        return say("normal_equation.constant", name=name) + also
    sources = listed([feature_name(data, column + 1) for column in first.depends_on])
    return say("normal_equation.repeats", name=name, sources=sources, recipe=_recipe(first)) + also


def _recipe(repeat: core.Redundancy) -> Text:
    terms = [(weight, f"x{sub(column + 1)}") for weight, column in zip(repeat.weights, repeat.depends_on, strict=True)]
    terms += [(repeat.offset, "")] if repeat.offset else []
    weights, names = zip(*terms[:_MOST_TERMS], strict=True)
    total = weighted_sum(weights, names).worded(Locale()).striptags() + " + …" * (len(terms) > _MOST_TERMS)
    return math("x{j} = {total}", j=sub(repeat.column + 1), total=total)
