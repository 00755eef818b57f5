"""Gradient descent on a straight line: the step, the learning rate, and how a run can end."""

from dataclasses import dataclass, replace

import numpy as np

import core
from core.checks import Array
from pages.kit import panels
from pages.kit.examples import LINES
from pages.kit.figures import Layer, Plot, axes, dots_at, handles, line, style, trail
from pages.kit.figures.bowls import (
    DIVERGED_STEPS_DRAWN,
    bowl_of,
    contours,
    cost_curve,
    level_through,
    step_stops,
    theta_window,
)
from pages.kit.figures.points import data_plot, no_points, point_tools, straight_line
from pages.kit.formulas import factor, fraction, grid, num, theta, tinted, vector, weighted_sum
from pages.kit.lesson import Args, Lesson
from pages.kit.models.learning_rate import alpha_slider, judge, safe_alpha
from pages.kit.picture import Item, Picture
from pages.kit.scene import Marks, Need, Scene, marks, number, switch
from pages.kit.stage import show
from pages.kit.words import math, say

HEIGHTS = (13, 7)
PIN_COLOURS = ("class0", "class1", "sigma", "muted")


@dataclass(frozen=True, kw_only=True)
class Descending(Scene):
    alpha: float = number(0.05, 1e-250, 1e6)
    steps: int = number(1000, 1, 1_000_000)
    step: int = number(0, 0, 1_000_000, step=1)
    start: Marks = marks(((0.0, 0.0),), ("θ₀", "θ₁"), least=1)
    pinned: Marks = marks((), ("α",), most=len(PIN_COLOURS))
    equal: bool = switch()


def draw(scene: Descending) -> Picture:
    data, start = scene.data, scene.start[0]
    if not data.m:
        return no_points(scene, say("gradient_descent.data"), "data verdict verdict / . . .", heights=HEIGHTS)

    bowl = data.once(bowl_of)
    steps = max(scene.steps, scene.step)
    stops = step_stops(steps)
    path = bowl.theta_at(scene.alpha, stops, start)
    now = bowl.theta_at(scene.alpha, scene.step, start)
    costs, J = bowl.cost(path), float(bowl.cost(now))
    ending = judge(bowl, scene.alpha, steps, start)
    step = min(scene.step, ending.last_step)

    window = theta_window(data, start, square=scene.equal)
    ahead = path[:DIVERGED_STEPS_DRAWN] if ending.status == "diverged" else path
    walked = np.vstack([path[stops < scene.step], now])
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
    fit = say("plots.line_summary", intercept=num(now[0]), slope=num(now[1]))
    return Picture(
        "data contours curve / run update verdict",
        {
            "data": data_plot(scene, say("gradient_descent.data"), straight_line(data, scene.window, now), model=fit),
            "run": controls(scene, bowl, stops[stops <= ending.last_step]),
            "contours": Plot(say("plots.contours"), *axes(window, theta(0), theta(1)), on_contours, where, scene.equal),
            "update": update(scene, bowl, now, step),
            "curve": cost_curve(steps, costs[0], bowl.least, on_curve, ending.words),
            "verdict": [
                panels.verdict(ending.tone, ending.words),
                *([panels.note(say("plots.same_x"))] if bowl.rank < 2 else []),
                panels.note(say("gradient_descent.best", theta=vector(bowl.theta), least=num(bowl.least))),
            ],
        },
        {
            "J": J,
            "theta": now,
            "best": bowl.theta,
            "step": step,
            "status": ending.status,
            "steps_needed": ending.steps_needed,
        },
        point_tools(data),
        heights=HEIGHTS,
        predict=lambda X: core.hypothesis(X, now),
    )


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
        panels.player(scene, "step", say("gradient_descent.step"), stops.tolist()),
        panels.row(
            panels.typed(scene, "steps", say("gradient_descent.steps")),
            panels.toggle("equal", say("gradient_descent.equal")),
        ),
        panels.row(
            panels.button("pin", say("gradient_descent.pin")),
            panels.button("set", say("gradient_descent.unpin"), enabled=bool(scene.pinned), pinned=[]),
        ),
    ]


def update(scene: Descending, bowl: core.Bowl, now: Array, step: int) -> list[Item]:
    slopes, after = bowl.gradient(now), bowl.step(now, scene.alpha)
    alpha = tinted("alpha", num(scene.alpha))
    lines = [
        (
            theta(j),
            ":=",
            tinted("theta", num(now[j])),
            "−",
            alpha,
            "·",
            factor(slopes[j]),
            "=",
            tinted("theta", num(after[j])),
        )
        for j in range(2)
    ]
    return [
        panels.formula(math("h(x) = θ₀ + θ₁x = {line}", line=weighted_sum(now, ["", "x"]))),
        panels.formula(
            math(
                "J = {mean} Σ (h(x) − y)² = {J}",
                mean=fraction(1, "2m"),
                J=tinted("cost", num(bowl.cost(now).item())),
            )
        ),
        panels.formula(math("θⱼ := θⱼ − α · {mean} Σ (h(x) − y) xⱼ", mean=fraction(1, "m"))),
        panels.note(say("gradient_descent.together", step=f"{step:,}", next=f"{step + 1:,}")),
        panels.formula(grid(lines, kind="aligned")),
    ]


def pin(scene: Descending, _args: Args) -> Descending:
    others = [run for run in scene.pinned if run != (scene.alpha,)]
    return replace(scene, pinned=(*others[1 - len(PIN_COLOURS) :], (scene.alpha,)))


def adopt(scene: Descending) -> Descending:
    if not scene.data.m:
        return scene
    scene = replace(scene, alpha=safe_alpha(scene.alpha, scene.data.once(bowl_of).alpha_limit))
    if scene.data.origin == "example":
        return scene
    return replace(scene, step=0, steps=1500, start=((0.0, 0.0),), pinned=())  # as the course's exercise starts


LESSON = Lesson("gradient_descent", Descending, draw, Need(False, 1, 1), LINES, adopt, {"pin": pin}, one_weight=True)

if __name__ == "__main__":
    show(LESSON)
