"""What learning is: experience, task and performance, with one canvas read three ways."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from pages.kit import panels
from pages.kit.examples import CLASSES
from pages.kit.figures import Layer, Plot, dots_at, handles, style
from pages.kit.figures.field_map import field_map
from pages.kit.figures.notation import chosen_point, notation
from pages.kit.figures.points import data_plot, plain_style, point_handles, point_tools
from pages.kit.lesson import Lesson
from pages.kit.models import learners
from pages.kit.models.classifying import has_unlike_spreads, scaling_switch
from pages.kit.models.learners import CLUSTER_COLOURS, MOST_HALF_STEPS, Learnt
from pages.kit.models.line_dragging import rounded
from pages.kit.picture import Cell, Columns, Item, Picture, Tool
from pages.kit.scene import TRAINING, Dataset, Marks, Need, Scene, Window, choice, marks, number, switch
from pages.kit.scene.dataset import MOST_DRAWN
from pages.kit.stage import show
from pages.kit.words import say

WIDTHS, HEIGHTS = (8, 6, 5), (17, 8)
TASKS = ("regression", "classification", "clustering")
START_PLACES = ((0.15, 0.5), (0.65, 0.15), (0.5, 0.8), (0.85, 0.45), (0.3, 0.3))  # as shares of the view


@dataclass(frozen=True, kw_only=True)
class Learning(Scene):
    task: str = choice(*TASKS)
    experience: int = number(100, 1, 100, step=1, label="introduction.experience")  # percent of the points
    starts: Marks = marks(
        ((0.0, 0.0),) * 3,
        ("x₁", "x₂"),
        least=1,
        most=len(CLUSTER_COLOURS),
        among_data=True,
        label="introduction.starts",
    )
    step: int = number(0, 0, MOST_HALF_STEPS, step=1, label="frame.step")
    chosen: int = number(0, 0, MOST_DRAWN, step=1)
    scaled: bool = switch()  # for clustering


def draw(scene: Learning) -> Picture:
    data, task = scene.data, scene.task
    tasks = panels.options(scene, "task", say("introduction.task"), {t: say(f"introduction.{t}") for t in TASKS})
    the_map = [panels.heading(say("introduction.map")), panels.formula(field_map("task", task, TASKS))]
    if not data.m:
        waiting = [tasks, panels.verdict("plain", say("plots.no_points"))]
        cells: dict[str, Cell] = {"data": canvas(scene), "task": waiting, "map": the_map}
        return Picture("data task task / data map map", cells, {}, tools(scene), WIDTHS, HEIGHTS)

    if task == "regression":
        learnt = learners.regression(data, scene.window, scene.experience)
    elif task == "classification":
        learnt = learners.classification(data, scene.window, scene.experience)
    else:
        learnt = learners.clustering(data, scene.starts, scene.step, scene.scaled)
    cells = {
        "data": canvas(scene, learnt.layers, learnt.over, learnt.performance),
        "task": [tasks, *learning(scene, learnt)],
        "notation": notation(data, 1 if task == "regression" else 2, task != "clustering", scene.chosen, "chosen"),
        "map": the_map,
    }
    layout = "data task notation / data map map"
    return Picture(layout, cells, learnt.facts, tools(scene), WIDTHS, HEIGHTS, learnt.predict, columns=columns(scene))


def columns(scene: Learning) -> Columns:
    """What this task reads of the canvas."""
    across, up, label = ({column: scene.data.label(column)} for column in range(3))
    if scene.task == "regression":
        return Columns(across, {1: say("introduction.as_target", name=up[1])})
    return Columns(across | up, label if scene.task == "classification" else {})


def learning(scene: Learning, learnt: Learnt) -> list[Item]:
    if scene.task == "clustering":
        last = len(scene.data.once(learners.kmeans_run, scene.starts, scene.scaled))
        controls = [panels.player(scene, "step", list(range(last + 1))), scaling_switch()]
    else:
        controls = [panels.slider(scene, "experience", colour="theta")]
    return [
        panels.note(say("introduction.definition")),
        panels.verdict("plain", say(f"introduction.{scene.task}_t")),
        panels.verdict("plain", learnt.experience),
        panels.verdict("good", learnt.performance),
        *controls,
        panels.formula(learnt.outcome),
        *notes(scene),
    ]


def notes(scene: Learning) -> list[Item]:
    if scene.task != "clustering":
        return [panels.note(say("introduction.method"))] * (scene.task == "classification")
    if scene.scaled:
        return [panels.note(say("introduction.scaled"))]
    return [panels.note(say("introduction.unscaled"))] * has_unlike_spreads(scene.data)


def canvas(scene: Learning, under: Sequence[Layer] = (), over: Sequence[Layer] = (), summary: str = "") -> Plot:
    """Only classification sees the classes."""
    plot = data_plot(scene, say(f"introduction.{scene.task}_title"), model=summary)
    points = point_handles(scene, "chosen", classes=scene.task == "classification")
    marker = dots_at(chosen_point(scene.data, scene.chosen), "theta", 22, "square-open", say("introduction.chosen"))
    starts = [handles("starts", start_point())] if scene.task == "clustering" else []
    y = (
        replace(plot.y, title=say("introduction.as_target", name=plot.y.title))
        if scene.task == "regression"
        else plot.y
    )
    return replace(plot, y=y, layers=[*under, marker, points, *over, *starts])


def start_point() -> Layer:
    return style("muted", 22, "circle-open", say("introduction.centroid_start"))


def tools(scene: Learning) -> list[Tool]:
    if scene.task == "classification":
        return point_tools(scene.data)
    point = Tool("point", "data", [0, 0, 0, 0], plain_style(scene.data, TRAINING))
    return [point, Tool("start", "starts", [0, 0], start_point())] if scene.task == "clustering" else [point]


def upload_need(scene: Learning) -> Need:
    return Need(True, 2, 2, canvas=scene.task)


def adopt(scene: Learning) -> Learning:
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


EXAMPLES = {"groups": groups} | {name: CLASSES[name] for name in ("separable", "overlapping", "moons", "iris")}
LESSON = Lesson("introduction", Learning, draw, Need(True, 2, 2), EXAMPLES, adopt, upload_need=upload_need)

if __name__ == "__main__":
    show(LESSON)
