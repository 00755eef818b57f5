"""Logistic regression: the sigmoid turns a line into a probability, and a threshold turns that into a class."""

from dataclasses import replace
from typing import Any

import numpy as np

from ... import core
from ...kit import panels, predicting
from ...kit.classification.classifying import prepared
from ...kit.classification.scoring import score
from ...kit.lesson import Lesson
from ...kit.picture import Item, Picture, Tool, named
from ...kit.points import no_points, plain_style, point_tools
from ...kit.regression.learning_rate import safe_alpha
from ...kit.scene import TRAINING, DataShape
from ...kit.words import NO_TEXT, say
from ...kit.workspace import Workspace
from .controls import controls, status_of, verdict
from .counts import counts_table, four_counts, rates
from .curves import loss_plot, sigmoid_plot
from .data_view import chosen_point, crossing, line_facts, model_plot
from .equations import equations
from .examples import EXAMPLES
from .landscape import contour_plot, place
from .model import least_z, solve
from .scene import ZERO, LogisticScene
from .script import script

WIDTHS, HEIGHTS = (10, 9, 14), (13, 7)
_SCALED_ALPHA = 3.0
_STRETCHED = 150  # from this ratio of the curvatures of J, descent needs scaled features


def draw(scene: LogisticScene, work: Workspace) -> Picture:
    data, level = scene.data, least_z(scene.threshold)
    if not data.m:
        empty = no_points(scene, say("logistic_regression.title"), "data data verdict / . . .", WIDTHS, HEIGHTS)
        return replace(empty, tools=tools(scene))

    solution = solve(scene, work)
    model, status = solution.model, status_of(scene, solution)
    point = chosen_point(scene, model) if model and len(data.drawn) else None
    asked = predicting.for_class(scene, model.decision if model else None, logistic=True, threshold=level)

    facts: dict[str, Any] = {}
    judged: list[Item] = []
    summary = NO_TEXT
    if model:
        found = score(lambda X: core.hypothesis(X, model.weights) - level, model.examples, model.z - level)
        counts, summary = four_counts(model.z >= level, model.examples.y), found.words
        facts = {"J": model.cost, "theta": model.theta, "scaled": scene.scaled, "status": status}
        facts |= {"boundary": crossing(model.theta, level), "g": float(core.sigmoid(scene.z))}
        facts |= {"step": scene.step, "h": point and point.h, "loss": point and point.loss}
        facts["least"] = solution.best.cost if solution.best and not solution.separable else None
        facts |= {**found.facts, **counts, **line_facts(scene), **asked.facts}
        judged = named("counts", panels.formula(counts_table(counts)))
        judged += [panels.note(found.words)] * (data.m < data.size) + [panels.why(rates(counts))]

    if scene.beside == "cost":
        beside = contour_plot(scene, solution)
    else:
        beside = sigmoid_plot(scene, model) if scene.beside == "sigmoid" else loss_plot(scene, model, point)
    views = {name: say(f"logistic_regression.view_{name}") for name in ("sigmoid", "loss", "cost")}
    return Picture(
        "data data beside / controls counts formulas",
        {
            "data": model_plot(scene, model, asked.marker, summary),
            "controls": [
                *controls(scene, solution),
                *verdict(scene, solution, status),
                *[panels.toggle("line", say("logistic_regression.compare"))] * (scene.method != "descent"),
            ],
            "beside": beside,
            "formulas": [panels.options(scene, "beside", NO_TEXT, views), *equations(scene, model, point)],
            "counts": [panels.slider(scene, "threshold"), asked.row, *judged],
        },
        facts,
        tools(scene),
        widths=WIDTHS,
        heights=HEIGHTS,
        predict=(lambda X: (model.decision(X) >= level).astype(int)) if model else None,
        progress=solution.progress,
    )


def tools(scene: LogisticScene) -> list[Tool]:
    """With one feature the height of a click gives the class, so one tool places both."""
    if scene.data.n > 1:
        return point_tools(scene.data)
    return [Tool("point", "data", [0, 0, TRAINING], plain_style(scene.data, TRAINING))]


def suited_to_data(scene: LogisticScene) -> LogisticScene:
    scene = replace(scene, theta=ZERO, step=0, chosen=0, query=(), scaled=False)
    if scene.data.m:
        X = prepared(scene).X
        X = np.column_stack([np.ones(len(X)), X])
        gentle, *_, steep = np.linalg.eigvalsh(X.T @ X)
        scaled = bool(steep > _STRETCHED * gentle)
        limit = 8 * len(X) / steep  # g's slope is at most ¼, so any α below four times a line's limit is safe
        scene = replace(scene, scaled=scaled, alpha=_SCALED_ALPHA if scaled else safe_alpha(LogisticScene.alpha, limit))
    return scene if scene.data.origin == "example" else replace(scene, method="best", threshold=0.5)


LESSON = Lesson(
    name="logistic_regression",
    scene=LogisticScene,
    draw=draw,
    takes=DataShape(labels=True, least_features=1, most_features=2),
    examples=EXAMPLES,
    on_new_data=suited_to_data,
    commands={**predicting.COMMANDS, "place": place},
    script=script,
)
