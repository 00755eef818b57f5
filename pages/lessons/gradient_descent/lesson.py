"""Gradient descent on a straight line: the step, the learning rate, and how a run can end."""

from dataclasses import replace

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.examples import LINES
from ...kit.formulas import num, theta, vector
from ...kit.lesson import Args, Lesson
from ...kit.picture import Item, Picture
from ...kit.plots import Plot, Trace, axes, dots_at, handles, line, style, trail
from ...kit.points import data_plot, no_points, point_tools, straight_line
from ...kit.regression.bowls import (
    DIVERGED_STEPS_DRAWN,
    bowl_of,
    contours,
    held_out_costs,
    level_through,
    step_stops,
    theta_window,
)
from ...kit.regression.learning_rate import alpha_slider, safe_alpha
from ...kit.scene import ONE_FEATURE
from ...kit.words import math, say
from ...kit.workspace import Workspace
from .cost_curve import cost_curve
from .scene import PIN_COLOURS, DescentScene
from .script import script
from .units import as_descent_sees, convert
from .update_rule import update
from .verdict import FEW_STEPS, fewest_steps, judge, verdicts

HEIGHTS = (13, 7)
PATIENCE = 100_000  # steps: data that no α brings home in as many is scaled when it arrives
SCALED_ALPHA = 0.3  # at 1, a scaled x would arrive in a jump, with no descent to watch


def draw(scene: DescentScene, _work: Workspace) -> Picture:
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
            "curve": cost_curve(steps, costs[0], bowl.least, on_curve, panels.words_of(judged[0])),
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


def minimum_note(scene: DescentScene, bowl: core.Bowl, scaler: core.Scaling) -> Item:
    facts = {"theta": vector(bowl.theta), "raw": vector(scaler.to_raw(bowl.theta)), "least": num(bowl.least)}
    return panels.note(say("gradient_descent.scaled_best" if scene.scaled else "gradient_descent.best", **facts))


def pinned_runs(scene: DescentScene, bowl: core.Bowl, stops: Array) -> tuple[list[Trace], list[Trace]]:
    paths, curves = [], []
    for (alpha,), colour in zip(scene.pinned, PIN_COLOURS, strict=False):
        path = bowl.theta_at(alpha, stops, scene.start[0])
        paths.append(trail(path, colour, 1.5))
        curves.append(line(stops, bowl.cost(path), colour, 1.5, name=math("α = {alpha}", alpha=num(alpha))))
    return paths, curves


def controls(scene: DescentScene, bowl: core.Bowl, stops: Array) -> list[Item]:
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


def pin(scene: DescentScene, _args: Args) -> DescentScene:
    others = [run for run in scene.pinned if run != (scene.alpha,)]
    return replace(scene, pinned=(*others[1 - len(PIN_COLOURS) :], (scene.alpha,)))


def suited_to_data(scene: DescentScene) -> DescentScene:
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
LESSON = Lesson(
    name="gradient_descent",
    scene=DescentScene,
    draw=draw,
    takes=ONE_FEATURE,
    examples=LINES,
    on_new_data=suited_to_data,
    commands=COMMANDS,
    one_weight=True,
    script=script,
    carries_to="polynomial_regression",
)
