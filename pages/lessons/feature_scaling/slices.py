"""A descent over two parameters of a cost that has more."""

from ...kit.formulas import num, theta, vector
from ...kit.picture import named
from ...kit.plots import Plot, axes, dots_at, trail
from ...kit.regression.bowls import contours, level_through
from ...kit.regression.features import Pair
from ...kit.regression.runs import Run
from ...kit.scene import Window
from ...kit.words import Text, math, say


def slice_plot(title: Text, run: Run, pair: Pair, window: Window, equal: bool) -> Plot:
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
        level_lines,
        *named(
            "slice", level_through(plane, plane.theta if run.status == "diverged" else now, window) | {"name": held}
        ),
        dots_at(best, "cost", 15, "star", say("plots.minimum")),
        *named(
            "path",
            trail(path, "theta", 2, name=say("features.path")),
            dots_at(path[:12], "theta", 6),
            dots_at(now if window.holds(now[:1], now[1:]) else (), "theta", 11),
        ),
    ]
    summary = say("plots.contours_summary", theta=vector(now), best=vector(best))
    return Plot(title, *axes(window, *map(theta, pair)), layers, summary, equal)
