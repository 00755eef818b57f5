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
from pages.kit.figures.points import data_plot, point_handles, point_tools
from pages.kit.lesson import Lesson
from pages.kit.models import learners
from pages.kit.models.learners import CLUSTER_COLOURS, MOST_HALF_STEPS, Learnt
from pages.kit.models.line_dragging import rounded
from pages.kit.picture import Cell, Item, Picture, Tool
from pages.kit.scene import Dataset, Marks, Need, Scene, Window, choice, marks, number
from pages.kit.scene.dataset import MOST_DRAWN
from pages.kit.stage import show
from pages.kit.words import say

WIDTHS, HEIGHTS = (8, 6, 5), (17, 8)
TASKS = ("regression", "classification", "clustering")
START_PLACES = ((0.15, 0.5), (0.65, 0.15), (0.5, 0.8), (0.85, 0.45), (0.3, 0.3))  # as shares of the view


@dataclass(frozen=True, kw_only=True)
class Learning(Scene):
    task: str = choice(*TASKS)
    experience: int = number(100, 1, 100, step=1)  # percent of the points
    starts: Marks = marks(((0.0, 0.0),) * 3, ("x₁", "x₂"), least=1, most=len(CLUSTER_COLOURS), among_data=True)
    step: int = number(0, 0, MOST_HALF_STEPS, step=1)
    chosen: int = number(0, 0, MOST_DRAWN, step=1)


def draw(scene: Learning) -> Picture:
    data, task = scene.data, scene.task
    switch = panels.options(scene, "task", say("introduction.task"), {t: say(f"introduction.{t}") for t in TASKS})
    the_map = [panels.heading(say("introduction.map")), panels.formula(field_map("task", task, TASKS))]
    if not data.m:
        waiting = [switch, panels.verdict("plain", say("plots.no_points"))]
        cells: dict[str, Cell] = {"data": canvas(scene), "task": waiting, "map": the_map}
        return Picture("data task task / data map map", cells, {}, tools(scene), WIDTHS, HEIGHTS)

    if task == "regression":
        learnt = learners.regression(data, scene.window, scene.experience)
    elif task == "classification":
        learnt = learners.classification(data, scene.window, scene.experience)
    else:
        learnt = learners.clustering(data, scene.starts, scene.step)
    cells = {
        "data": canvas(scene, learnt.layers, learnt.over, learnt.performance),
        "task": [switch, *learning(scene, learnt)],
        "notation": notation(data, 1 if task == "regression" else 2, task != "clustering", scene.chosen, "chosen"),
        "map": the_map,
    }
    return Picture(
        "data task notation / data map map", cells, learnt.facts, tools(scene), WIDTHS, HEIGHTS, learnt.predict
    )


def learning(scene: Learning, learnt: Learnt) -> list[Item]:
    if scene.task == "clustering":
        last = len(scene.data.once(learners.kmeans_run, scene.starts))
        control = panels.player(scene, "step", say("introduction.step"), list(range(last + 1)))
        control["value"] = min(scene.step, last)
    else:
        control = panels.slider(scene, "experience", say("introduction.experience"), "theta")
    return [
        panels.note(say("introduction.definition")),
        panels.verdict("plain", say(f"introduction.{scene.task}_t")),
        panels.verdict("plain", learnt.experience),
        panels.verdict("good", learnt.performance),
        control,
        panels.formula(learnt.outcome),
    ]


def canvas(scene: Learning, under: Sequence[Layer] = (), over: Sequence[Layer] = (), summary: str = "") -> Plot:
    """Only classification sees the classes."""
    plot = data_plot(scene, say(f"introduction.{scene.task}_title"), model=summary)
    plain = handles("data", plain_point(), select="chosen")
    points = point_handles(scene, "chosen") if scene.task == "classification" else plain
    marker = dots_at(chosen_point(scene.data, scene.chosen), "theta", 22, "square-open", say("introduction.chosen"))
    starts = [handles("starts", start_point())] if scene.task == "clustering" else []
    y = (
        replace(plot.y, title=say("introduction.as_target", name=plot.y.title))
        if scene.task == "regression"
        else plot.y
    )
    return replace(plot, y=y, layers=[*under, marker, points, *over, *starts])


def plain_point() -> Layer:
    return style("ink", 9, name=say("plots.point"))


def start_point() -> Layer:
    return style("muted", 22, "circle-open", say("introduction.centroid_start"))


def tools(scene: Learning) -> list[Tool]:
    if scene.task == "classification":
        return point_tools(scene.data)
    point = Tool("point", "data", [0, 0, 0, 0], plain_point())
    return [point, Tool("start", "starts", [0, 0], start_point())] if scene.task == "clustering" else [point]


def upload_need(scene: Learning) -> Need:
    return Need(True, 2, 2) if scene.task == "classification" else Need(False, 1, 2)


def on_canvas(data: Dataset, task: str) -> Dataset:
    """A table that was read without labels. A third column of 0 and 1 is the class; else all are class 0."""
    rows = data.rows
    if data.n == 2 and np.isin(rows[:, 2], (0, 1)).all():
        return replace(data, classes=("0", "1"))
    up = data.n if task == "regression" else 1
    names = (data.names[0], data.names[up], "0/1")
    return Dataset.of(rows[:, [0, up]], np.zeros(len(rows)), names, rows[:, -1], ("0", "1"), data.origin)


def adopt(scene: Learning) -> Learning:
    data = scene.data if scene.data.classes else on_canvas(scene.data, scene.task)
    view = Window.around(*data.drawn[:, :2].T)
    starts = tuple(
        (rounded(view.left + across * view.width, view.width), rounded(view.bottom + up * view.height, view.height))
        for across, up in START_PLACES[: len(scene.starts)]
    )
    return replace(scene, data=data, starts=starts, chosen=0)


def groups(random: Generator, size: int, noise: float) -> Dataset:
    """Three groups along a rising line, with two classes that split the middle one."""
    X = np.array([[2, 2.4], [5, 4.4], [8, 7.4]])[np.arange(size) % 3] + (0.3 + noise) * random.normal(size=(size, 2))
    y = X.sum(axis=1) + 2 * noise * random.normal(size=size) > 9.4
    return Dataset.of(X.round(2), y, ("x₁", "x₂", "y"), classes=("0", "1"))


EXAMPLES = {"groups": groups} | {name: CLASSES[name] for name in ("separable", "overlapping", "moons", "iris")}
LESSON = Lesson("introduction", Learning, draw, Need(True, 2, 2), EXAMPLES, adopt, upload_need=upload_need)

if __name__ == "__main__":
    show(LESSON)
