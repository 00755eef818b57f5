"""Similarity to landmarks as features: weigh the bumps by hand, then learn θ, then make every example a landmark."""

from typing import Any

import numpy as np

from ... import Array, core
from ...kit import panels, predicting
from ...kit.classification import classifying, scoring
from ...kit.classification.classifying import InDataUnits, prepared
from ...kit.classification.fitting import Outcome, report
from ...kit.examples import CLASSES, no_examples
from ...kit.formulas import num, theta
from ...kit.lesson import Lesson
from ...kit.picture import Cell, Item, Picture, named
from ...kit.plots import Surface
from ...kit.points import data_plot, point_tools
from ...kit.scene import TWO_FEATURES
from ...kit.scene.fields import linear_stops
from ...kit.scene.paths import cell_path
from ...kit.words import math, say, tex
from ...kit.workspace import Workspace
from . import landscape, views
from .feature_space import feature_space
from .scene import VIEWS, LandmarksScene
from .script import script
from .weights import by_hand, keep_theta, learn, learned, suited_to_data, untrained

LISTED = 4  # landmarks with a slider at a time
LARGE_THETAS = (2.5, 3, 4, 5, 6, 8, 10, 15, 20, 30)
SIMILARITY = tex(r"f_i = \exp(−\lights{links}{‖x − ℓ^{(i)}‖^2} / 2σ^2)")
THETA_STOPS = sorted({*linear_stops(-2, 2, 0.1), *LARGE_THETAS, *(-stop for stop in LARGE_THETAS)})


