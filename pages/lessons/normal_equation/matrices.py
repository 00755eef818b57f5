"""The normal equation written out in matrices, elided where they are large, and why it may have no inverse."""

from collections.abc import Collection

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.formulas import num, sub, tex_matrix, tex_sum
from ...kit.picture import Item, named
from ...kit.regression.features import feature_name, listed
from ...kit.scene import Dataset
from ...kit.words import NO_TEXT, Formula, Text, html, say, tex
from ...kit.worked import digits_to_check
from .design import Design

_MOST = 5  # rows or columns
_MOST_TERMS = 3
_MOST_FEATURES_APART = 2
_MOST_DIGITS = 10  # a product that takes more is beyond a calculator, and is not written out
_ZERO_LINES = ("zero_across", "cyan"), ("zero_up", "held")  # their layers in profile.py


def _shown(count: int) -> list[int | None]:
    """The places to show, with None where the rest are left out."""
    return list(range(count)) if count <= _MOST else [*range(_MOST - 2), None, count - 1]


def matrix(values: Array, digits: int = 4, colour: str = "ink", marked: Collection[int] = ()) -> Formula:
    """A vector is drawn as a column. The `marked` columns stand out."""
    table = values.reshape(len(values), -1)

    def cell(i: int | None, j: int | None) -> Text | str:
        if i is None or j is None:
            return "⋯" if i is not None else "⋮" if j is not None else "⋱"
        return tex(r"\class{bad}{#x}", x=num(table[i, j], digits)) if j in marked else num(table[i, j], digits)

    return tex_matrix([[cell(i, j) for j in _shown(table.shape[1])] for i in _shown(len(table))], colour)


def given_matrices(design: Design) -> Item:
    """X, y, XᵀX and Xᵀy, with the columns that repeat others marked."""
    marked = {repeat.column + 1 for repeat in design.fit.redundant}
    X = np.column_stack([np.ones(len(design.ends)), design.ends])
    equations = (
        ("examples", tex(r"X = #X \;\;", X=matrix(X, marked=marked))),
        ("examples", tex(r"y = #y \;\;", y=matrix(design.y))),
        ("products", tex(r"X^T X = #XtX \;\;", XtX=matrix(design.XtX, marked=marked))),
        ("products", tex("X^T y = #Xty", Xty=matrix(design.Xty))),
    )
    if design.n > _MOST_FEATURES_APART:  # the stage sets a wide formula in smaller type, but not one in a row
        return panels.formula(html(" ").join(equation for _, equation in equations))
    return panels.row(*(named(name, panels.formula(equation))[0] for name, equation in equations))


def zero_slopes(design: Design) -> list[Item]:
    """XᵀXθ = Xᵀy. For a straight line it is spelt out as the two equations whose lines cross on the map."""
    together = named("system", panels.formula(tex(r"\lights{zero_across zero_up answer}{X^T X θ = X^T y}")))
    if design.parameters != [0, 1]:
        return together
    spelt = []
    for (first, second), total, (part, colour) in zip(design.XtX, design.Xty, _ZERO_LINES, strict=True):
        source = (
            rf"\lights{{{part}}}{{\class{{{colour}}}{{#a \, θ_0 {'-' if second < 0 else '+'} #b \, θ_1 = #c}}}} \;\;"
        )
        spelt.append(panels.formula(tex(source, a=num(first), b=num(abs(second)), c=num(total))))
    return [*named("equations", *spelt), *together]


def solved(design: Design, lam: float, inverse: Array, theta: Array, digits: int) -> Item:
    recipe = "{(X^T X + λL)}^{-1}" if lam else "{(X^T X)}^{+}" if design.fit.redundant else "{(X^T X)}^{-1}"
    # A product with rows left out cannot be checked anyway.
    needed = digits_to_check(np.matmul, inverse, design.Xty, shown=digits) if len(theta) <= _MOST else 4
    pieces = [tex(rf"\lights{{answer h}}{{θ}} = {recipe} X^T y")]
    if needed <= _MOST_DIGITS:  # in two pieces, so that a phone can break the line between the factors
        pieces += [tex("{} = #inverse", inverse=matrix(inverse, needed)), matrix(design.Xty, needed)]
    pieces.append(tex("{} = #theta", theta=matrix(theta, digits, "theta")))
    return named("solution", panels.formula(NO_TEXT.join(pieces)))[0]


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
    more = r" + \dots" * (len(terms) > _MOST_TERMS)
    return tex(f"x{sub(repeat.column + 1)} = #total{more}", total=tex_sum(weights, names))
