"""Regularised logistic regression on polynomial features: curved boundaries, at a price in terms."""

from typing import Any

import numpy as np

from ... import Array, core
from ...kit import panels, predicting
from ...kit.classification import classifying
from ...kit.classification.classifying import InDataUnits, prepared
from ...kit.classification.fitting import Outcome, fitted, is_large, report
from ...kit.examples import CLASSES
from ...kit.formulas import fraction, num, tinted, weighted_sum
from ...kit.lesson import Lesson
from ...kit.picture import Item, Picture
from ...kit.plots import Surface
from ...kit.points import data_plot, point_tools
from ...kit.scene import TWO_FEATURES, VALIDATION
from ...kit.words import math, say
from ...kit.worked import digits_to_check
from ...kit.workspace import Workspace
from .scene import BoundaryScene
from .script import script
from .terms_growth import growth_plot, growth_words, term_names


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
    outcome = solved(scene, work)
    fit = outcome.fit

    facts: dict[str, Any] = {"terms": core.term_count(2, scene.degree)} if fit or outcome.progress is not None else {}
    surface = Surface.blank(scene.window)
    if fit and outcome.score:
        surface = Surface.of(InDataUnits(fit, prepared(scene)).decision_grid, scene.window)
        facts |= outcome.score.facts | {"J": fit.cost, "theta": in_data_units(scene, fit), "scaled": scene.scaled}
        facts |= {"separable": fit.separable, "weights": fit.theta, "penalised": True if scene.lam else None}
    under = [surface.shading(lambda z: 2 * core.sigmoid(z) - 1), surface.boundary()]
    summary = outcome.score.words if outcome.score else ""
    asked = predicting.for_class(scene, InDataUnits(fit, prepared(scene)).decision if fit else None, logistic=True)

    title, equal = say("polynomial_boundary.data"), classifying.has_equal_axes(scene)
    return Picture(
        "data controls growth / data terms terms",
        {
            "data": data_plot(scene, title, under, [asked.marker], model=summary, equal=equal),
            "controls": [
                panels.slider(scene, "degree"),
                panels.slider(scene, "lam", colour="lambda", within=(1e-4, 1000), control="lambda"),
                classifying.scaling_switch(),
                *report(scene, outcome),
                *remarks(scene, outcome),
            ],
            "terms": [
                asked.row,
                *model_lines(scene, fit),
                panels.note(growth_words(scene.degree)),
                *classifying.data_notes(scene),
            ],
            "growth": growth_plot(scene.degree),
        },
        {**facts, **asked.facts},
        point_tools(scene.data, validation=True),
        widths=(3, 2, 2),
        heights=(1, 1),
        predict=InDataUnits(fit, prepared(scene)).predict if fit else None,
        progress=outcome.progress,
    )


def in_data_units(scene: BoundaryScene, fit: core.LogisticFit) -> Array | None:
    """θ for the unscaled terms, unless it is beyond floating point."""
    if not scene.scaled:
        return fit.theta
    scaling = prepared(scene).scaling
    try:
        return core.numerics.monomials.unscaling_matrix(fit.exponents, scaling.mu, scaling.s) @ fit.theta
    except core.NumericalError:
        return None


def model_lines(scene: BoundaryScene, fit: core.LogisticFit | None) -> list[Item]:
    cost = math(
        "J = −{mean} Σ [y ln h + (1 − y) ln(1 − h)] + {weight} Σ θⱼ²{value}",
        mean=fraction(1, "m"),
        weight=fraction(math("λ"), "2m"),
        value=" = " + tinted("cost", num(fit.cost)) if fit else "",
    )
    lines = [panels.formula(say("polynomial_boundary.hypothesis", g=fraction(1, math("1 + e<sup>−z</sup>"))))]
    if fit:
        z = math("z = {terms}", terms=weighted_sum(fit.theta, term_names(scene.degree), z_digits(scene, fit)))
        z += say("polynomial_boundary.scaled_terms") * scene.scaled
        lines.append(panels.formula(z) if scene.degree <= 6 else panels.note(z))
    return [*lines, panels.formula(cost)]


def z_digits(scene: BoundaryScene, fit: core.LogisticFit) -> int:
    """Enough for the formula as written to put each drawn point on its own side of the boundary."""
    terms = core.polynomial_features(prepared(scene).to_model(scene.data.drawn[:, :2]), scene.degree)
    return digits_to_check(lambda theta: np.sign(terms @ theta), fit.theta, least=3)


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
    return [panels.note(say(f"polynomial_boundary.{advice}"))]


EXAMPLES = {"moons": CLASSES["moons"], **CLASSES}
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
