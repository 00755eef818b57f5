"""Several features: the same descent on raw and on scaled columns, and one model in two systems of units."""

from dataclasses import replace
from functools import partial

import numpy as np

from ... import core
from ...kit import panels
from ...kit.examples import SEVERAL_FEATURES
from ...kit.formulas import fraction
from ...kit.lesson import Args, Lesson
from ...kit.picture import Item, Picture
from ...kit.plots import Plot, dots_at
from ...kit.points import no_points, point_tools
from ...kit.regression.bowls import bowl_of, held_out_costs, step_stops
from ...kit.regression.features import Pair, feature_menu, feature_name, listed, pair_window, prediction_plot
from ...kit.regression.learning_rate import alpha_slider, safe_alpha
from ...kit.regression.runs import Run, run_to
from ...kit.scene import ANY_FEATURES, Dataset
from ...kit.scene.dataset import MOST_FEATURES
from ...kit.words import math, say
from ...kit.workspace import Workspace
from .scene import LAST_STEP, ScalingScene
from .script import script
from .slices import slice_plot
from .units import TwoUnits

HEIGHTS = (36, 9.6, 16.4)
STOPS = step_stops(LAST_STEP).tolist()


def draw(scene: ScalingScene, _work: Workspace) -> Picture:
    data, pair = scene.data, scene.pair
    if not data.m:
        return no_points(scene, say("features.data"), "data verdict verdict / . . . / . . .", heights=HEIGHTS)

    scaler, scaled_bowl = data.once(scaled_problem, scene.scaling)
    scaled, window = run_to(scaled_bowl, scene.alpha, scene.step), pair_window(scaled_bowl, pair, square=True)
    raw, raw_plot = data.once(raw_descent, scene.raw_alpha, scaled.step, pair, scene.equal)

    model = TwoUnits(scaler, scaled, raw.bowl)
    typed = {row[0]: row[1] for row in scene.query}
    x = np.array([typed.get(j + 1, mean) for j, mean in enumerate(scaler.mu)])
    answers, features = model.answers(x), sorted(filter(None, pair))
    asked = dots_at((x[pair[0] - 1], answers["prediction"]), "alpha", 16, "star", say("feature_scaling.input"))
    return Picture(
        "data raw scaled / shown raw_run scaled_run / step units predict",
        {
            "data": prediction_plot(scene, model.predict, [asked]),
            "shown": choices(scene),
            "raw": raw_plot,
            "raw_run": [alpha_slider(scene, "raw_alpha", raw.bowl.alpha_limit), raw.verdict()],
            "scaled": slice_plot(say("feature_scaling.scaled"), scaled, pair, window, equal=True),
            "scaled_run": [alpha_slider(scene, "alpha", scaled_bowl.alpha_limit), scaled.verdict()],
            "step": [panels.player(scene, "step", scaled.stops(STOPS)), *definitions(scene, scaler)],
            "units": model.parameter_panel(features),
            "predict": model.prediction_panel(x, answers, features),
        },
        {
            "J": scaled.cost,
            **held_out_costs(data, model.theta),
            "theta": model.theta,
            "scaled": True,
            "scaled_theta": scaled.theta,
            "best": raw.bowl.theta,
            "x": x,
            **answers,
            "step": scaled.step,
            "status": scaled.status,
            "steps_needed": scaled.steps_needed,
            "raw_status": raw.status,
            "raw_steps_needed": raw.steps_needed,
            "raw_alpha_limit": raw.bowl.alpha_limit,
        },
        point_tools(data),
        heights=HEIGHTS,
        predict=model.predict,
    )


def scaled_problem(data: Dataset, method: str) -> tuple[core.Scaling, core.Bowl]:
    scaler = core.scale_features(data.X, method)
    return scaler, core.bowl(scaler.apply(data.X), data.y)


def raw_descent(data: Dataset, alpha: float, step: int, pair: Pair, equal: bool) -> tuple[Run, Plot]:
    """Remembered while only the scaled run changes."""
    run = run_to(data.once(bowl_of), alpha, step)
    return run, slice_plot(say("feature_scaling.raw"), run, pair, pair_window(run.bowl, pair, equal), equal)


def choices(scene: ScalingScene) -> list[Item]:
    methods = {"std": say("feature_scaling.std"), "range": say("feature_scaling.range")}
    return [
        panels.row(
            feature_menu(scene, "feature", say("features.feature"), range(1, scene.data.n + 1), then="fit"),
            feature_menu(scene, "partner", say("feature_scaling.partner"), scene.partners),
        ),
        panels.row(
            panels.options(scene, "scaling", math("s ="), methods),
            panels.toggle("equal", say("feature_scaling.equal")),
        ),
    ]


def definitions(scene: ScalingScene, scaler: core.Scaling) -> list[Item]:
    constant = [feature_name(scene.data, column + 1) for column in scaler.constant]
    return [
        panels.formula(math("h(x) = θᵀx, &emsp; xⱼ := {scaled}", scaled=fraction("xⱼ − μⱼ", "sⱼ"))),
        panels.note(
            say("feature_scaling.constant", names=listed(constant)) if constant else say("feature_scaling.cut")
        ),
    ]


def ask(j: int, scene: ScalingScene, args: Args) -> ScalingScene:
    return scene.with_values({"query": [*(row for row in scene.query if row[0] != j), (j, args["value"])]})


def suited_to_data(scene: ScalingScene) -> ScalingScene:
    data = scene.data
    if not data.m:
        return scene
    ranges = dict(enumerate(zip(data.X.min(axis=0), data.X.max(axis=0), strict=True), start=1))
    suits = all(j in ranges and ranges[int(j)][0] <= x <= ranges[int(j)][1] for j, x in scene.query)
    return replace(
        scene,
        feature=scene.pair[0],
        partner=scene.pair[1] or scene.partners[0],
        alpha=safe_alpha(scene.alpha, data.once(scaled_problem, scene.scaling)[1].alpha_limit),
        raw_alpha=float(f"{0.85 * data.once(bowl_of).alpha_limit:.2g}"),  # nearly the best that raw descent can do
        query=scene.query if suits else (),
    )


COMMANDS = {f"x{j}": partial(ask, j) for j in range(1, MOST_FEATURES + 1)}
LESSON = Lesson(
    name="feature_scaling",
    scene=ScalingScene,
    draw=draw,
    takes=ANY_FEATURES,
    examples=SEVERAL_FEATURES,
    on_new_data=suited_to_data,
    commands=COMMANDS,
    script=script,
    carries_to="normal_equation",
)
