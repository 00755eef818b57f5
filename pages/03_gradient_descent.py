"""Gradient descent on a straight line: the step, the learning rate, and how a run can end."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

import core
from core.numerics.checks import Array
from core.numerics.floats import lengths
from pages.kit import panels
from pages.kit.examples import LINES
from pages.kit.figures import Layer, Plot, axes, dots_at, handles, line, style, trail
from pages.kit.figures.bowls import (
    DIVERGED_STEPS_DRAWN,
    bowl_of,
    contours,
    cost_curve,
    held_out_costs,
    level_through,
    step_stops,
    theta_window,
)
from pages.kit.figures.points import data_plot, no_points, point_tools, straight_line
from pages.kit.formulas import factor, fraction, grid, num, theta, tinted, vector, weighted_sum
from pages.kit.lesson import Args, Lesson
from pages.kit.models.curve_formula import line_digits
from pages.kit.models.learning_rate import Ending, alpha_slider, fewest_steps, judge, safe_alpha, step_count
from pages.kit.picture import Item, Picture
from pages.kit.scene import Dataset, Marks, Need, Scene, marks, number, switch
from pages.kit.scene.fields import converted
from pages.kit.stage import show
from pages.kit.words import math, say
from pages.kit.worked import digits_to_check

HEIGHTS = (13, 7)
PIN_COLOURS = ("class0", "class1", "sigma", "muted")
UNSCALED = core.Scaling(np.zeros(1), np.ones(1), ())
PATIENCE = 100_000  # steps: data that no α brings home in as many is scaled when it arrives
SCALED_ALPHA = 0.3  # at 1, a scaled x would arrive in a jump, with no descent to watch
FEW_STEPS = 100  # a scaled x needs no more


@dataclass(frozen=True, kw_only=True)
class Descending(Scene):
    alpha: float = number(0.05, 1e-250, 1e6, label="α")
    steps: int = number(1000, 1, 1_000_000, label="gradient_descent.steps")
    step: int = number(0, 0, 1_000_000, step=1, label="frame.step")
    start: Marks = marks(((0.0, 0.0),), ("θ₀", "θ₁"), least=1, label="gradient_descent.start")
    pinned: Marks = marks((), ("α",), most=len(PIN_COLOURS), label="gradient_descent.pinned")
    equal: bool = switch()
    scaled: bool = switch()  # α, the start and the contours are then those of the scaled x

    def from_version_1(self) -> Self:
        return replace(self, steps=max(self.steps, self.step))  # a later step made the run longer


def draw(scene: Descending) -> Picture:
    data, start, steps = scene.data, scene.start[0], scene.steps
    if not data.m:
        return no_points(scene, say("gradient_descent.data"), "data verdict verdict / . . .", heights=HEIGHTS)

    scaler, seen = as_descent_sees(scene)
    bowl = seen.once(bowl_of)
    last = int(min(steps, bowl.last_step(scene.alpha, start)))
    step, stops = min(scene.step, last), step_stops(steps)
    path = bowl.theta_at(scene.alpha, stops, start)
    now = bowl.theta_at(scene.alpha, step, start)
    costs, J, in_own_units = bowl.cost(path), float(bowl.cost(now)), scaler.to_raw(now)
    ending = judge(bowl, scene.alpha, step, steps, start)
    judged = verdicts(scene, bowl, ending)

    window = theta_window(seen, start, square=scene.equal)
    ahead = path[:DIVERGED_STEPS_DRAWN] if ending.status == "diverged" else path
    walked = np.vstack([path[stops < step], now])
    pinned_paths, pinned_curves = pinned_runs(scene, bowl, stops)
    on_contours = [
        *contours(bowl, window),
        level_through(bowl, now, window),
        *pinned_paths,
        trail(ahead, "theta", 1.5, opacity=0.6, name=say("gradient_descent.path")),
        dots_at(ahead[:12], "theta", 6),
        trail(walked, "theta", 3),
        handles("start", style("theta", 17, "circle-open", say("gradient_descent.start")), jump=True),
        dots_at(now, "theta", 12),
    ]
    on_curve = [*pinned_curves, line(stops, costs, "cost"), dots_at((step, J), "theta", 12)]
    where = say("plots.contours_summary", theta=vector(now), best=vector(bowl.theta))
    fit = say("plots.line_summary", intercept=num(in_own_units[0]), slope=num(in_own_units[1]))
    on_data = straight_line(data, scene.window, in_own_units)
    title = say("gradient_descent.scaled_contours" if scene.scaled else "plots.contours")
    return Picture(
        "data contours curve / run update verdict",
        {
            "data": data_plot(scene, say("gradient_descent.data"), on_data, model=fit),
            "run": controls(scene, bowl, step_stops(last)),
            "contours": Plot(title, *axes(window, theta(0), theta(1)), on_contours, where, scene.equal),
            "update": update(scene, bowl, scaler, now, step),
            "curve": cost_curve(steps, costs[0], bowl.least, on_curve, judged[0]["html"]),
            "verdict": [
                *judged,
                *([panels.note(say("plots.same_x"))] if bowl.rank < 2 else []),
                minimum_note(scene, bowl, scaler),
            ],
        },
        {
            "J": J,
            **held_out_costs(data, in_own_units),
            "theta": in_own_units,
            "scaled": scene.scaled,
            "best": scaler.to_raw(bowl.theta),
            "step": step,
            "status": ending.status,
            "steps_needed": ending.steps_needed,
        },
        point_tools(data),
        heights=HEIGHTS,
        predict=lambda X: core.hypothesis(X, in_own_units),
    )


def as_descent_sees(scene: Descending) -> tuple[core.Scaling, Dataset]:
    return scene.data.once(z_scored) if scene.scaled else (UNSCALED, scene.data)


def z_scored(data: Dataset) -> tuple[core.Scaling, Dataset]:
    scaler = core.scale_features(data.X)
    return scaler, Dataset(data.names, np.column_stack([scaler.apply(data.X), data.y, np.zeros(data.m)]))


def verdicts(scene: Descending, bowl: core.Bowl, ending: Ending) -> list[Item]:
    arrives = ending.steps_needed is not None and ending.steps_needed <= scene.steps
    fewest = 0 if arrives or scene.scaled else fewest_steps(bowl, scene.start[0])
    if fewest <= max(scene.steps, FEW_STEPS):
        return [panels.verdict(ending.tone, ending.words)]
    scaler, _ = scene.data.once(z_scored)
    facts = {"mean": num(scaler.mu[0], 3), "spread": num(scaler.s[0], 3), "fewest": step_count(fewest)}
    needed = step_count(ending.steps_needed or 0)
    words = say("gradient_descent.too_slow", needed=needed) if ending.status == "slow" else ending.words
    return [panels.verdict(ending.tone, words), panels.note(say("gradient_descent.scale_is_cause", **facts))]


def minimum_note(scene: Descending, bowl: core.Bowl, scaler: core.Scaling) -> Item:
    facts = {"theta": vector(bowl.theta), "raw": vector(scaler.to_raw(bowl.theta)), "least": num(bowl.least)}
    return panels.note(say("gradient_descent.scaled_best" if scene.scaled else "gradient_descent.best", **facts))


def pinned_runs(scene: Descending, bowl: core.Bowl, stops: Array) -> tuple[list[Layer], list[Layer]]:
    paths, curves = [], []
    for (alpha,), colour in zip(scene.pinned, PIN_COLOURS, strict=False):
        path = bowl.theta_at(alpha, stops, scene.start[0])
        paths.append(trail(path, colour, 1.5))
        curves.append(line(stops, bowl.cost(path), colour, 1.5, name=math("α = {alpha}", alpha=num(alpha))))
    return paths, curves


def controls(scene: Descending, bowl: core.Bowl, stops: Array) -> list[Item]:
    return [
        alpha_slider(scene, "alpha", bowl.alpha_limit),
        panels.player(scene, "step", stops.tolist()),
        panels.row(
            panels.typed(scene, "steps"),
            panels.toggle("scaled", say("gradient_descent.scaled"), then="convert"),
            panels.toggle("equal", say("gradient_descent.equal")),
        ),
        panels.row(
            panels.button("pin", say("gradient_descent.pin")),
            panels.button("set", say("gradient_descent.unpin"), enabled=bool(scene.pinned), pinned=[]),
        ),
    ]


def update(scene: Descending, bowl: core.Bowl, scaler: core.Scaling, now: Array, step: int) -> list[Item]:
    slopes, after = bowl.gradient(now), bowl.step(now, scene.alpha)
    rounding = 1e-14 * lengths(bowl.A) * (np.abs(bowl.A) @ np.abs(now) + np.abs(bowl.b)).max()
    slopes[np.abs(slopes) < rounding] = 0
    digits = digits_to_check(lambda old, alpha, slope: old - alpha * slope, now, scene.alpha, slopes)
    alpha = tinted("alpha", num(scene.alpha, digits))
    lines = [
        (theta(j), ":=", tinted("theta", num(old, digits)), "−", alpha, "·", factor(slope, digits), "=", new)
        for j, (old, slope, new) in enumerate(zip(now, slopes, (tinted("theta", num(t)) for t in after), strict=True))
    ]
    x, plain = "x′" if scene.scaled else "x", line_digits(scene.window)
    hypothesis = math("h(x) = θ₀ + θ₁{x} = {line}", x=x, line=weighted_sum(now, ["", x], 4 if scene.scaled else plain))
    if scene.scaled:
        scaled = fraction(f"x − {factor(scaler.mu[0], plain)}", num(scaler.s[0]))
        hypothesis += math(", &ensp;x′ = {scaled}", scaled=scaled)
    return [
        panels.formula(hypothesis),
        panels.formula(
            math(
                "J = {mean} Σ (h(x) − y)² = {J}",
                mean=fraction(1, "2m"),
                J=tinted("cost", num(bowl.cost(now).item())),
            )
        ),
        panels.formula(math("θⱼ := θⱼ − α · {mean} Σ (h(x) − y) {x}ⱼ", mean=fraction(1, "m"), x=x)),
        panels.note(say("gradient_descent.together", step=f"{step:,}", next=f"{step + 1:,}")),
        panels.formula(grid(lines, kind="aligned")),
    ]


def pin(scene: Descending, _args: Args) -> Descending:
    others = [run for run in scene.pinned if run != (scene.alpha,)]
    return replace(scene, pinned=(*others[1 - len(PIN_COLOURS) :], (scene.alpha,)))


def convert(scene: Descending, _args: Args) -> Descending:
    """After the scaling switch has changed: the same starting line, and each α at the same share of its limit."""
    if not scene.data.m:
        return scene
    scaler, scaled = scene.data.once(z_scored)
    gain = scaled.once(bowl_of).alpha_limit / scene.data.once(bowl_of).alpha_limit
    gain, to_new = (gain, scaler.to_scaled) if scene.scaled else (1 / gain, scaler.to_raw)
    start, pinned = to_new(scene.start).tolist(), [[converted(alpha, gain)] for (alpha,) in scene.pinned]
    return scene.with_values({"alpha": converted(scene.alpha, gain), "pinned": pinned, "start": start})


def adopt(scene: Descending) -> Descending:
    if not scene.data.m:
        return scene
    raw = scene.data.once(bowl_of)
    scaled = fewest_steps(raw) > PATIENCE
    scene = replace(scene, scaled=scaled, equal=scene.equal or scaled)  # a round bowl should look round
    scene = replace(scene, alpha=SCALED_ALPHA if scaled else safe_alpha(scene.alpha, raw.alpha_limit))
    if scene.data.origin == "example":
        return scene
    # As the course's exercise starts.
    return replace(scene, step=0, steps=FEW_STEPS if scaled else 1500, start=((0.0, 0.0),), pinned=())


COMMANDS = {"pin": pin, "convert": convert}
LESSON = Lesson("gradient_descent", Descending, draw, Need(False, 1, 1), LINES, adopt, COMMANDS, one_weight=True)

if __name__ == "__main__":
    show(LESSON)
