"""Regularised logistic regression on polynomial features: curved boundaries, at a price in terms."""

from typing import Any

import numpy as np

from ... import Array, core
from ...kit import panels, predicting
from ...kit.classification import classifying
from ...kit.classification.classifying import InDataUnits, prepared
from ...kit.classification.fitting import Outcome, fitted, is_large, report
from ...kit.examples import CLASSES
from ...kit.lesson import Lesson
from ...kit.picture import Item, Picture, named
from ...kit.plots import Layer, Plot, Surface
from ...kit.points import data_plot, point_tools
from ...kit.scene import TWO_FEATURES, VALIDATION, Dataset
from ...kit.words import NO_TEXT, Text, math, say
from ...kit.workspace import Workspace
from . import by_hand, equations
from .scene import BoundaryScene
from .script import script
from .terms_growth import growth_plot, growth_words

WIDTHS = (3, 2, 2)


def solved(scene: BoundaryScene, work: Workspace) -> Outcome[core.LogisticFit]:
    examples = prepared(scene)
    return fitted(
        scene,
        work,
        (scene.degree, scene.lam),
        lambda start: core.fit_logistic(examples.X, examples.y, scene.degree, scene.lam, start),
        large=is_large(len(examples.y), core.term_count(2, scene.degree)),
    )


def draw(scene: BoundaryScene, work: Workspace) -> Picture:
    return set_by_hand(scene) if scene.method == "hand" else learned(scene, work)


def set_by_hand(scene: BoundaryScene) -> Picture:
    model = by_hand.HandModel(scene)
    surface = Surface.of(model.decision_grid, scene.window)
    asked = predicting.for_class(scene, model.decision, logistic=True)
    facts: dict[str, Any] = {"terms": len(model.theta), "theta": model.theta, **asked.facts}
    verdict, summary = classifying.obstacle(scene), NO_TEXT
    if scene.data.m:
        found, cost = model.judged()
        facts |= found.facts | {"J": cost}
        verdict, summary = [panels.verdict("plain" if found.facts["wrong"] else "good", found.words)], found.words
    return Picture(
        "data controls landscape / data terms terms",
        {
            "data": boundary_plot(scene, surface, asked.marker, summary),
            "controls": [method(scene), *by_hand.controls(model)],
            "terms": [*by_hand.equations(model), *equations.hypothesis(), asked.row, *named("score", *verdict)],
            "landscape": by_hand.landscape(model, surface),
        },
        facts,
        point_tools(scene.data, validation=True),
        widths=WIDTHS,
        heights=(3, 2),
        predict=model.predict,
    )


def learned(scene: BoundaryScene, work: Workspace) -> Picture:
    outcome = solved(scene, work)
    fit = outcome.fit
    model = InDataUnits(fit, prepared(scene)) if fit else None

    facts: dict[str, Any] = {}
    if fit or outcome.progress is not None:
        facts = {"terms": core.term_count(2, scene.degree), "terms_for_100": core.term_count(100, scene.degree)}
    if fit and outcome.score:
        facts |= outcome.score.facts | {"J": fit.cost, "theta": in_data_units(scene, fit), "scaled": scene.scaled}
        facts |= {"separable": fit.separable, "weights": fit.theta, "penalised": True if scene.lam else None}
    surface = Surface.of(model.decision_grid, scene.window) if model else Surface.blank(scene.window)
    asked = predicting.for_class(scene, model.decision if model else None, logistic=True)
    return Picture(
        "data controls growth / data terms terms",
        {
            "data": boundary_plot(scene, surface, asked.marker, outcome.score.words if outcome.score else NO_TEXT),
            "controls": [
                method(scene),
                panels.slider(scene, "degree"),
                panels.slider(scene, "lam", colour="lambda", within=(1e-4, 1000), control="lambda"),
                classifying.scaling_switch(),
                *named("score", *report(scene, outcome)),
                *remarks(scene, outcome),
            ],
            "terms": [
                asked.row,
                *equations.hypothesis(),
                *equations.learned(scene, fit),
                panels.note(growth_words(scene.degree)),
                *classifying.data_notes(scene),
            ],
            "growth": growth_plot(scene.degree),
        },
        {**facts, **asked.facts},
        point_tools(scene.data, validation=True),
        widths=WIDTHS,
        heights=(1, 1),
        predict=model.predict if model else None,
        progress=outcome.progress,
    )


def method(scene: BoundaryScene) -> Item:
    names = {name: say(f"polynomial_boundary.{name}") for name in ("hand", "learned")}
    return panels.options(scene, "method", math("θ"), names)


def boundary_plot(scene: BoundaryScene, surface: Surface, marker: Layer, summary: Text) -> Plot:
    under = [
        *named("shading", surface.shading(lambda z: np.tanh(z / 2), name=math("h(x)"), read=core.sigmoid)),
        *named("boundary", surface.boundary()),
    ]
    title, equal = say("polynomial_boundary.data"), classifying.has_equal_axes(scene)
    return data_plot(scene, title, under, [marker], model=summary, equal=equal)


def in_data_units(scene: BoundaryScene, fit: core.LogisticFit) -> Array | None:
    """θ for the unscaled terms, unless it is beyond floating point."""
    if not scene.scaled:
        return fit.theta
    scaling = prepared(scene).scaling
    try:
        return core.numerics.monomials.unscaling_matrix(fit.exponents, scaling.mu, scaling.s) @ fit.theta
    except core.NumericalError:
        return None


def remarks(scene: BoundaryScene, outcome: Outcome[core.LogisticFit]) -> list[Item]:
    fit, score = outcome.fit, outcome.score
    if not (fit and score):
        return []
    if fit.separable:
        return [classifying.no_minimum(scene, scene.lam)]
    if score.underfits or score.is_flattened or score.only_class is not None:
        advice = "underfits"
    else:
        advice = "overfits" if score.overfits else "advice" if score.count[VALIDATION] else "nothing_held"
    words = say(f"polynomial_boundary.{advice}")
    return [panels.why(words) if advice == "advice" else panels.note(words)]


def darts(random: np.random.Generator, size: int, noise: float) -> Dataset:
    """Class 1 missed a board of radius 1.5."""
    missed, along = np.arange(size) % 2, (np.arange(size) + 0.5) / size
    radius = np.where(missed, 1.75 + 0.75 * along, 1.3 * np.sqrt(along))
    turn = 2.4 * (np.arange(size) // 2) + random.uniform(0, 0.5, size)
    X = radius * np.array([np.cos(turn), np.sin(turn)]) + 0.15 * noise * random.normal(size=(2, size))
    return Dataset.of(X.T.round(3), missed, ("across", "up", "off_board"), classes=("0", "1"))


EXAMPLES = {"moons": CLASSES["moons"], "darts": darts, **CLASSES}
LESSON = Lesson(
    name="polynomial_boundary",
    scene=BoundaryScene,
    draw=draw,
    takes=TWO_FEATURES,
    examples=EXAMPLES,
    on_new_data=classifying.with_default_scaling,
    commands=predicting.COMMANDS,
    carries_to="gaussian_kernel",
    script=script,
)
