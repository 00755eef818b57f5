"""The normal equation: θ in one step, the two ways that XᵀX loses its inverse, and what to do then."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import ceil, log10

import numpy as np

from ... import Array, core
from ...kit import formulas, panels, predicting
from ...kit.examples import SEVERAL_FEATURES
from ...kit.formulas import grid, num, sub, tinted, vector
from ...kit.lesson import Lesson
from ...kit.picture import Cell, Item, Picture, named
from ...kit.plots import Layer, dots_at, line, segments
from ...kit.points import no_points, point_tools
from ...kit.regression.bowls import held_out_costs, step_stops
from ...kit.regression.features import Pair, digits_for, feature_menu, pair_window, prediction_plot
from ...kit.regression.learning_rate import alpha_slider, safe_alpha
from ...kit.regression.runs import Run, run_to
from ...kit.scene import ANY_FEATURES
from ...kit.words import math, say
from ...kit.workspace import Workspace
from .design import (
    COPY_FACTOR,
    Design,
    gentle_lambda,
    trimmed_design,
    whole_design,
    with_copy,
    without_copy,
)
from .matrices import cause, given_matrices, solved, zero_slopes
from .profile import profile_plot
from .scene import CHARTS, LAST_STEP, EquationScene
from .script import script
from .slope import Cut, by_hand, cut_plots

LAYOUTS = {
    "bowl": "data bowl singular / data bowl descent / matrices matrices descent",
    "slope": "data cut slope singular / data cut slope descent / matrices matrices matrices descent",
}
WIDTHS = {"bowl": (1, 1, 1), "slope": (2, 2, 2, 3)}
HEIGHTS = (29, 7, 25)
STOPS = step_stops(LAST_STEP).tolist()


def draw(scene: EquationScene, _work: Workspace) -> Picture:
    data, switches = scene.data, (scene.redundant, scene.few)
    if not data.m:
        return no_points(scene, say("features.data"), "data verdict verdict / data . . / . . .", heights=HEIGHTS)

    whole = data.once(whole_design, *switches)
    singular = bool(whole.fit.redundant)
    remedy = "ridge" if scene.lam else "drop" if singular and scene.drop else "pseudo" if singular else "inverse"
    design = data.once(trimmed_design, *switches) if remedy == "drop" else whole
    bowl = core.numerics.bowl.regularised(design.bowl, scene.lam, design.m)
    solution = bowl.theta if scene.lam else design.fit.theta
    theta, digits = design.padded(solution, whole.n), digits_for(bowl)

    scaler, scaled_bowl = core.numerics.bowl.standardised(bowl)
    run = run_to(scaled_bowl, scene.alpha, scene.step)
    path, reached = (design.padded(scaler.to_raw(thetas), whole.n) for thetas in (run.path, run.theta))

    def h(theta: Array) -> Callable[[Array], Array]:
        return lambda X: core.hypothesis(with_copy(X, scene.redundant), theta)

    feature = scene.plotted[0] + 1
    asked = predicting.for_number(scene, h(theta), sorted({feature, scene.partners[0]} - {0}))
    used = data.X[: whole.m * scene.few, scene.plotted[0]], data.y[: whole.m * scene.few]
    rings = dots_at(np.column_stack(used), "bad", 18, "circle-open", say("normal_equation.used") * scene.few)
    landscape = whole.bowl if remedy == "drop" else bowl  # dropping a feature picks one point of the trough
    cut = Cut(landscape, theta, feature)
    plots: Mapping[str, Cell]
    if scene.chart == "slope":
        title = say("normal_equation.by_hand", theta=formulas.theta(feature))
        points, plots = (
            prediction_plot(scene, h(cut.theta_at(scene.trial)), [rings], title),
            cut_plots(cut, scene.trial),
        )
        working = by_hand(scene, cut)
    else:
        pair, dropped = revealing_pair(scene, whole), data.once(trimmed_design, *switches) if singular else whole
        window = pair_window(whole.bowl, pair, include=dropped.padded(dropped.fit.theta, whole.n))
        window = window.holding(*theta[list(pair)])
        points = prediction_plot(scene, h(theta), [*equally_good(scene, whole, theta), rings, asked.marker])
        plots = {"bowl": profile_plot(landscape, pair, window, theta, path, reached)}
        inverse = core.numerics.normal.inverse_gram(bowl, design.m)
        working = [
            given_matrices(design),
            *[panels.row(*zero_slopes(design))] * (not scene.lam),
            solved(design, scene.lam, inverse, solution, digits),
            panels.why(say("normal_equation.computed")),
        ]
    return Picture(
        LAYOUTS[scene.chart],
        {
            "data": points,
            "singular": [*choices(scene), *remedies(scene, whole, remedy), *[asked.row] * (scene.chart == "bowl")],
            **plots,
            "matrices": working,
            "descent": descent(scene, run, {"answer": (theta, bowl.least), "descent": (reached, run.cost)}),
        },
        {
            "J": bowl.least,
            "penalised": True if scene.lam else None,
            **held_out_costs(data, without_copy(theta, scene.redundant)),
            "theta": theta,
            "descent_theta": reached,
            "same_theta": bool(np.allclose(reached, theta, rtol=1e-3, atol=0)),
            "rank": whole.fit.rank,
            "singular": singular,
            "remedy": remedy,
            "parameters": design.parameters,
            "step": run.step,
            "status": run.status,
            "steps_needed": run.steps_needed,
            "sum_of_x1": whole.XtX[0, 1],
            "slope": float(cut.slope(scene.trial)),
            "x": predicting.typed_x(scene),
            **asked.facts,
        },
        point_tools(data),
        WIDTHS[scene.chart],
        HEIGHTS,
        predict=h(theta),
    )


def revealing_pair(scene: EquationScene, design: Design) -> Pair:
    """Two parameters that can trade places at no cost, if there are any."""
    for repeat in design.fit.redundant:
        return (repeat.depends_on[0] + 1 if repeat.depends_on else 0), repeat.column + 1
    return (scene.plotted[0] + 1, scene.partners[0]) if scene.data.n > 1 else (0, 1)


def equally_good(scene: EquationScene, design: Design, theta: Array) -> list[Layer]:
    """Where one feature leaves the line's slope open, some other lines with the same J."""
    if design.n > 1 or not design.fit.redundant or scene.lam:
        return []
    window, pivot = scene.window, design.fit.mu[0]
    slopes = theta[1] + np.array([-1.2, -0.7, -0.3, 0.3, 0.7, 1.2]) * window.height / window.width
    left, right = (design.fit.y_mean + slopes * (end - pivot) for end in (window.left, window.right))
    strokes = segments(window.left, left, window.right, right)
    return named("h", line(*strokes, "theta", 1.5, dash="dot", name=say("normal_equation.equally_good")))


