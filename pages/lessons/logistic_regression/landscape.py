"""Contours of J over the last two weights. With two features, θ₀ is held where it is now."""

from dataclasses import replace

import numpy as np

from ... import Array, core
from ...kit.classification.classifying import Prepared, prepared
from ...kit.formulas import num, theta, vector
from ...kit.lesson import Args
from ...kit.picture import named
from ...kit.plots import Plot, Surface, axes, dots_at, drag_target, trail
from ...kit.regression.bowls import step_stops
from ...kit.scene import Dataset, Window
from ...kit.words import math, say
from ...kit.workspace import Workspace
from .model import Solution, by_hand, solve
from .scene import LogisticScene

_SAMPLES = {1: 41, 2: 29}  # by the number of features; with two, every new θ₀ needs a new surface
_MOST_EXACT = 250  # examples; more are pooled into about as many
_ABOVE_LEAST = np.array([0.01, 0.04, 0.1, 0.2, 0.4, 0.8, 1.5, 3, 6, 12])
_SURE = 8  # a spread of z beyond which the view does not follow the best θ


def _pooled(_data: Dataset, examples: Prepared) -> tuple[Array, Array]:
    """Rows of ±(1, x), signed by class, and each one's share. Near neighbours stand together at their mean."""
    X, y = examples.X, examples.y
    signed, m = np.column_stack([np.ones(len(y)), X]) * (2 * y - 1)[:, None], len(y)
    if m <= _MOST_EXACT:
        return signed, np.full(m, 1 / m)
    bins, pools = int((_MOST_EXACT / 2) ** (1 / X.shape[1])), y.astype(int)
    for x in X.T:
        pools = pools * bins + np.searchsorted(np.quantile(x[:: m // 5000 + 1], np.arange(1, bins) / bins), x)
    counts = np.bincount(pools)
    sums = np.column_stack([np.bincount(pools, column) for column in signed.T])
    return sums[counts > 0] / counts[counts > 0, None], counts[counts > 0] / m


def _surface(data: Dataset, examples: Prepared, window: Window, held: float) -> Surface:
    signed, shares = data.once(_pooled, examples)

    def cost(across: Array, up: Array) -> Array:
        margins = held * signed[:, 0] + np.outer(across, signed[:, -2]) + np.outer(up, signed[:, -1])[:, None]
        return core.logistic_loss(margins) @ shares

    return Surface.of(cost, window, _SAMPLES[data.n])


def _window(scene: LogisticScene, solution: Solution) -> Window:
    """Holds the origin, the best weights and the start, with room round each."""
    signed, shares = scene.data.once(_pooled, prepared(scene))
    sizes = np.sqrt(shares @ signed**2)
    best = solution.best.weights if solution.best else np.zeros(len(sizes))
    best = best * min(1, _SURE / (np.sqrt(shares @ (signed @ best) ** 2) or 1))
    room = np.maximum(0.7 * np.abs(best), 2 / np.where(sizes > 1e-90, sizes, 1))
    corners = np.array([best - room, best + room, -0.4 * room, 0.4 * room])
    window = Window.around(corners[:, -2], corners[:, -1], margin=0.02)
    return window if scene.method == "best" else window.holding(*by_hand(scene).weights[-2:])


def contour_plot(scene: LogisticScene, solution: Solution) -> Plot:
    data, model, best, examples = scene.data, solution.model, solution.best, prepared(scene)
    window, now = _window(scene, solution), model.weights if model else np.empty(0)
    held = float(now[0]) if model and data.n > 1 else 0.0
    surface = data.once(_surface, examples, window, held)
    least = best.cost if best else 0.0
    levels = sorted({float(f"{level:.2g}") for level in least + _ABOVE_LEAST})
    path = (
        solution.path[step_stops(len(solution.path) - 1).astype(int), -2:] if len(solution.path) else np.empty((0, 2))
    )
    minimum = best.weights[-2:] if best and not solution.separable else ()
    layers = [
        *named("J", surface.iso_lines(levels, "cost", 1, opacity=0.5, heights=True, reads=math("J"))),
        *named("level", surface.iso_lines([model.cost] if model and model is not best else [], "cost", 2)),
        *named("minimum", dots_at(minimum, "cost", 15, "star", say("plots.minimum") * bool(len(minimum)))),
        *named("path", trail(path, "theta", 2.5), dots_at(path[:15], "theta", 6)),
        *named("theta", dots_at(now[-2:], "theta", 11), drag_target("place")),
    ]
    title = say("plots.contours") if data.n == 1 else say("logistic_regression.slice", held=num(held, 3))
    title += say("logistic_regression.in_scaled") * scene.scaled
    title += say("logistic_regression.pooled") * (data.m > _MOST_EXACT)
    summary = say("logistic_regression.where", theta=vector(now), cost=num(model.cost)) if model else title
    return Plot(title, *axes(window, theta(data.n - 1), theta(data.n)), layers, summary)


def place(scene: LogisticScene, args: Args) -> LogisticScene:
    """A press on the contours sets θ by hand, or moves the start of a descent."""
    if not scene.data.m:
        return scene
    model = by_hand(scene)
    if scene.method == "best" and scene.data.n > 1:
        model = solve(scene, Workspace()).model or model
    theta = prepared(scene).scaling.to_raw([*model.weights[:-2], args["x"], args["y"]])
    moved = scene.with_values({"theta": [[*theta, 0][:3]]})
    return replace(moved, method="hand") if scene.method == "best" else moved
