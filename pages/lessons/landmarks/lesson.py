"""Similarity to landmarks as features: weigh the bumps by hand, then learn θ, then make every example a landmark."""

from typing import Any

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.classification import classifying, scoring
from ...kit.classification.classifying import InDataUnits, prepared
from ...kit.classification.fitting import Outcome, report
from ...kit.examples import CLASSES, no_examples
from ...kit.formulas import fraction, num, theta
from ...kit.lesson import Lesson
from ...kit.picture import Item, Picture
from ...kit.plots import Surface
from ...kit.points import data_plot, point_tools
from ...kit.scene import TWO_FEATURES
from ...kit.scene.fields import linear_stops
from ...kit.scene.paths import cell_path
from ...kit.words import math, say
from ...kit.workspace import Workspace
from . import views
from .feature_space import feature_space
from .scene import LandmarksScene
from .script import script
from .weights import by_hand, keep_theta, learn, learned, suited_to_data, untrained

LISTED = 4  # landmarks with a slider at a time
LARGE_THETAS = (2.5, 3, 4, 5, 6, 8, 10, 15, 20, 30)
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
    under = [surface.shading(lambda z: np.tanh(2 * z / (1 + 3 * learns))), surface.boundary()]
    at_examples = examples.to_data(model.landmarks)
    over = [views.example_rings(at_examples) if every else views.landmark_handles(count), views.probe_handles()]
    title, equal = math("θ₀ + Σ θᵢfᵢ"), classifying.has_equal_axes(scene)
    summary = say("landmarks.summary", count=count, sigma=num(scene.sigma))

    facts: dict[str, Any] = {"landmark_count": count, "learned": learns, "sample_size": len(examples.y)}
    facts |= outcome.score.facts if outcome.score else {}
    if shown:
        sums = [on_data.decision(probe[:2]).item() for probe in probes]
        facts["theta"] = model.theta
        facts |= dict(zip(("first_sum", "second_sum"), sums, strict=False))
    if outcome.fit:
        facts |= {"J": outcome.fit.cost, "separable": outcome.fit.separable, "weights": model.theta}
        facts["penalised"] = True if scene.lam else None
    status = report(scene, outcome) if learning or scene.data.m else [panels.verdict("plain", say("landmarks.invite"))]
    return Picture(
        "data controls features / data probes verdict",
        {
            "data": data_plot(scene, say("landmarks.data", sum=title), under, over, model=summary, equal=equal),
            "controls": controls(scene, model.theta, listed, locked=learns),
            "probes": views.probe_sums(scene, model, probes, listed) if shown else [],
            "features": feature_space(scene, model, scene.probes),
            "verdict": [
                *status,
                *remarks(scene, model),
                *classifying.too_fine_notes(scene, scene.sigma),
                *classifying.data_notes(scene),
            ],
        },
        facts,
        [*point_tools(scene.data), *([] if every else [views.landmark_tool()]), views.probe_tool(scene.probes)],
        widths=(3, 2, 2),
        predict=on_data.predict if shown else None,
        progress=outcome.progress,
        computed={"landmarks": None if every else (2, model.theta[1:] if shown else np.empty(0))} if learns else {},
    )


def controls(scene: LandmarksScene, thetas: Array, listed: range, locked: bool) -> list[Item]:
    def weight(path: str, index: int) -> Item:
        value = float(f"{thetas[index]:.4g}") if locked else None
        return panels.slider(scene, path, theta(index), "theta", stops=THETA_STOPS, value=value, locked=locked)

    squared = math("σ² = {value}", value=num(scene.sigma**2, 3))
    return [
        panels.formula(math("fᵢ = exp(−{ratio})", ratio=fraction("‖x − ℓ⁽ⁱ⁾‖²", math("2σ²")))),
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
    if scene.every:
        words = say("landmarks.all_examples" if m <= core.MAX_LANDMARKS else "landmarks.some_examples")
    elif not count:
        words = say("landmarks.no_landmarks")
    elif count == 1 and model.theta[0] and -model.theta[1] / model.theta[0] > 1:
        words = say("landmarks.circle", radius=num(model.sigma * np.sqrt(2 * np.log(-model.theta[1] / model.theta[0]))))
    else:
        words = say("landmarks.choose" if count > LISTED else "landmarks.learning" if scene.learn else "landmarks.rule")
    return [panels.note(words)]


COMMANDS = {"keep_theta": keep_theta, "convert_sigma": classifying.convert_sigma, "learn": learn}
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
