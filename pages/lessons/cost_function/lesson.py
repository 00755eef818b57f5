"""The cost of a straight line: squares on the data, a point on the contours, and one number."""

from dataclasses import replace
from typing import cast

import numpy as np
from numpy.random import Generator

from ... import Array, core
from ...kit import panels, predicting
from ...kit.examples import LINES
from ...kit.formulas import num, percent, tex_sum, theta, vector
from ...kit.lesson import Args, Lesson
from ...kit.picture import Item, Picture, named
from ...kit.plots import Layer, Plot, Trace, axes, dots_at, drag_target, handles, line, style
from ...kit.points import data_plot, line_digits, no_points, point_handles, point_tools, straight_line
from ...kit.regression.bowls import bowl_of, contours, held_out_costs, level_through, line_preview, theta_window
from ...kit.scene import ONE_FEATURE, Dataset, Window
from ...kit.scene.fields import even_stops, rounded
from ...kit.scene.paths import cell_path
from ...kit.words import say, tex
from ...kit.workspace import Workspace
from .arithmetic import DEFINITION, arithmetic
from .line_dragging import dragged
from .scene import SHAPES, CostScene
from .script import script
from .squares import in_fixed_shape, residual_squares
from .views import parabola, solid_bowl

WIDTHS, HEIGHTS = (6, 5, 5), (13, 7)
NEAR = 0.01
FEW = 30  # points, whose residuals can be bold
HYPOTHESIS = r"\lights{line}{h_θ(x)} = \lights{intercept}{θ₀} + \lights{slope}{θ₁}x = #line"
GOAL = r"\lights{best}{\min_{θ₀, θ₁} J(θ₀, θ₁)} = \class{cost}{#least}"


def draw(scene: CostScene, _work: Workspace) -> Picture:
    data, now = scene.data, np.array(scene.theta[0])
    if not data.m:
        return no_points(scene, say("cost_function.data"), "data verdict verdict / . . .", WIDTHS, HEIGHTS)

    bowl = data.once(bowl_of)
    J = float(bowl.cost(now))
    rounding = 1e-12 * (bowl.y_variance or data.y[0] ** 2) or 1e-100
    exact = bowl.least <= rounding
    excess = max(J - bowl.least, 0) / max(bowl.least, rounding)

    asked = predicting.for_number(scene, lambda X: core.hypothesis(X, now))
    window = theta_window(data, scene.theta[0])
    worked, digits = arithmetic(data, now, J)
    return Picture(
        f"data contours {scene.shape} / sum controls verdict",
        {
            "data": line_on_data(scene, bowl, now, asked.marker),
            "controls": [*controls(scene, bowl, now, digits), asked.row],
            "contours": contour_map(scene, bowl, now, window),
            "sum": worked,
            scene.shape: solid_bowl(bowl, now, window, scene.show_best)
            if scene.shape == "bowl"
            else parabola(bowl, now, window, "drag_slope", scene.show_best),
            "verdict": verdict(scene, bowl, excess, exact),
        },
        {"J": J, "theta": now, "least": bowl.least, "excess": excess, **held_out_costs(data, now), **asked.facts},
        point_tools(data),
        WIDTHS,
        HEIGHTS,
        predict=lambda X: core.hypothesis(X, now),
    )


def line_on_data(scene: CostScene, bowl: core.Bowl, now: Array, prediction: Layer) -> Plot:
    ends, best_ends = scene.window.xs(2), scene.window.xs(2 * scene.show_best)
    best_name = say("cost_function.best_line") * scene.show_best
    residuals, hypothesis = cast(list[Trace], straight_line(scene.data, scene.window, now))
    if scene.data.m <= FEW:
        residuals |= {"line": residuals["line"] | {"width": 2}, "opacity": 0.85}
    hypothesis["name"] = say("cost_function.line")
    layers: list[Layer] = [
        *residual_squares(scene, now),
        *named(
            "best",
            line(best_ends, bowl.theta[0] + bowl.theta[1] * best_ends, "muted", 1.5, dash="dash", name=best_name),
        ),
        *named("residuals", residuals),
        *named("slope", line([0, 1, 1], [now[0], now[0], now.sum()], "theta", 1.5, dash="dot", opacity=0.7)),
        *named("line", hypothesis),
        *named("intercept", dots_at((0, now[0]), "theta", 11, "diamond")),
        drag_target("drag_line", ends, core.hypothesis(ends, now)),
        *named("points", point_handles(scene)),
        prediction,
    ]
    fit = say("plots.line_summary", intercept=num(now[0]), slope=num(now[1]))
    return in_fixed_shape(replace(data_plot(scene, say("cost_function.data"), model=fit), layers=layers), scene.window)


def _fixed_layers(data: Dataset, data_window: Window, window: Window) -> list[Layer]:
    """For `data.once`: all of the contour map that does not follow θ."""
    return [*contours(data.once(bowl_of), window), line_preview(data_window, window)]


def contour_map(scene: CostScene, bowl: core.Bowl, now: Array, window: Window) -> Plot:
    levels, minimum, preview = scene.data.once(_fixed_layers, scene.window, window)
    layers: list[Layer] = [
        levels,
        preview,
        *named("cost", level_through(bowl, now, window)),
        *named("best", minimum) * scene.show_best,
        *named("line", handles("theta", style("theta", 14, name=say("cost_function.your_line")), jump=True)),
    ]
    where = say("cost_function.height", theta=vector(now), cost=num(float(bowl.cost(now))))
    return Plot(say("plots.contours"), *axes(window, theta(0), theta(1)), layers, where)


def controls(scene: CostScene, bowl: core.Bowl, now: Array, digits: int) -> list[Item]:
    reach = theta_window(scene.data, (0, 0))
    written = tex_sum(now, ["", "x"], max(line_digits(scene.window), digits))
    return [
        *named("hypothesis", panels.formula(tex(HYPOTHESIS, line=written))),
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
        *named("definition", panels.formula(DEFINITION)),
        *named("verdict", judged),
        *named("goal", panels.formula(tex(GOAL, least=num(0 if exact else bowl.least)))),
        panels.why(why),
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


def neat_homes(random: Generator, size: int, noise: float) -> Dataset:
    return replace(proportional(random, size, noise), names=("home_size", "home_price"))


EXAMPLES = LINES | {"proportional": proportional, "neat_homes": neat_homes}
COMMANDS = {"drag_line": drag_line, "drag_slope": drag_slope} | predicting.COMMANDS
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
