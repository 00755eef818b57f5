"""Several features: the same descent on raw and on scaled columns, and one model in two systems of units."""

from dataclasses import replace

from ... import core
from ...kit import panels, predicting
from ...kit.examples import SEVERAL_FEATURES
from ...kit.lesson import Lesson
from ...kit.picture import Cell, Item, Picture, named
from ...kit.plots import Plot
from ...kit.points import no_points, point_tools
from ...kit.regression.bowls import bowl_of, held_out_costs, step_stops
from ...kit.regression.features import Pair, feature_menu, feature_name, listed, pair_window, prediction_plot
from ...kit.regression.learning_rate import alpha_slider, safe_alpha
from ...kit.regression.runs import Run, run_to
from ...kit.scene import ANY_FEATURES, Dataset
from ...kit.words import math, say, tex
from ...kit.workspace import Workspace
from .plane import RINGED, plane_view, table
from .race import race_plot
from .scene import CHARTS, LAST_STEP, ScalingScene
from .script import script
from .slices import slice_plot
from .units import TwoUnits

LAYOUTS = {
    "contours": "data raw scaled / shown raw_run scaled_run / step units predict",
    "curves": "data curves curves / shown raw_run scaled_run / step units predict",
    "plane": "data plane table / shown plane scaled_run / step units predict",
}
HEIGHTS = (34, 11, 17)
STOPS = step_stops(LAST_STEP).tolist()
_SUMS = ("θ_0 + θ_1 x_1", "θ_0 + θ_1 x_1 + θ_2 x_2", r"θ_0 + θ_1 x_1 + \dots + θ_{#n} x_{#n}")


def draw(scene: ScalingScene, _work: Workspace) -> Picture:
    data, pair = scene.data, scene.pair
    if not data.m:
        return no_points(scene, say("features.data"), "data verdict verdict / . . . / . . .", heights=HEIGHTS)

    scaler, scaled_bowl = data.once(scaled_problem, scene.scaling)
    scaled, window = run_to(scaled_bowl, scene.alpha, scene.step), pair_window(scaled_bowl, pair, square=True)
    raw, raw_plot = data.once(raw_descent, scene.raw_alpha, scaled.step, pair, scene.equal)

    model, features = TwoUnits(scaler, scaled, raw.bowl), sorted(filter(None, pair))
    x, asked = predicting.typed_x(scene), predicting.for_number(scene, model.predict, features)
    answers = model.answers(x) if x is not None and asked.facts else {}
    charts: dict[str, Cell]
    if scene.chart == "contours":
        scaled_plot = slice_plot(say("feature_scaling.scaled"), scaled, pair, window, equal=True)
        charts = {"raw": raw_plot, "scaled": scaled_plot}
    elif scene.chart == "curves":
        charts = {"curves": race_plot(raw, scaled)}
    else:
        charts = {
            "plane": plane_view(scene, scaler, model.predict, x if answers else None),
            "table": table(scene, scaler),
        }
    cells: dict[str, Cell] = {
        "data": prediction_plot(scene, model.predict, [asked.marker]),
        "shown": choices(scene),
        **charts,
        "raw_run": [alpha_slider(scene, "raw_alpha", raw.bowl.alpha_limit), raw.verdict()],
        "scaled_run": [
            alpha_slider(scene, "alpha", scaled_bowl.alpha_limit),
            *named("scaled_verdict", scaled.verdict()),
        ],
        "step": [panels.player(scene, "step", scaled.stops(STOPS)), *definitions(scene, scaler)],
        "units": model.parameter_panel(features),
        "predict": [asked.row, *model.prediction_panel(x, answers, features)],
    }
    if scene.chart == "plane":  # the raw run is not in this view, and the plane takes its room
        del cells["raw_run"]
    return Picture(
        LAYOUTS[scene.chart],
        cells,
        {
            "J": scaled.cost,
            **held_out_costs(data, model.theta),
            "theta": model.theta,
            "m": data.m,
            "n": data.n,
            "ringed": data.X[min(RINGED, data.m) - 1],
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
    charts = {chart: say(f"feature_scaling.chart_{chart}") for chart in CHARTS}
    return [
        panels.options(scene, "chart", say("features.show"), charts),
        panels.row(
            feature_menu(scene, "feature", say("features.feature"), range(1, scene.data.n + 1), then="fit"),
            feature_menu(scene, "partner", say("feature_scaling.partner"), scene.partners),
        ),
        *[panels.toggle("equal", say("feature_scaling.equal"))] * (scene.chart == "contours"),
    ]


def definitions(scene: ScalingScene, scaler: core.Scaling) -> list[Item]:
    methods = {"std": say("feature_scaling.std"), "range": say("feature_scaling.range")}
    constant = [feature_name(scene.data, column + 1) for column in scaler.constant]
    rule = panels.formula(tex(r"x_j := \frac{x_j - μ_j}{s_j}"))
    h = tex(rf"\lights{{h}}{{h_θ(x)}} = {_SUMS[min(scene.data.n, 3) - 1]}", n=scene.data.n)
    return [
        *named("hypothesis", panels.formula(h)),
        panels.row(*named("rule", rule), panels.options(scene, "scaling", math("s ="), methods)),
        *[panels.note(say("feature_scaling.constant", names=listed(constant)))] * bool(constant),
    ]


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


LESSON = Lesson(
    name="feature_scaling",
    scene=ScalingScene,
    draw=draw,
    takes=ANY_FEATURES,
    examples={"schools": SEVERAL_FEATURES["schools"]} | SEVERAL_FEATURES,
    on_new_data=suited_to_data,
    commands=predicting.COMMANDS,
    script=script,
    carries_to="normal_equation",
)
