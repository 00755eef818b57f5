"""Polynomial terms: their names, and how their number explodes with the degree and the number of features."""

from functools import cache

from ... import core
from ...kit.formulas import sub, sup
from ...kit.plots import Axis, Plot, dots, line
from ...kit.words import Text, say

_DEGREES = range(1, core.numerics.kernels.MAX_DEGREE + 1)
_COLOURS = {2: "theta", 10: "cost", 100: "alpha"}  # by the number of features
_COUNTS = {n: [core.term_count(n, degree) for degree in _DEGREES] for n in _COLOURS}


@cache
def term_names(degree: int) -> tuple[str, ...]:
    """In the order of θ. The constant's name is empty."""
    return tuple(
        "".join(f"x{sub(j)}{sup(power) * (power > 1)}" for j, power in enumerate(powers, 1) if power)
        for powers in core.monomial_exponents(2, degree).tolist()
    )


def growth_plot(degree: int) -> Plot:
    layers = [line(_DEGREES, _COUNTS[n], colour, 2, name=f"n = {n}") for n, colour in _COLOURS.items()]
    layers += [dots([degree], [_COUNTS[n][degree - 1]], colour, 11) for n, colour in _COLOURS.items()]
    ticks: dict[float, str] = {10.0**power: f"10{sup(power)}" if power else "1" for power in range(0, 15, 3)}
    x = Axis(say("frame.degree"), 0.5, core.numerics.kernels.MAX_DEGREE + 0.5, ticks={d: str(d) for d in _DEGREES})
    y = Axis(say("polynomial_boundary.terms"), 1, 2e14, log=True, ticks=ticks)
    return Plot(say("polynomial_boundary.growth"), x, y, layers, growth_words(degree))


def growth_words(degree: int) -> Text:
    two, ten, hundred = (f"{counts[degree - 1]:,}" for counts in _COUNTS.values())
    return say("polynomial_boundary.counts", degree=degree, two=two, ten=ten, hundred=hundred)
