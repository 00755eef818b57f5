"""The cost over two parameters, with the others at their best."""

import numpy as np

from ... import Array, core
from ...kit.formulas import theta, vector
from ...kit.plots import Plot, axes, dots_at, trail
from ...kit.regression.bowls import contours
from ...kit.regression.features import Pair
from ...kit.scene import Window
from ...kit.words import math, say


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
