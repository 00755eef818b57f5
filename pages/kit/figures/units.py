"""One model in two systems of units: its parameters, and its prediction worked out in each."""

from collections.abc import Sequence

from markupsafe import Markup

import core
from core.checks import Array
from pages.kit.formulas import factor, grid, num, theta, tinted
from pages.kit.words import math, say

_MOST_TERMS = 2
_MOST_DIGITS_SPELLED = 6


def units_table(scaler: core.Scaling, scaled: Array, best: Array, features: Sequence[int], digits: int) -> Markup:
    """θ₀ and the chosen features' θⱼ: as descent has them, converted, and from the normal equation."""
    raw = scaler.to_raw(scaled)
    rows = [
        (
            theta(j),
            *((num(scaler.mu[j - 1]), num(scaler.s[j - 1])) if j else ("", "")),
            *(tinted("theta", num(value[j], kept)) for value, kept in ((scaled, 5), (raw, digits), (best, digits))),
        )
        for j in (0, *features)
    ]
    columns = (say(f"feature_scaling.{key}") for key in ("scaled_units", "own_units", "normal"))
    return grid(rows, ("", "μ", "s", *columns))


def worked_sum(weights: Array, x: Array, digits: int) -> Markup:
    """θ₀ + θ₁·x₁ + … in numbers, or in symbols where they would be too long to read."""
    if len(x) > _MOST_TERMS or digits > _MOST_DIGITS_SPELLED:
        return math("θᵀx")
    text = tinted("theta", num(weights[0]))
    for weight, value in zip(weights[1:], x, strict=True):
        text += (" − " if weight < 0 else " + ") + tinted("theta", num(abs(weight))) + f"·{factor(value, 3)}"
    return text
