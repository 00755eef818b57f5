"""The normal equation: θ in one step, the two ways that XᵀX loses its inverse, and what to do then."""

from dataclasses import replace
from math import ceil, log10

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.examples import SEVERAL_FEATURES
from ...kit.formulas import grid, num, sub, tinted, vector
from ...kit.lesson import Lesson
from ...kit.picture import Item, Picture
from ...kit.plots import dots_at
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
from .matrices import cause, given_matrices, solved
from .profile import profile_plot
from .scene import LAST_STEP, EquationScene
from .script import script

HEIGHTS = (30.5, 8, 22.5)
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

    def predict(X: Array) -> Array:
        return core.hypothesis(with_copy(X, scene.redundant), theta)

    pair = revealing_pair(scene, whole)
    used = data.X[: whole.m * scene.few, scene.plotted[0]], data.y[: whole.m * scene.few]
    rings = dots_at(np.column_stack(used), "bad", 18, "circle-open", say("normal_equation.used") * scene.few)
    landscape = whole.bowl if remedy == "drop" else bowl  # dropping a feature picks one point of the trough
    dropped = data.once(trimmed_design, *switches) if singular else whole
    window = pair_window(whole.bowl, pair, include=dropped.padded(dropped.fit.theta, whole.n))
    window = window.holding(*theta[list(pair)])
    return Picture(
        "data bowl singular / data bowl descent / matrices matrices descent",
        {
            "data": prediction_plot(scene, predict, [rings]),
            "singular": [*breakages(scene), *remedies(scene, whole, remedy)],
            "bowl": profile_plot(landscape, pair, window, theta, path, reached),
            "matrices": [
                panels.formula(given_matrices(design)),
                panels.formula(
                    solved(design, scene.lam, core.numerics.normal.inverse_gram(bowl, design.m), solution, digits)
                ),
                panels.note(say("normal_equation.computed", m=f"{design.m:,}", n=design.n)),
            ],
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
        },
        point_tools(data),
        heights=HEIGHTS,
        predict=predict,
    )


def revealing_pair(scene: EquationScene, design: Design) -> Pair:
    """Two parameters that can trade places at no cost, if there are any."""
    for repeat in design.fit.redundant:
        return (repeat.depends_on[0] + 1 if repeat.depends_on else 0), repeat.column + 1
    return scene.plotted[0] + 1, scene.partners[0]


def breakages(scene: EquationScene) -> list[Item]:
    return [
        feature_menu(scene, "feature", say("features.feature"), range(1, scene.data.n + 1), then="fit"),
        panels.toggle("redundant", say("normal_equation.redundant", j=sub(scene.data.n + 1), factor=COPY_FACTOR)),
        panels.toggle("few", say("normal_equation.few", n=scene.data.n + scene.redundant)),
    ]


def remedies(scene: EquationScene, design: Design, remedy: str) -> list[Item]:
    # λ starts to matter against the least Σ(xⱼ − μⱼ)², and has flattened everything well past the greatest.
    sums = design.m * np.sum(design.bowl.A[1:, 1:] ** 2, axis=0)
    low, high = (10.0 ** ceil(log10(end(sums[sums > 1e-200].tolist(), default=1))) for end in (min, max))
    gentle = gentle_lambda(design)
    lam = panels.slider(scene, "lam", colour="lambda", within=(min(gentle, low / 1e4), 10 * high), control="lambda")
    effect = panels.note(say(f"normal_equation.{remedy}_effect"))
    if design.fit.redundant and 0 < scene.lam <= 100 * gentle:
        effect = panels.note(say("normal_equation.gentle_effect"))
    if not design.fit.redundant:
        return [panels.verdict("good", say("normal_equation.regular", size=design.n + 1)), lam, effect]
    offers = {"pseudo": (False, 0.0), "drop": (True, 0.0), "ridge": (False, gentle)}
    buttons = [
        panels.button("set", say(f"normal_equation.{name}"), enabled=name != remedy, drop=drop, lam=amount)
        for name, (drop, amount) in offers.items()
    ]
    why = say("normal_equation.singular", rank=design.fit.rank, size=design.n + 1, cause=cause(scene.data, design))
    return [panels.verdict("bad" if remedy == "pseudo" else "warn", why), panels.row(*buttons), lam, effect]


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
        run.verdict(),
        panels.formula(grid(rows, (say("normal_equation.scaled"), math("θ"), cost))),
    ]


def suited_to_data(scene: EquationScene) -> EquationScene:
    scene = replace(scene, feature=scene.plotted[0] + 1)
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
    script=script,
)
