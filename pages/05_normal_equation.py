"""The normal equation: θ in one step, the two ways that XᵀX loses its inverse, and what to do then."""

from dataclasses import dataclass, replace
from math import ceil, log10

import numpy as np

import core
from core.numerics.checks import Array
from core.numerics.gram import inverse_gram, regularised, standardised
from pages.kit import panels
from pages.kit.examples import SEVERAL_FEATURES
from pages.kit.figures import dots_at
from pages.kit.figures.bowls import held_out_costs, step_stops
from pages.kit.figures.matrices import cause, given_matrices, solved
from pages.kit.figures.points import no_points, point_tools
from pages.kit.figures.slices import Pair, pair_window, profile_plot
from pages.kit.formulas import grid, num, sub, tinted, vector
from pages.kit.lesson import Lesson
from pages.kit.models.design import (
    COPY_FACTOR,
    Design,
    gentle_lambda,
    trimmed_design,
    whole_design,
    with_copy,
    without_copy,
)
from pages.kit.models.features import SeveralFeatures, digits_for, feature_menu, fitted_plot
from pages.kit.models.learning_rate import alpha_slider, safe_alpha
from pages.kit.models.runs import Run, run_to
from pages.kit.picture import Item, Picture
from pages.kit.scene import Need, number, switch
from pages.kit.scene.dataset import MOST_FEATURES
from pages.kit.stage import show
from pages.kit.words import math, say

HEIGHTS = (30.5, 8, 22.5)
LAST_STEP = 100_000
STOPS = step_stops(LAST_STEP).tolist()


@dataclass(frozen=True, kw_only=True)
class Solving(SeveralFeatures):
    redundant: bool = switch()  # a copy of x₁ is added
    few: bool = switch()  # only the first n examples are used
    drop: bool = switch()  # while λ = 0
    lam: float = number(0.0, 1e-250, 1e250, zero=True, label="λ")
    alpha: float = number(0.3, 1e-6, 1e6, label="α")
    step: int = number(400, 0, LAST_STEP, step=1, label="frame.step")


def draw(scene: Solving) -> Picture:
    data, switches = scene.data, (scene.redundant, scene.few)
    if not data.m:
        return no_points(scene, say("features.data"), "data verdict verdict / data . . / . . .", heights=HEIGHTS)

    whole = data.once(whole_design, *switches)
    singular = bool(whole.fit.redundant)
    remedy = "ridge" if scene.lam else "drop" if singular and scene.drop else "pseudo" if singular else "inverse"
    design = data.once(trimmed_design, *switches) if remedy == "drop" else whole
    bowl = regularised(design.bowl, scene.lam, design.m)
    solution = bowl.theta if scene.lam else design.fit.theta
    theta, digits = design.padded(solution, whole.n), digits_for(bowl)

    scaler, scaled_bowl = standardised(bowl)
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
            "data": fitted_plot(scene, predict, [rings]),
            "singular": [*breakages(scene), *remedies(scene, whole, remedy)],
            "bowl": profile_plot(landscape, pair, window, theta, path, reached),
            "matrices": [
                panels.formula(given_matrices(design)),
                panels.formula(solved(design, scene.lam, inverse_gram(bowl, design.m), solution, digits)),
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


def revealing_pair(scene: Solving, design: Design) -> Pair:
    """Two parameters that can trade places at no cost, if there are any."""
    for repeat in design.fit.redundant:
        return (repeat.depends_on[0] + 1 if repeat.depends_on else 0), repeat.column + 1
    return scene.plotted[0] + 1, scene.partners[0]


def breakages(scene: Solving) -> list[Item]:
    return [
        feature_menu(scene, "feature", say("features.feature"), range(1, scene.data.n + 1), then="fit"),
        panels.toggle("redundant", say("normal_equation.redundant", j=sub(scene.data.n + 1), factor=COPY_FACTOR)),
        panels.toggle("few", say("normal_equation.few", n=scene.data.n + scene.redundant)),
    ]


def remedies(scene: Solving, design: Design, remedy: str) -> list[Item]:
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


def descent(scene: Solving, run: Run, results: dict[str, tuple[Array, float]]) -> list[Item]:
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


def adopt(scene: Solving) -> Solving:
    scene = replace(scene, feature=scene.plotted[0] + 1)
    if scene.data.origin != "example":  # the user's own data is first shown as it is
        scene = replace(scene, redundant=False, few=False, drop=False, lam=0.0)
    if not scene.data.m:
        return scene
    _, scaled_bowl = standardised(scene.data.once(whole_design, scene.redundant, scene.few).bowl)
    return replace(scene, alpha=safe_alpha(scene.alpha, scaled_bowl.alpha_limit))


LESSON = Lesson("normal_equation", Solving, draw, Need(False, 1, MOST_FEATURES), SEVERAL_FEATURES, adopt)

if __name__ == "__main__":
    show(LESSON)