def draw(scene: LandmarksScene, work: Workspace) -> Picture:
    examples, learning = prepared(scene), scene.learn or scene.every
    outcome = learned(scene, work) if learning else Outcome[core.LandmarkFit]()
    # Until there is something to learn from, θ stays as it was set.
    learns = learning and (classifying.awaits_sample(scene) or not classifying.obstacle(scene))
    shown = outcome.fit is not None or not learns
    model = outcome.fit or (untrained(scene) if learns else by_hand(scene))
    if not learning and scene.data.m and not classifying.awaits_sample(scene):
        outcome = Outcome(score=scoring.score(model.decision, examples))
    on_data, count = InDataUnits(model, examples), len(model.landmarks)
    every = scene.every and learns

    first = max(0, min(scene.chosen // LISTED * LISTED, count - LISTED))
    listed = range(first, min(first + LISTED, count))
    second = scene.probe if 1 < scene.probe < len(scene.probes) else 1
    probes = scene.probes[:1] + scene.probes[second : second + 1]

    surface = Surface.of(on_data.decision_grid, scene.window)
    name = math("θ₀ + Σ θᵢfᵢ")
    at_examples = examples.to_data(model.landmarks)
    under = [
        *named("field", surface.shading(lambda z: np.tanh(2 * z / (1 + 3 * learns)), name=name)),
        *named("boundary", surface.boundary()),
        *named("links", views.links(probes, at_examples[listed] if count <= LISTED else at_examples[:0])),
    ]
    asked = predicting.for_class(scene, on_data.decision if shown else None)
    marks = named("landmarks", views.example_rings(at_examples) if every else views.landmark_handles(count))
    over = [*marks, *named("probes", views.probe_handles()), asked.marker]
    summary = say("landmarks.summary", count=count, sigma=num(scene.sigma))
    equal = classifying.has_equal_axes(scene)
    cells: dict[str, Cell] = {"data": data_plot(scene, say("landmarks.data"), under, over, model=summary, equal=equal)}
    if scene.shown == "features":
        cells["features"] = feature_space(scene, model, scene.probes)
    elif scene.shown == "samples":
        cells["places"] = landscape.samples(scene, on_data if shown else None, marks)
    elif scene.shown == "land":
        cells["land"] = landscape.land(scene, model, summary)
    else:
        cells |= landscape.bumps(scene, model, summary)

    facts: dict[str, Any] = {"landmark_count": count, "learned": learns, "sample_size": len(examples.y)}
    facts |= outcome.score.facts if outcome.score else {}
    facts |= {"places": at_examples, **asked.facts}
    if shown:
        sums = [on_data.decision(probe[:2]).item() for probe in probes]
        facts["theta"] = model.theta
        facts |= dict(zip(("first_sum", "second_sum"), sums, strict=False))
    if outcome.fit:
        facts |= {"J": outcome.fit.cost, "separable": outcome.fit.separable, "weights": model.theta}
        facts["penalised"] = True if scene.lam else None
    status = report(scene, outcome) if learning or scene.data.m else [panels.verdict("plain", say("landmarks.invite"))]
    arithmetic = views.probe_lines if scene.shown == "bumps" else views.probe_sums
    cells["controls"] = controls(scene, model.theta, listed, locked=learns)
    cells["probes"] = arithmetic(scene, model, probes, listed) if shown else []
    cells["verdict"] = [
        panels.options(scene, "shown", say("landmarks.shown"), {key: say(f"landmarks.{key}_option") for key in VIEWS}),
        *[panels.player(scene, "samples", landscape.SAMPLE_STOPS)] * (scene.shown == "samples"),
        *named("score", *status),
        asked.row,
        *remarks(scene, model),
        *classifying.too_fine_notes(scene, scene.sigma),
        *classifying.data_notes(scene),
    ]
    layout, widths = layout_of(scene.shown, count)
    return Picture(
        layout,
        cells,
        facts,
        [*point_tools(scene.data), *([] if every else [views.landmark_tool()]), views.probe_tool(scene.probes)],
        widths=widths,
        heights=(11, 9),
        predict=on_data.predict if shown else None,
        progress=outcome.progress,
        computed={"landmarks": None if every else (2, model.theta[1:] if shown else np.empty(0))} if learns else {},
    )


def layout_of(view: str, count: int) -> tuple[str, tuple[float, ...]]:
    widths = (2.7, 2.1, 2.2)
    if view == "features":
        return "data controls features / data probes verdict", widths
    if view != "bumps" or not count:
        large = "places" if view == "samples" else "land"
        return f"{large} controls data / {large} probes verdict", widths
    top, bottom = f"bump1 bump{min(count, 2)}", "bump3 land" if count > 2 else "land land"
    return f"{top} controls data / {bottom} probes verdict", (1.5, 1.5, 2, 2.1)


def controls(scene: LandmarksScene, thetas: Array, listed: range, locked: bool) -> list[Item]:
    def weight(path: str, index: int) -> Item:
        value = float(f"{thetas[index]:.4g}") if locked else None
        return panels.slider(scene, path, theta(index), "theta", stops=THETA_STOPS, value=value, locked=locked)

    squared = math("σ² = {value}", value=num(scene.sigma**2, 3))
    return [
        *named("rule", panels.formula(say("landmarks.predict_rule"))),
        panels.formula(SIMILARITY),
        panels.row(
            panels.toggle("learn", say("landmarks.learn"), then="keep_theta"),
            panels.toggle("every", say("landmarks.every"), then="learn"),
            classifying.scaling_switch(then="convert_sigma"),
        ),
        panels.slider(scene, "sigma", colour="sigma", within=classifying.sigma_range(scene), beside=squared),
        weight("intercept", 0),
        *(weight(cell_path("landmarks", i, 2), i + 1) for i in listed),
        *([panels.slider(scene, "lam", colour="lambda", control="lambda")] if scene.learn or scene.every else []),
    ]


def remarks(scene: LandmarksScene, model: core.LandmarkModel) -> list[Item]:
    count, m = len(model.landmarks), len(prepared(scene).y)
    if isinstance(model, core.LandmarkFit) and model.separable:
        return [classifying.no_minimum(scene, scene.lam)]
    if not count:
        return [panels.note(say("landmarks.no_landmarks"))]
    if scene.every and m > core.MAX_LANDMARKS:
        return [panels.note(say("landmarks.some_examples"))]
    if count > LISTED and not scene.every:
        return [panels.note(say("landmarks.choose"))]
    if count == 1 and model.theta[0] and -model.theta[1] / model.theta[0] > 1:
        radius = model.sigma * np.sqrt(2 * np.log(-model.theta[1] / model.theta[0]))
        return [panels.note(say("landmarks.circle", radius=num(radius)))]
    return [panels.why(say(f"landmarks.{'all_examples' if scene.every else 'learning' if scene.learn else 'rule'}"))]


COMMANDS = {"keep_theta": keep_theta, "convert_sigma": classifying.convert_sigma, "learn": learn, **predicting.COMMANDS}
LESSON = Lesson(
    name="landmarks",
    scene=LandmarksScene,
    draw=draw,
    takes=TWO_FEATURES,
    examples={"none": no_examples, **CLASSES},
    on_new_data=suited_to_data,
    commands=COMMANDS,
    carries_to="svm",
    script=script,
)
