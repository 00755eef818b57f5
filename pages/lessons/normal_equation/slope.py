"""One parameter by hand: J is a parabola in it, so J's slope is a straight line, and algebra finds its zero."""

from dataclasses import dataclass
from functools import cached_property
from math import floor, log10

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.formulas import num, theta
from ...kit.picture import Item, named
from ...kit.plots import Axis, Plot, dots_at, line
from ...kit.scene.fields import LARGEST, linear_stops
from ...kit.scene.window import round_range
from ...kit.words import Text, math, say, tex
from .scene import EquationScene


@dataclass(frozen=True, eq=False)
class Cut:
    """J along θⱼ, with the other parameters held at the `answer`."""

    bowl: core.Bowl
    answer: Array
    j: int

    def theta_at(self, values: Array | float) -> Array:
        return np.where(np.arange(len(self.answer)) == self.j, np.asarray(values)[..., None], self.answer)

    @property
    def best(self) -> float:
        return float(self.answer[self.j])

    @cached_property
    def curvature(self) -> float:
        return float(np.sum(self.bowl.A[:, self.j] ** 2))

    def cost(self, values: Array | float) -> Array:
        return self.bowl.cost(self.theta_at(values))

    def slope(self, values: Array | float) -> Array:
        return self.bowl.gradient(self.theta_at(values))[..., self.j]

    @cached_property
    def ends(self) -> tuple[float, float]:
        """They hold 0 and the best value, which is not at their middle."""
        noticed = np.sqrt((self.bowl.y_variance or 1) / self.curvature) if self.curvature else 1.0
        reach = min(max(abs(self.best), float(noticed)), LARGEST / 10)
        return round_range([0, self.best - 0.9 * reach, self.best + 0.6 * reach], margin=0.02)


def cut_plots(cut: Cut, at: float) -> dict[str, Plot]:
    across, ends = Axis(theta(cut.j), *cut.ends), np.array(cut.ends)
    values, near = np.linspace(*cut.ends, 80), at + np.array([-0.16, 0.16]) * (across.high - across.low)
    J, slope, costs, slopes = float(cut.cost(at)), float(cut.slope(at)), cut.cost(values), cut.slope(ends)
    top = float(costs.max()) or 1.0
    parabola = [
        line(values, costs, "cost", 2.5),
        *named("tangent", line(near, J + slope * (near - at), "alpha", 3, name=say("normal_equation.tangent"))),
        *named("answer", dots_at((cut.best, cut.bowl.least), "theta", 17, "star", say("plots.minimum"))),
        dots_at((at, J), "theta", 13),
    ]
    straight = [
        *named("zero", line(ends, [0, 0], "muted", 1.5, dash="dash")),
        *named("slopes", line(ends, slopes, "alpha", 2.5)),
        *named("answer", dots_at((cut.best, 0), "theta", 17, "star", say("normal_equation.zero_slope"))),
        dots_at((at, slope), "theta", 13),
    ]
    summary = say("normal_equation.cut_summary", theta=theta(cut.j), at=num(at), J=num(J), slope=num(slope))
    heights = Axis(math("J"), -0.06 * top, 1.06 * top)
    steepness = Axis(say("normal_equation.slope_axis"), *round_range(slopes))
    return {
        "cut": Plot(say("normal_equation.cut", theta=theta(cut.j)), across, heights, parabola, summary),
        "slope": Plot(say("normal_equation.slope", theta=theta(cut.j)), across, steepness, straight, summary),
    }


def by_hand(scene: EquationScene, cut: Cut) -> list[Item]:
    low, high = cut.ends
    stops = linear_stops(low, high, 10.0 ** floor(log10((high - low) / 40)))
    a, b = cut.curvature, cut.curvature * cut.best

    def formula(name: str, source: str, **fields: Text | str) -> Item:
        return named(name, panels.formula(tex(source, j=cut.j, a=num(a), b=num(abs(b)), **fields)))[0]

    slope = r"\lights{tangent slopes}{\frac{\partial J}{\partial θ_{#j}}}"
    rule = rf"#a \, θ_{{#j}} {'+' if b < 0 else '-'} #b"
    solved = formula(
        "solved", rule + r" = \lights{zero}{0} \;\Rightarrow\; \lights{answer}{θ_{#j}} = #best", best=num(cut.best, 3)
    )
    return [
        panels.slider(scene, "trial", theta(cut.j), "theta", stops=stops),
        panels.row(
            formula("slope_now", slope + r" = \class{alpha}{#now} \;\;", now=num(float(cut.slope(scene.trial)), 3)),
            formula("slope_rule", f"{slope} = {rule}"),
        ),
        *[solved] * bool(a),
        panels.note(say("normal_equation.others_held")),
    ]
