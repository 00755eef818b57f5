"""J against iteration for both runs. The iterations are on a log scale, since one run can need 10⁸ times more."""

from math import ceil, floor, log10

import numpy as np

from ...kit.formulas import num
from ...kit.picture import named
from ...kit.plots import Layer, Plot, capped, line, log_axis
from ...kit.regression.runs import Run
from ...kit.words import math, say
from .scene import LAST_STEP

_STEPS = np.unique(np.geomspace(1, LAST_STEP, 150).round())


def race_plot(raw: Run, scaled: Run) -> Plot:
    """Each run is solid as far as it has come, and dotted from there."""
    least, first = raw.bowl.least, float(raw.bowl.cost(np.zeros_like(raw.theta)))
    high = 10.0 ** (ceil(2 * log10(first or 1)) / 2 + 1.25)
    low = 10.0 ** (floor(2 * log10(max(0.7 * least, 1e-6 * high))) / 2)
    layers: list[Layer] = [
        line([0.7, 2 * LAST_STEP], [least] * 2, "muted", 1, dash="dash", name=say("plots.least_cost"))
    ]
    for run, name, colour, symbol in (raw, "raw", "held", "diamond"), (scaled, "scaled", "theta", "circle"):
        steps = np.union1d(_STEPS[run.last_step >= _STEPS], max(run.step, 1))
        J, done = np.clip(run.costs_at(steps), low / 1e3, high * 1e3), steps <= run.step
        layers += named("ahead", line(steps, J, colour, 1.5, dash="dot"))
        come = line(steps[done], J[done], colour, 3, name=say(f"feature_scaling.{name}_run"))
        now = capped(run.step or np.nan, run.cost, (low, high), colour, symbol)
        layers += named("path" if run is raw else "scaled_run", come, *now)
    summary = say("feature_scaling.race_summary", raw=num(raw.cost), scaled=num(scaled.cost))
    iteration = log_axis(say("plots.iteration"), 0.7, 2 * LAST_STEP)
    return Plot(say("feature_scaling.race"), iteration, log_axis(math("J"), low, high), layers, summary)
