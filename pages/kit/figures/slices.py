"""Two parameters of a cost that has more."""

import numpy as np
from markupsafe import Markup

import core
from core.numerics.checks import Array
from core.numerics.floats import lengths
from pages.kit.formulas import num, theta, vector
from pages.kit.models.runs import Run
from pages.kit.scene import Window
from pages.kit.words import math, say

from .bowls import contours, level_through
from .layers import dots_at, trail
from .plot import Plot, axes

Pair = tuple[int, int]


def pair_window(bowl: core.Bowl, pair: Pair, square: bool = False, include: Array | None = None) -> Window:
    """A window with the origin, the minimum and the θ to `include` well inside. It follows the data and no slider."""
    y_spread = np.sqrt(bowl.y_variance) or abs(bowl.b[0]) or 1.0
    spreads = np.array([lengths(bowl.A[1:, [j]]).item() or abs(bowl.A[0, j]) or 1.0 for j in pair])
    best = bowl.theta[list(pair)]
    # How far each parameter must move to change the predictions by about the spread of y.
    reach = np.maximum(np.abs(best), y_spread / spreads)
    overshot = bowl.step(np.zeros_like(bowl.theta), bowl.alpha_limit)[list(pair)]
    corners = np.array([best - 0.8 * reach, best + 0.8 * reach, -0.2 * reach, 0.2 * reach, overshot])
    if include is not None:
        corners = np.vstack([corners, 1.2 * include[list(pair)]])
    if square:
        low, high = corners.min(axis=0), corners.max(axis=0)
        corners = (low + high) / 2 + np.array([[-0.5], [0.5]]) * (high - low).max()
    return Window.around(corners[:, 0], corners[:, 1], margin=0.02)


def slice_plot(title: Markup, run: Run, pair: Pair, window: Window, equal: bool) -> Plot:
    """J with the other parameters held where the run now has them, so the bold contour is the run's own J."""
    bowl, shown = run.bowl, list(pair)
    through = bowl.theta if run.status == "diverged" else run.theta  # a diverged run has left the map
    plane = bowl.slice(*pair, through)
    path, now, best = run.path[:, shown], run.theta[shown], bowl.theta[shown]
    others = [j for j in range(len(through)) if j not in pair]
    if len(others) == 1:
        at = math("{j} = {at}", j=theta(others[0]), at=num(through[others[0]], 3))
        held = say("feature_scaling.slice_at_best" if run.status == "diverged" else "feature_scaling.slice_at", held=at)
    elif others:
        held = say("feature_scaling.slice_best" if run.status == "diverged" else "feature_scaling.slice_now")
    else:
        held = math("J")
    level_lines, _ = contours(plane, window)
    layers = [
        level_lines | {"name": held},
        level_through(plane, plane.theta if run.status == "diverged" else now, window),
        dots_at(best, "cost", 15, "star", say("plots.minimum")),
        trail(path, "theta", 2, name=say("features.path")),
        dots_at(path[:12], "theta", 6),
        dots_at(now if window.holds(now[:1], now[1:]) else (), "theta", 11),
    ]
    summary = say("plots.contours_summary", theta=vector(now), best=vector(best))
    return Plot(title, *axes(window, *map(theta, pair)), layers, summary, equal)


def profile_plot(bowl: core.Bowl, pair: Pair, window: Window, answer: Array, path: Array, now: Array) -> Plot:
    """J with the other parameters at their best for each pair, which is level wherever θ is not determined."""
    plane, shown = bowl.profile(*pair), list(pair)
    floor = np.empty((0, 2))
    if plane.rank == 1:
        along = np.array([-plane.A[0, 1], plane.A[0, 0]])
        floor = plane.theta + np.outer([-2, 2], along / np.abs(along / [window.width, window.height]).max())
    level_lines, _ = contours(plane, window)
    layers = [
        level_lines | {"name": say("normal_equation.others_best") if len(answer) > 2 else math("J")},
        trail(floor, "cost", 3.5, name=say("normal_equation.floor") if len(floor) else ""),
        trail(path[:, shown], "alpha", 2, name=say("normal_equation.descent")),
        dots_at(path[:12, shown], "alpha", 6),
        dots_at(answer[shown], "theta", 19, "star", say("normal_equation.answer")),
        dots_at(now[shown] if window.holds(*now[shown, None]) else (), "alpha", 9),
    ]
    title = say(f"normal_equation.{('level', 'trough', 'bowl')[plane.rank]}")
    summary = say("plots.contours_summary", theta=vector(now[shown]), best=vector(answer[shown]))
    return Plot(title, *axes(window, *map(theta, pair)), layers, summary)
