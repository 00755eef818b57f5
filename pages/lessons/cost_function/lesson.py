"""The cost of a straight line: squares on the data, a point on the contours, and one number."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from ... import Array, core
from ...kit import panels
from ...kit.examples import LINES
from ...kit.formulas import num, percent, theta, vector, weighted_sum
from ...kit.lesson import Args, Lesson
from ...kit.picture import Item, Picture
from ...kit.plots import Plot, axes, drag_target, handles, line, style
from ...kit.points import data_plot, line_digits, no_points, point_tools, straight_line
from ...kit.regression.bowls import bowl_of, contours, held_out_costs, level_through, theta_window
from ...kit.scene import ONE_FEATURE, Dataset
from ...kit.scene.fields import rounded
from ...kit.scene.paths import cell_path
from ...kit.words import math, say
from ...kit.workspace import Workspace
from .arithmetic import arithmetic
from .line_dragging import dragged, even_stops
from .scene import SHAPES, CostScene
from .script import script
from .squares import in_fixed_shape, residual_squares
from .views import parabola, solid_bowl

WIDTHS, HEIGHTS = (6, 5, 5), (13, 7)
NEAR = 0.01


def draw(scene: CostScene, _work: Workspace) -> Picture:
    data, now, title = scene.data, np.array(scene.theta[0]), say("cost_function.data")
    if not data.m:
        return no_points(scene, title, "data verdict verdict / . . .", WIDTHS, HEIGHTS)

    bowl = data.once(bowl_of)
    J = float(bowl.cost(now))
    rounding = 1e-12 * (bowl.y_variance or data.y[0] ** 2) or 1e-100
    exact = bowl.least <= rounding
    excess = max(J - bowl.least, 0) / max(bowl.least, rounding)

    ends, best_ends = scene.window.xs(2), scene.window.xs(2 * scene.show_best)
    best_name = say("cost_function.best_line") if scene.show_best else ""
    on_data = [
        *residual_squares(scene, now),
        line(best_ends, bowl.theta[0] + bowl.theta[1] * best_ends, "muted", 1.5, dash="dash", name=best_name),
        *straight_line(data, scene.window, now),
        drag_target("drag_line", ends, core.hypothesis(ends, now)),
    ]
    fit = say("plots.line_summary", intercept=num(now[0]), slope=num(now[1]))

    window = theta_window(data, scene.theta[0])
    levels, minimum = contours(bowl, window)
    on_contours = [
        levels,
        level_through(bowl, now, window),
        *[minimum] * scene.show_best,
        handles("theta", style("theta", 14, name=say("cost_function.your_line")), jump=True),
    ]
    worked, digits = arithmetic(data, now, J)
    where = say("cost_function.height", theta=vector(now), cost=num(J))
    return Picture(
        f"data contours {scene.shape} / sum controls verdict",
        {
            "data": in_fixed_shape(data_plot(scene, title, on_data, model=fit), scene.window),
            "controls": controls(scene, bowl, now, digits),
            "contours": Plot(say("plots.contours"), *axes(window, theta(0), theta(1)), on_contours, where),
            "sum": worked,
            scene.shape: solid_bowl(bowl, now, window)
            if scene.shape == "bowl"
            else parabola(bowl, now, window, "drag_slope", scene.show_best),
            "verdict": verdict(scene, bowl, excess, exact),
        },
        {"J": J, "theta": now, "least": bowl.least, "excess": excess, **held_out_costs(data, now)},
        point_tools(data),
        WIDTHS,
        HEIGHTS,
        predict=lambda X: core.hypothesis(X, now),
    )


def controls(scene: CostScene, bowl: core.Bowl, now: Array, digits: int) -> list[Item]:
    reach = theta_window(scene.data, (0, 0))
    return [
        panels.formula(
            math("h(x) = θ₀ + θ₁x = {line}", line=weighted_sum(now, ["", "x"], max(line_digits(scene.window), digits)))
        ),
        panels.slider(
            scene, cell_path("theta", 0, 0), theta(0), "theta", stops=even_stops(*reach[:2]), control="theta0"
        ),
        panels.slider(
            scene, cell_path("theta", 0, 1), theta(1), "theta", stops=even_stops(*reach[2:]), control="theta1"
        ),
        panels.row(
            panels.button("set", say("cost_function.no_intercept"), theta=[[0, scene.theta[0][1]]]),
            panels.button("set", say("cost_function.go_best"), enabled=scene.show_best, theta=[bowl.theta.tolist()]),
        ),
        panels.toggle("show_best", say("cost_function.show_best")),
    ]


def verdict(scene: CostScene, bowl: core.Bowl, excess: float, exact: bool) -> list[Item]:
    if excess <= NEAR:
        judged = panels.verdict("good", say("cost_function.near"))
    elif exact:
        judged = panels.verdict("plain", say("cost_function.above_zero"))
    else:
        above = say("cost_function.above", share=percent(excess))
        judged = panels.verdict("plain", above if excess < 1 else say("cost_function.times", times=num(1 + excess, 3)))
    shapes = {shape: say(f"cost_function.shape_{shape}") for shape in SHAPES}
    why = say("cost_function.zero") if exact else say("cost_function.not_zero", least=num(bowl.least))
    return [
        panels.options(scene, "shape", say("cost_function.shape"), shapes),
        judged,
        panels.note(why),
        *([panels.note(say("plots.same_x"))] if bowl.rank < 2 else []),
    ]


def drag_line(scene: CostScene, drag: Args) -> CostScene:
    return replace(scene, theta=(dragged(scene.theta[0][0], scene.theta[0][1], scene.window, drag),))


def drag_slope(scene: CostScene, drag: Args) -> CostScene:
    return replace(scene, theta=((scene.theta[0][0], drag["x"]),))


def suited_to_data(scene: CostScene) -> CostScene:
    """Keep the line if it suits the new example. Else start level: at zero as the course does, if that is in view."""
    data, view = scene.data, scene.framed().window
    if not data.m or (data.origin == "example" and suits(scene)):
        return scene
    level = 0.0 if view.bottom < 0 < view.top else rounded(float(data.y.mean()), view.height)
    return replace(scene, theta=((level, 0.0),))


def suits(scene: CostScene) -> bool:
    view = scene.framed().window
    return bool(view.bottom < core.hypothesis(view.xs(3), scene.theta[0])[1] < view.top)


def proportional(random: Generator, size: int, noise: float) -> Dataset:
    """With three points and no noise, the lecture's own case."""
    x = 3 * np.arange(1, size + 1) / size
    return Dataset.of(x.round(3), (x + noise * random.normal(size=size)).round(3), ("x", "y"))


EXAMPLES = LINES | {"proportional": proportional}
COMMANDS = {"drag_line": drag_line, "drag_slope": drag_slope}
LESSON = Lesson(
    name="cost_function",
    scene=CostScene,
    draw=draw,
    takes=ONE_FEATURE,
    examples=EXAMPLES,
    on_new_data=suited_to_data,
    commands=COMMANDS,
    one_weight=True,
    script=script,
    carries_to="gradient_descent",
)
