"""Training and validation error against degree, λ and the number of examples."""

from math import ceil, floor, log10

import numpy as np

from ... import core
from ...kit.formulas import num
from ...kit.picture import named
from ...kit.plots import Axis, Layer, Plot, capped, dots, line, log_axis
from ...kit.scene import Dataset
from ...kit.words import Text, math, say
from .curves import HIGHEST_DEGREE, Curve, error_scale, errors_by_degree

_POWERS = range(-6, 4)
_NO_LAMBDA = 1e-7  # where λ = 0 stands on a logarithmic axis
_LAMBDAS = np.array([0, *(float(f"{digit}e{power}") for power in _POWERS for digit in (1, 3))][:-1])


def against_degree(data: Dataset, curve: Curve, lam: float, degree: int | None) -> Plot:
    """A curve that has no degree is shown as two levels, to compare with the polynomials."""
    ticks = {float(tick): str(tick) for tick in range(1, HIGHEST_DEGREE + 1)}
    axis = Axis(say("frame.degree"), 0.5, HIGHEST_DEGREE + 0.5, ticks=ticks)
    return _plot(
        say("polynomial_regression.against_degree"), axis, data, data.once(errors_by_degree, lam), curve, degree
    )


def against_lambda(data: Dataset, curve: Curve, lam: float) -> Plot:
    ticks = {_NO_LAMBDA: "0"} | {10.0**power: num(10.0**power) for power in _POWERS[::2]}
    axis = Axis(math("λ"), _NO_LAMBDA / 2, 2 * _LAMBDAS[-1], log=True, ticks=ticks)
    errors = curve.errors_by_lambda(_LAMBDAS)
    return _plot(say("polynomial_regression.against_lambda"), axis, data, errors, curve, lam, _NO_LAMBDA)


def against_size(data: Dataset, curve: Curve) -> Plot:
    title = say("polynomial_regression.examples_used")
    axis = Axis(title, 0, data.m + 1, whole=True) if data.m <= 60 else log_axis(title, 0.9, 1.2 * data.m)
    errors = curve.learning_curve()
    return _plot(say("polynomial_regression.against_size"), axis, data, errors, curve, data.m, mark_best=False)


def _error_axis(data: Dataset) -> Axis:
    """Set by the data alone, so that it holds still under the sliders."""
    high = 10.0 ** (ceil(2 * log10(data.once(error_scale))) / 2 + 1)
    least = data.once(errors_by_degree, 0.0).training.min()
    return log_axis(
        say("polynomial_regression.error_axis"), 10.0 ** floor(log10(np.clip(least / 2, high / 1e4, high / 1e3))), high
    )


def _plot(
    title: Text,
    x: Axis,
    data: Dataset,
    errors: core.Errors,
    curve: Curve,
    now: float | None,
    leftmost: float = 0,
    mark_best: bool = True,
) -> Plot:
    y, at = _error_axis(data), np.maximum(errors.at, leftmost)
    layers: list[Layer] = []
    for part, values, current, colour, symbol, dash, name in (
        ("training", errors.training, curve.training, "cost", "circle", "solid", say("polynomial_regression.training")),
        ("validation", errors.held_out, curve.validation, "held", "diamond", "dash", say("plots.validation")),
    ):
        if values is None or current is None:
            continue
        layers += named(part, line(at, np.clip(values, y.low / 1e6, 1e6 * y.high), colour, dash=dash, name=name))
        if now is None:
            chosen = say("polynomial_regression.your_terms", error=name)
            layers.append(line([x.low, x.high], [current, current], colour, 1.5, dash="dot", name=chosen))
        else:
            layers += named(part, *capped(max(now, leftmost), current, (y.low, y.high), colour, symbol))
    if errors.held_out is None or not mark_best:
        return Plot(title, x, y, layers, say("polynomial_regression.training_summary", J=num(curve.training)))
    best = errors.held_out.argmin()
    lowest = say("polynomial_regression.lowest", at=num(errors.at[best]))
    layers += named("best", dots([at[best]], [errors.held_out[best]], "ink", 11, "star", lowest))
    return Plot(title, x, y, layers, lowest)
