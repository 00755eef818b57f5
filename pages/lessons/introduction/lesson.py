"""What learning is: experience, task and performance, with one canvas read three ways."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from ...kit import panels, predicting
from ...kit.classification.classifying import has_unlike_spreads, scaling_switch
from ...kit.examples import CLASSES
from ...kit.lesson import Lesson
from ...kit.picture import Cell, Columns, Item, Picture, Tool, named
from ...kit.plots import Layer, Plot, Style, dots_at, handles, style
from ...kit.points import data_plot, plain_style, point_handles, point_tools
from ...kit.scene import (
    TRAINING,
    TWO_FEATURES,
    Dataset,
    DataShape,
    Window,
)
from ...kit.scene.fields import rounded
from ...kit.words import NO_TEXT, Text, say
from ...kit.workspace import Workspace
from . import asking, learners
from .field_map import field_map
from .learners import Learnt
from .notation import chosen_point, notation
from .scene import TASKS, IntroductionScene
from .script import script

WIDTHS, HEIGHTS = (8, 6, 5), (17, 8)
START_PLACES = ((0.15, 0.5), (0.65, 0.15), (0.5, 0.8), (0.85, 0.45), (0.3, 0.3))  # as shares of the view


def draw(scene: IntroductionScene, _work: Workspace) -> Picture:
    data, task = scene.data, scene.task
    tasks = panels.options(scene, "task", say("introduction.task"), {t: say(f"introduction.{t}") for t in TASKS})
    the_map = [panels.heading(say("introduction.map")), *named("map", panels.note(field_map("task", task, TASKS)))]
    if not data.m:
        waiting = [tasks, panels.verdict("plain", say("plots.no_points"))]
        cells: dict[str, Cell] = {"data": canvas(scene), "task": waiting, "map": the_map}
        return Picture("data task task / data map map", cells, {}, tools(scene), WIDTHS, HEIGHTS)

    if task == "regression":
        learnt = learners.regression(data, scene.window, scene.experience, "x₁" if scene.ones else "x")
    elif task == "classification":
        learnt = learners.classification(data, scene.window, scene.experience)
    else:
        learnt = learners.clustering(data, scene.starts, scene.step, scene.scaled)
    asked = asking.prediction(scene, learnt)
    cells = {
        "data": canvas(
            scene,
            learnt.layers,
            [*learnt.over, *asking.question(scene), *named("answer", asked.marker)],
            learnt.performance,
        ),
        "task": [tasks, *learning(scene, learnt), asked.row, *notes(scene)],
        "notation": notation(data, 1 if task == "regression" else 2, task != "clustering", scene.chosen, scene.ones),
        "map": the_map,
    }
    layout = "data task notation / data map map"
    facts = {**learnt.facts, **asked.facts}
    return Picture(layout, cells, facts, tools(scene), WIDTHS, HEIGHTS, learnt.predict, columns=columns(scene))


def columns(scene: IntroductionScene) -> Columns:
    """What this task reads of the canvas."""
    across, up, label = ({column: scene.data.label(column)} for column in range(3))
    if scene.task == "regression":
        return Columns(across, {1: say("introduction.as_target", name=up[1])})
    return Columns(across | up, label if scene.task == "classification" else {})


def learning(scene: IntroductionScene, learnt: Learnt) -> list[Item]:
    if scene.task == "clustering":
        last = len(scene.data.once(learners.kmeans_run, scene.starts, scene.scaled))
        controls = [panels.player(scene, "step", list(range(last + 1))), scaling_switch()]
    else:
        controls = [panels.slider(scene, "experience", colour="theta")]
    return [
        panels.note(say("introduction.definition")),
        *named("T", panels.verdict("plain", say(f"introduction.{scene.task}_t", **names(scene)))),
        *named("E", panels.verdict("plain", learnt.experience)),
        *named("P", panels.verdict("good", learnt.performance)),
        *controls,
        *named("rule", panels.formula(learnt.outcome)),
    ]


def notes(scene: IntroductionScene) -> list[Item]:
    if scene.task != "clustering":
        return [panels.why(say(f"introduction.{scene.task}_method"))]
    if scene.scaled:
        return [panels.note(say("introduction.scaled"))]
    return [panels.note(say("introduction.unscaled" if has_unlike_spreads(scene.data) else "introduction.drag_starts"))]


def canvas(
    scene: IntroductionScene, under: Sequence[Layer] = (), over: Sequence[Layer] = (), summary: Text = NO_TEXT
) -> Plot:
    """Only classification sees the classes."""
    plot = data_plot(scene, say(f"introduction.{scene.task}_title", **names(scene)), under, model=summary)
    points = point_handles(scene, "chosen", classes=scene.task == "classification")
    marker = dots_at(chosen_point(scene.data, scene.chosen), "theta", 22, "square-open", say("introduction.chosen"))
    starts = named("starts", handles("starts", start_point())) if scene.task == "clustering" else []
    y = plot.y
    if scene.task == "regression" and scene.data.names[1] == "x₂":  # which would be the wrong symbol
        y = replace(y, title=say("introduction.as_target", name=y.title))
    return replace(plot, y=y, layers=[*plot.layers[:-1], *named("chosen", marker), points, *over, *starts])


def names(scene: IntroductionScene) -> dict[str, Text]:
    """What the words call the three columns."""
    if scene.example == "market" and scene.data.origin == "example":
        return {column: say(f"introduction.market_{column}") for column in ("across", "up", "label")}
    return {column: say(f"introduction.any_{column}") for column in ("across", "up", "label")}


def start_point() -> Style:
    return style("muted", 34, "circle-open", say("introduction.centroid_start"))


def tools(scene: IntroductionScene) -> list[Tool]:
    if scene.task == "classification":
        return point_tools(scene.data)
    point = Tool("point", "data", [0, 0, 0, 0], plain_style(scene.data, TRAINING))
    return [point, Tool("start", "starts", [0, 0], start_point())] if scene.task == "clustering" else [point]


def upload_shape(scene: IntroductionScene) -> DataShape:
    return replace(TWO_FEATURES, canvas=scene.task)


def suited_to_data(scene: IntroductionScene) -> IntroductionScene:
    data = scene.data
    view = Window.around(*data.drawn[:, :2].T)
    starts = tuple(
        (rounded(view.left + across * view.width, view.width), rounded(view.bottom + up * view.height, view.height))
        for across, up in START_PLACES[: len(scene.starts)]
    )
    return replace(scene, starts=starts, chosen=0, scaled=data.origin != "example" and has_unlike_spreads(data))


def groups(random: Generator, size: int, noise: float) -> Dataset:
    """Three groups along a rising line, with two classes that split the middle one."""
    X = np.array([[2, 2.4], [5, 4.4], [8, 7.4]])[np.arange(size) % 3] + (0.3 + noise) * random.normal(size=(size, 2))
    y = X.sum(axis=1) + 2 * noise * random.normal(size=size) > 9.4
    return Dataset.of(X.round(2), y, ("x₁", "x₂", "y"), classes=("0", "1"))


def market(random: Generator, size: int, noise: float) -> Dataset:
    """Made-up flats, family homes and villas. Those that are cheap for their size tend to sell fast."""
    area = np.array([0.8, 1.9, 3.1])[np.arange(size) % 3] + (0.08 + 0.3 * noise) * random.normal(size=size)
    extra = (-1.0) ** np.arange(size) * random.uniform(0.05, 0.3 + noise, size)
    fast = extra + 0.4 * noise * random.normal(size=size) < 0
    X = np.column_stack([area, 0.9 + 1.1 * area + extra]).round(2)
    return Dataset.of(X, fast, ("home_size", "home_price", "sold_fast"), classes=("0", "1"))


EXAMPLES = {"groups": groups, "market": market} | {
    name: CLASSES[name] for name in ("separable", "overlapping", "moons", "iris")
}
LESSON = Lesson(
    name="introduction",
    scene=IntroductionScene,
    draw=draw,
    takes=TWO_FEATURES,
    examples=EXAMPLES,
    on_new_data=suited_to_data,
    commands=predicting.COMMANDS,
    upload_shape=upload_shape,
    script=script,
)
