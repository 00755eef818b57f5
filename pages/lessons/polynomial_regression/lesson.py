"""Polynomial regression: more terms bend the line, validation points say when to stop, and λ reins it in."""

from ... import Array, core
from ...kit import panels, predicting
from ...kit.examples import CURVES
from ...kit.formulas import lights, num, tinted
from ...kit.lesson import Args, Lesson
from ...kit.picture import Cell, Item, Picture, named
from ...kit.plots import line
from ...kit.points import data_plot, no_points, point_tools, residuals
from ...kit.scene import ONE_FEATURE
from ...kit.words import html, math, say, tex
from ...kit.workspace import Workspace
from . import curves, validation
from .curve_formula import TERM_NAMES, written_out
from .curves import Curve
from .feature_table import powers_table, terms_table
from .scene import CHARTS, MODELS, PolynomialScene
from .script import script

WIDTHS, HEIGHTS = (8, 5, 4, 9), (14, 6)
TONES = {"good": "good", "poor": "warn", "underfit": "warn", "overfit": "bad", "untested": "plain"}
_COST = r"\textstyle \min_θ \frac{1}{2m} \sum_{i=1}^m \lights{residuals}{(h_θ(x^{(i)}) - y^{(i)})^2}"
_COST += r" + \frac{λ}{2m} \sum_{j=1}^n θ_j^2"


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
    x, h = curve.drawn(scene.window)
    seen_x, seen_y = data.drawn_training[:, :2].T
    under = [
        *named("residuals", residuals(seen_x, seen_y, curve.fit.predict(seen_x))),
        *named("h", line(x, h, "theta", 3, name=math("h(x)"))),
    ]

    def predict(X: Array) -> Array:
        return curve.fit.predict(X[:, 0])

    asked = predicting.for_number(scene, predict)
    status, on_test = curves.judge(data, curve), curves.cost_on_test(data, curve)
    verdict = say(f"polynomial_regression.{status}")
    names = {chart: say(f"polynomial_regression.chart_{chart}") for chart in CHARTS}
    beside = "features" if scene.chart == "features" else "errors"
    return Picture(
        f"data data {beside} {beside} / controls formula formula verdict",
        {
            "data": data_plot(scene, title, under, [asked.marker], model=verdict),
            "controls": controls(scene, curve, on_test),
            "formula": [
                *named("formula", *map(panels.formula, written_out(curve, x, h, scene.window))),
                *named("cost", panels.formula(tex(_COST))) * (curve.parameters <= 10),  # a longer h needs the room
                *remarks(scene, curve, [term for term in scene.terms if term in undefined]),
            ],
            beside: chart(scene, curve, terms),
            "verdict": [
                panels.options(scene, "chart", say("features.show"), names),
                *named("verdict", panels.verdict(TONES[status], verdict)),
                panels.note(say(f"polynomial_regression.reading_{scene.chart}")),
                asked.row,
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
            "x": predicting.typed_x(scene),
            **asked.facts,
        },
        point_tools(data, validation=True),
        WIDTHS,
        HEIGHTS,
        predict=predict,
    )


def controls(scene: PolynomialScene, curve: Curve, on_test: float | None) -> list[Item]:
    models = {model: say(f"polynomial_regression.model_{model}") for model in MODELS}
    terms = {term: math(name) for term, name in TERM_NAMES.items()}
    costs = ("training", "cost", curve.training), ("validation", "held", curve.validation), ("test", "pink", on_test)
    errors = say("features.comma").join(
        lights(name, say(f"polynomial_regression.{name}_error", J=tinted(colour, num(J, 5))))
        for name, colour, J in costs
        if J is not None
    )
    return [
        panels.options(scene, "model", say("polynomial_regression.model"), models),
        panels.options(scene, "terms", say("polynomial_regression.terms"), terms)
        if scene.model == "terms"
        else panels.slider(scene, "degree", colour="theta"),
        panels.slider(scene, "lam", colour="lambda", control="lambda"),
        *named("costs", panels.formula(say("polynomial_regression.errors", errors=errors))),
        panels.button("set", math("θ₀ + θ₁x + θ₂√x"), model="terms", terms=["x", "sqrt"]),
    ]


def remarks(scene: PolynomialScene, curve: Curve, undefined: list[str]) -> list[Item]:
    largest = core.numerics.terms.LARGEST_EXPONENT
    faults = [say(f"polynomial_regression.undefined_{term}", largest=largest) for term in undefined]
    faults += [say("polynomial_regression.too_fine")] * curve.is_too_fine(scene.window)
    notes = [panels.verdict("warn", html(" ").join(faults))] * bool(faults)
    if curve.fit.rank < curve.parameters:
        counts = {"m": scene.data.m, "parameters": curve.parameters, "rank": curve.fit.rank}
        cause = say(f"polynomial_regression.{'few_points' if curve.parameters > scene.data.m else 'few_x'}", **counts)
        pick = "lambda" if scene.lam else "degree" if isinstance(curve.fit, core.PolynomialFit) else "smallest"
        notes.append(panels.verdict("warn", cause + say(f"polynomial_regression.picked_by_{pick}")))
    elif scene.lam and not faults:
        notes.append(panels.why(say("polynomial_regression.objective")))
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
    return [panels.heading(say("polynomial_regression.features")), *named("table", panels.formula(table))]


def training_only(scene: PolynomialScene, _args: Args) -> PolynomialScene:
    """For the tour, which brings the same validation points back once it has a use for them."""
    return scene.with_points(scene.data.with_rows(scene.data.drawn_training))


def all_points(scene: PolynomialScene, _args: Args) -> PolynomialScene:
    return LESSON.with_fresh_points(scene)


LESSON: Lesson[PolynomialScene] = Lesson(
    name="polynomial_regression",
    scene=PolynomialScene,
    draw=draw,
    takes=ONE_FEATURE,
    examples=CURVES,
    commands={"training_only": training_only, "all_points": all_points, **predicting.COMMANDS},
    script=script,
)