def choices(scene: EquationScene) -> list[Item]:
    charts = {chart: say(f"normal_equation.chart_{chart}") for chart in CHARTS}
    return [
        panels.row(
            panels.options(scene, "chart", say("features.show"), charts),
            feature_menu(scene, "feature", say("features.feature"), range(1, scene.data.n + 1), then="fit"),
        ),
        panels.toggle("redundant", say("normal_equation.redundant", j=sub(scene.data.n + 1), factor=COPY_FACTOR)),
        panels.toggle("few", say("normal_equation.few", n=scene.data.n + scene.redundant)),
    ]


def remedies(scene: EquationScene, design: Design, remedy: str) -> list[Item]:
    # λ starts to matter against the least Σ(xⱼ − μⱼ)², and has flattened everything well past the greatest.
    sums = design.m * np.sum(design.bowl.A[1:, 1:] ** 2, axis=0)
    low, high = (10.0 ** ceil(log10(end(sums[sums > 1e-200].tolist(), default=1))) for end in (min, max))
    gentle = gentle_lambda(design)
    lam = panels.slider(scene, "lam", colour="lambda", within=(min(gentle, low / 1e4), 10 * high), control="lambda")
    slight = design.fit.redundant and 0 < scene.lam <= 100 * gentle
    effect = panels.note(say(f"normal_equation.{'gentle' if slight else remedy}_effect"))
    if not design.fit.redundant:
        return [panels.verdict("good", say("normal_equation.regular", size=design.n + 1)), lam, effect]
    offers = {"pseudo": (False, 0.0), "drop": (True, 0.0), "ridge": (False, gentle)}
    buttons = [
        panels.button("set", say(f"normal_equation.{name}"), enabled=name != remedy, drop=drop, lam=amount)
        for name, (drop, amount) in offers.items()
    ]
    why = say("normal_equation.singular", rank=design.fit.rank, size=design.n + 1, cause=cause(scene.data, design))
    return [
        panels.verdict("bad" if remedy == "pseudo" else "warn", why),
        *named("remedies", panels.row(*buttons)),
        lam,
        effect,
    ]


def descent(scene: EquationScene, run: Run, results: dict[str, tuple[Array, float]]) -> list[Item]:
    rows = [
        (say(f"normal_equation.{name}"), tinted("theta", vector(theta)), tinted("cost", num(J)))
        for name, (theta, J) in results.items()
    ]
    cost = say("normal_equation.penalised_cost") if scene.lam else math("J")
    return [
        panels.heading(say("normal_equation.beside")),
        alpha_slider(scene, "alpha", run.bowl.alpha_limit),
        panels.player(scene, "step", run.stops(STOPS)),
        *named("verdict", run.verdict()),
        *named("both", panels.formula(grid(rows, ("", math("θ"), cost)))),
    ]


def suited_to_data(scene: EquationScene) -> EquationScene:
    scene = replace(scene, feature=scene.plotted[0] + 1, trial=0.0)
    if scene.data.origin != "example":  # the user's own data is first shown as it is
        scene = replace(scene, redundant=False, few=False, drop=False, lam=0.0)
    if not scene.data.m:
        return scene
    _, scaled_bowl = core.numerics.bowl.standardised(scene.data.once(whole_design, scene.redundant, scene.few).bowl)
    return replace(scene, alpha=safe_alpha(scene.alpha, scaled_bowl.alpha_limit))


LESSON = Lesson(
    name="normal_equation",
    scene=EquationScene,
    draw=draw,
    takes=ANY_FEATURES,
    examples=SEVERAL_FEATURES,
    on_new_data=suited_to_data,
    commands=predicting.COMMANDS,
    script=script,
)
