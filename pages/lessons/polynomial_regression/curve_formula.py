"""A fitted curve written out, in as few digits as give the same curve when they are typed in."""

from math import floor, log10

import numpy as np

from ... import Array, core
from ...kit.formulas import num, sup, tex_sum
from ...kit.scene import Window
from ...kit.words import Text, tex
from ...kit.worked import ALL_DIGITS, as_written
from .curves import Curve

TERM_NAMES = {
    "x": "x",
    "x2": "x²",
    "x3": "x³",
    "sqrt": "√x",
    "log": "ln x",
    "reciprocal": "1/x",
    "exp": "eˣ",
    "sin": "sin x",
}
_TERMS_IN_TEX = TERM_NAMES | {
    "sqrt": r"\sqrt{x}",
    "log": r"\ln x",
    "reciprocal": r"\,(1/x)",
    "sin": r"\sin x",
}

_TOLERANCE = 1e-3  # of the plot's height: less than half a pixel
_MOST_PLAIN_DIGITS = 6


def power_names(symbol: str, degree: int) -> list[str]:
    return [symbol + (sup(power) if power > 1 else "") for power in range(1, degree + 1)]


def written_out(curve: Curve, x: Array, h: Array, window: Window) -> list[Text]:
    """h(x), true to the drawn points (x, h). Where powers of x would cancel it is in u, defined on a second line."""
    fit, theta = curve.fit, curve.theta
    near = np.abs(h - window.bottom - window.height / 2) < window.height
    x, h, tolerance = x[near], h[near], _TOLERANCE * window.height
    if not isinstance(fit, core.PolynomialFit):
        columns = core.normal.design_matrix(core.polynomial.terms_of(x, fit.terms))
        names = [_TERMS_IN_TEX[term] for term in fit.terms]
        return [_sum(fit.theta, names, _digits(fit.theta, columns, h, tolerance, ALL_DIGITS) or ALL_DIGITS)]

    degree = curve.parameters - 1
    if theta is not None:
        with np.errstate(over="ignore", invalid="ignore"):
            digits = _digits(theta, np.vander(x, degree + 1, increasing=True), h, tolerance, _MOST_PLAIN_DIGITS)
        if digits:
            return [_sum(theta, power_names("x", degree), digits)]

    places = 1 - floor(log10(fit.half_width))
    centre, width = round(fit.centre, places), round(fit.half_width, places)
    weights = (
        core.numerics.powers.expansion((centre - fit.centre) / fit.half_width, width / fit.half_width, degree)
        @ fit.coefficients
    )
    columns = np.vander((x - centre) / width, degree + 1, increasing=True)
    total = _sum(weights, power_names("u", degree), _digits(weights, columns, h, tolerance, ALL_DIGITS) or ALL_DIGITS)
    definition = f"u = (x {'+' if centre < 0 else '-'} #centre) / #width"
    return [total, tex(definition, centre=_exact(abs(centre)), width=_exact(width))]


def _sum(weights: Array, names: list[str], digits: int) -> Text:
    return tex(r"\lights{h}{h_θ(x)} = #total", total=tex_sum(weights.tolist(), ["", *names], digits))


def _digits(weights: Array, columns: Array, h: Array, tolerance: float, most: int) -> int | None:
    for digits in range(4, most + 1):
        if np.abs(columns @ as_written(weights, digits) - h).max(initial=0) <= tolerance:
            return digits
    return None


def _exact(value: float) -> str:
    """Bracketed if it has a power of ten, so that it can be divided by."""
    digits = next(digits for digits in range(4, ALL_DIGITS + 1) if float(f"{value:.{digits}g}") == value)
    text = num(value, digits)
    return f"({text})" if "×" in text else text
