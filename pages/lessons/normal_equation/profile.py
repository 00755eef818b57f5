"""The cost over two parameters, with the others at their best."""

import numpy as np

from ... import Array, core
from ...kit.formulas import theta, vector
from ...kit.picture import named
from ...kit.plots import Plot, axes, dots_at, line, trail
from ...kit.regression.bowls import contours
from ...kit.regression.features import Pair
from ...kit.scene import Window
from ...kit.words import say


def profile_plot(bowl: core.Bowl, pair: Pair, window: Window, answer: Array, path: Array, now: Array) -> Plot:
    """J with the other parameters at their best for each pair, which is level wherever θ is not determined."""
    plane, shown = bowl.profile(*pair), list(pair)
    nowhere = np.empty((0, 2))
    floor = _line_across(plane.A[0], plane.theta, window) if plane.rank == 1 else nowhere
    crossing = plane.rank == len(answer) == 2  # the map shows all of θ, so each equation is a line on it
    zeros = [_line_across(row, plane.theta, window) if crossing else nowhere for row in plane.A.T @ plane.A]
    names = [say("normal_equation.zero_along", theta=theta(j)) * crossing for j in pair]
    level_lines, _ = contours(plane, window)
    layers = [
        *named("contours", level_lines | {"name": say("normal_equation.others_best") * (len(answer) > 2)}),
        *named("contours", trail(floor, "cost", 3.5, name=say("normal_equation.floor") if len(floor) else "")),
        *named("descent", trail(path[:, shown], "alpha", 2, name=say("normal_equation.descent"))),
        *named("descent", dots_at(path[:12, shown], "alpha", 6)),
        *named("answer", dots_at(answer[shown], "theta", 19, "star", say("normal_equation.answer"))),
        *named("descent", dots_at(now[shown] if window.holds(*now[shown, None]) else (), "alpha", 9)),
        *named("zero_across", line(zeros[0][:, 0], zeros[0][:, 1], "cyan", 2, dash="dash", name=names[0])),
        *named("zero_up", line(zeros[1][:, 0], zeros[1][:, 1], "held", 2, dash="dot", name=names[1])),
    ]
    title = say(f"normal_equation.{('level', 'trough', 'bowl')[plane.rank]}")
    summary = say("plots.contours_summary", theta=vector(now[shown]), best=vector(answer[shown]))
    return Plot(title, *axes(window, *map(theta, pair)), layers, summary)


def _line_across(normal: Array, through: Array, window: Window) -> Array:
    """The two ends of a line at right angles to `normal`, both beyond the window."""
    along = np.array([-normal[1], normal[0]])
    return through + np.outer([-2, 2], along / (np.abs(along / [window.width, window.height]).max() or 1))
