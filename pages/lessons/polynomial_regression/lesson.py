"""Polynomial regression: more terms bend the line, validation points say when to stop, and λ reins it in."""

import numpy as np

from ... import core
from ...kit import panels
from ...kit.examples import CURVES
from ...kit.formulas import num, tinted
from ...kit.lesson import Lesson
from ...kit.picture import Cell, Item, Picture
from ...kit.plots import line
from ...kit.points import data_plot, no_points, point_tools
from ...kit.scene import ONE_FEATURE
from ...kit.words import math, say
from ...kit.workspace import Workspace
from . import curves, validation
from .curve_formula import TERM_NAMES, written_out
from .curves import Curve
from .feature_table import powers_table, terms_table
from .scene import CHARTS, MODELS, PolynomialScene
from .script import script

WIDTHS, HEIGHTS = (8, 5, 4, 9), (14, 6)
TONES = {"good": "good", "poor": "warn", "underfit": "warn", "overfit": "bad", "untested": "plain"}


def draw(scene: PolynomialScene, _work: Workspace) -> Picture:
    data, title = scene.data, say("polynomial_regression.data")
    if not data.m:
        return no_points(scene, title, "data data verdict verdict / . . . .", WIDTHS, HEIGHTS)

    undefined = data.once(curves.undefined_terms) if scene.model == "terms" else ()
    terms = tuple(term for term in scene.terms if term not in undefined)
    if scene.model == "terms":
        curve = curves.terms_curve(data, terms, scene.lam)
    else:
        curve = curves.polynomial_curve(data, scene.degree, scene.lam)
    x = np.linspace(max(scene.window.left, curve.least_x), scene.window.right, 240)
    x[0] = max(x[0], curve.least_x + 1e-6 * scene.window.width)  # ln x plunges at 0
    h = curve.fit.predict(x)

    status, on_test = curves.judge(data, curve), curves.cost_on_test(data, curve)
    verdict = say(f"polynomial_regression.{status}")
    names = {chart: say(f"polynomial_regression.chart_{chart}") for chart in CHARTS}
    beside = "features" if scene.chart == "features" else "errors"
    return Picture(
        f"data data {beside} {beside} / controls formula formula verdict",
        {
            "data": data_plot(scene, title, [line(x, h, "theta", 3, name=math("h(x)"))], model=verdict),
            "controls": controls(scene, curve, on_test),
            "formula": [
                *map(panels.formula, written_out(curve, x, h, scene.window)),
                *remarks(scene, curve, [term for term in scene.terms if term in undefined]),
            ],
            beside: chart(scene, curve, terms),
            "verdict": [
                panels.options(scene, "chart", say("polynomial_regression.chart"), names),
                panels.verdict(TONES[status], verdict),
                panels.note(say(f"polynomial_regression.reading_{scene.chart}")),
            ],
        },
        {
            "J": curve.training,
            "J_validation": curve.validation,
            "J_test": on_test,
            "penalised": False if scene.lam else None,
            "theta": curve.theta,
            "status": status,
            "rank": curve.fit.rank,
            "terms_used": terms,
        },
        point_tools(data, validation=True),
        WIDTHS,
        HEIGHTS,
        predict=lambda X: curve.fit.predict(X[:, 0]),
    )


def controls(scene: PolynomialScene, curve: Curve, on_test: float | None) -> list[Item]:
    models = {model: say(f"polynomial_regression.model_{model}") for model in MODELS}
    terms = {term: math(name) for term, name in TERM_NAMES.items()}
    costs = ("training", "cost", curve.training), ("validation", "held", curve.validation), ("test", "pink", on_test)
    errors = say("features.comma").join(
        say(f"polynomial_regression.{name}_error", J=tinted(colour, num(J, 5)))
        for name, colour, J in costs
        if J is not None
    )
    return [
        panels.options(scene, "model", say("polynomial_regression.model"), models),
        panels.options(scene, "terms", say("polynomial_regression.terms"), terms)
        if scene.model == "terms"
        else panels.slider(scene, "degree", colour="theta"),
        panels.slider(scene, "lam", colour="lambda", control="lambda"),
        panels.formula(say("polynomial_regression.errors", errors=errors)),
        panels.button("set", math("θ₀ + θ₁x + θ₂√x"), model="terms", terms=["x", "sqrt"]),
    ]


def remarks(scene: PolynomialScene, curve: Curve, undefined: list[str]) -> list[Item]:
    notes = [panels.verdict("warn", say(f"polynomial_regression.undefined_{term}")) for term in undefined]
    if curve.fit.rank < curve.parameters:
        counts = {"m": scene.data.m, "parameters": curve.parameters, "rank": curve.fit.rank}
        cause = say(f"polynomial_regression.{'few_points' if curve.parameters > scene.data.m else 'few_x'}", **counts)
        pick = "lambda" if scene.lam else "degree" if isinstance(curve.fit, core.PolynomialFit) else "smallest"
        notes.append(panels.verdict("warn", cause + say(f"polynomial_regression.picked_by_{pick}")))
    elif curve.parameters <= 10 and not undefined:  # a longer formula needs the room
        notes.append(panels.note(say("polynomial_regression.objective")))
    return notes


def chart(scene: PolynomialScene, curve: Curve, terms: tuple[str, ...]) -> Cell:
    data, polynomial = scene.data, scene.model == "polynomial"
    if scene.chart == "degree":
        return validation.against_degree(data, curve, scene.lam, scene.degree if polynomial else None)
    if scene.chart == "lambda":
        return validation.against_lambda(data, curve, scene.lam)
    if scene.chart == "size":
        return validation.against_size(data, curve)
    table = powers_table(data, scene.degree) if polynomial else terms_table(data, terms)
    return [panels.heading(say("polynomial_regression.features")), panels.formula(table)]


LESSON = Lesson(
    name="polynomial_regression",
    scene=PolynomialScene,
    draw=draw,
    takes=ONE_FEATURE,
    examples=CURVES,
    script=script,
)
