"""Gradient descent on a straight line: the step, the learning rate, and how a run can end."""

from collections.abc import Callable
from dataclasses import replace

from ... import Array, core
from ...kit import panels, predicting
from ...kit.examples import LINES
from ...kit.formulas import num, theta, vector
from ...kit.lesson import Args, Lesson
from ...kit.picture import Cell, Item, Picture, named
from ...kit.plots import drag_target
from ...kit.points import data_plot, no_points, point_tools, straight_line
from ...kit.regression.bowls import (
    bowl_of,
    held_out_costs,
    step_stops,
)
from ...kit.regression.learning_rate import alpha_slider, safe_alpha
from ...kit.scene import ONE_FEATURE
from ...kit.scene.fields import even_stops
from ...kit.words import NO_TEXT, say
from ...kit.workspace import Workspace
from .ball import ball_plot, drop_ball, drop_in_valleys, slope_range, tilt_line, valleys_path, valleys_plot
from .cost_curve import cost_curve
from .landscape import bowl_solid, contour_plot
from .scene import PIN_COLOURS, VIEWS, DescentScene
from .script import script
from .units import convert
from .update_rule import slope_aside, update
from .verdict import FEW_STEPS, fewest_steps, verdicts
from .walk import Walk, bowl_for, walk_of

HEIGHTS = (13, 7)
LANDSCAPES: dict[str, Callable[[DescentScene, Walk], Cell]] = {
    "ball": ball_plot,
    "contours": contour_plot,
    "bowl": bowl_solid,
}
PATIENCE = 100_000  # steps: data that no α brings home in as many is scaled when it arrives
SCALED_ALPHA = 0.3  # at 1, a scaled x would arrive in a jump, with no descent to watch


def draw(scene: DescentScene, _work: Workspace) -> Picture:
    data, title = scene.data, say("gradient_descent.data")
    if not data.m:
        return no_points(scene, title, "data verdict verdict / . . .", heights=HEIGHTS)
    views = panels.options(scene, "shown", NO_TEXT, {view: say(f"gradient_descent.view_{view}") for view in VIEWS})
    if not (bowl := bowl_for(scene)).rank:
        stuck = [views, panels.verdict("warn", say("gradient_descent.no_slope"))]
        return Picture(
            "data verdict verdict / . . .",
            {"data": data_plot(scene, title), "verdict": stuck},
            tools=point_tools(data),
            heights=HEIGHTS,
        )

    walk = walk_of(scene, bowl)
    in_own_units = walk.scaler.to_raw(walk.theta)

    def predict(X: Array) -> Array:
        return core.hypothesis(X, in_own_units)

    asked, judged = predicting.for_number(scene, predict), verdicts(scene, bowl, walk.ending)
    residuals, hypothesis = straight_line(data, scene.window, in_own_units)
    on_data = [*named("residuals", residuals), *named("line", hypothesis)]
    if scene.one_parameter:
        ends = scene.window.xs(2)
        on_data += named("line", drag_target("tilt_line", ends, predict(ends[:, None])))
    fit = say("plots.line_summary", intercept=num(in_own_units[0]), slope=num(in_own_units[1]))
    valleys = valleys_path(scene) if scene.shown == "valleys" else None
    middle = "ball" if scene.one_parameter else scene.shown
    landscape = LANDSCAPES[middle](scene, walk)
    right = "curve" if valleys is None else "valleys"
    return Picture(
        f"data {middle} {right} / run update verdict",
        {
            "data": data_plot(scene, title, on_data, [asked.marker], model=fit),
            "run": controls(scene, walk),
            middle: landscape,
            "update": update(scene, walk),
            right: cost_curve(scene, walk, panels.words_of(judged[0])) if valleys is None else valleys_plot(valleys),
            "verdict": [views, *named("verdict", *judged), *notes(scene, walk), asked.row],
        },
        {
            "J": walk.cost,
            **held_out_costs(data, in_own_units),
            **asked.facts,
            "theta": in_own_units,
            "scaled": scene.scaled,
            "best": walk.scaler.to_raw(bowl.theta),
            "least": bowl.least,
            "slope": walk.slopes[1],
            "next_theta": walk.theta - scene.alpha * walk.slopes,
            "valleys_place": None if valleys is None else valleys[-1],
            "step": walk.step,
            "status": walk.ending.status,
            "steps_needed": walk.ending.steps_needed,
        },
        point_tools(data),
        heights=HEIGHTS,
        predict=predict,
    )


def notes(scene: DescentScene, walk: Walk) -> list[Item]:
    bowl = walk.bowl
    facts = {"theta": vector(bowl.theta), "raw": vector(walk.scaler.to_raw(bowl.theta)), "least": num(bowl.least)}
    best = say("gradient_descent.scaled_best" if scene.scaled else "gradient_descent.best", **facts)
    if scene.one_parameter:
        return [panels.note(say("gradient_descent.held", intercept=num(walk.theta[0])) + best)]
    return [*[panels.note(say("plots.same_x"))] * (bowl.rank < 2), panels.note(best), slope_aside(scene)]


def controls(scene: DescentScene, walk: Walk) -> list[Item]:
    switches = [panels.typed(scene, "steps"), panels.toggle("scaled", say("gradient_descent.scaled"), then="convert")]
    if scene.shown == "ball":
        stops = even_stops(*slope_range(walk))
        own: Item = panels.slider(scene, "start.0.1", theta(1), "theta", stops=stops, control="theta1")
    elif scene.shown == "contours":
        switches.append(panels.toggle("equal", say("gradient_descent.equal")))
        unpin = panels.button(
            "set", say("gradient_descent.unpin"), enabled=bool(scene.pinned), pinned=[], pinned_starts=[]
        )
        own = panels.row(panels.button("pin", say("gradient_descent.pin")), unpin)
    else:
        own = panels.slider(scene, "overhead" if scene.shown == "bowl" else "valleys_start", colour="theta")
    alpha, player = (
        alpha_slider(scene, "alpha", walk.bowl.alpha_limit),
        panels.player(scene, "step", step_stops(walk.last).tolist()),
    )
    return [alpha, player, panels.row(*switches), own]


def pin(scene: DescentScene, _args: Args) -> DescentScene:
    this = scene.alpha, scene.start[0]
    others = [run for run in scene.pinned_runs if run != this]
    return scene.with_pinned([*others[1 - len(PIN_COLOURS) :], this])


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
    return replace(scene, step=0, steps=FEW_STEPS if scaled else 1500, start=((0.0, 0.0),), pinned=(), pinned_starts=())


COMMANDS = {
    "pin": pin,
    "convert": convert,
    "drop_ball": drop_ball,
    "tilt_line": tilt_line,
    "drop_in_valleys": drop_in_valleys,
    **predicting.COMMANDS,
}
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
