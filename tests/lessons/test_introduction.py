import csv
import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression

from pages.kit.exports.code import cells
from pages.kit.lesson import Call
from pages.kit.scene import Dataset
from pages.lessons import COURSE
from tests.support.formulas import plain

from .exporting import assert_prints_the_screens_numbers, exported
from .visiting import Visitor, worded

LESSON = COURSE.lesson("introduction")


def scene_with(X, y, **values):
    data = Dataset.of(X, y, ("a", "b", "c"), classes=("0", "1"), origin="upload")
    return replace(LESSON.with_data(LESSON.default, data), **values)


def html(scene, cell):
    return " ".join(item.get("html", "") for item in worded(LESSON.finished(scene).cells[cell]))


def test_a_table_without_labels_is_regressed(shared_data):
    visitor = Visitor("introduction")
    visitor.upload(shared_data / "course/ex1data1.txt")
    assert visitor.readout("theta") == pytest.approx([-3.89578087831, 1.19303364419])
    assert visitor.readout("J") == pytest.approx(4.47697137598)
    visitor.set(task="classification")
    assert "only one class" in visitor.text()


@pytest.mark.parametrize("task", ["regression", "classification", "clustering"])
def test_labels_are_kept_whichever_task_loads_them(shared_data, task):
    path, visitor = shared_data / "course/ex2data2.txt", Visitor("introduction")
    visitor.set(task=task)
    visitor.upload(path)
    visitor.set(task="classification")
    rows = np.loadtxt(path, delimiter=",")
    Z = (rows[:, :2] - rows[:, :2].mean(axis=0)) / rows[:, :2].std(axis=0, ddof=1)
    assert visitor.readout("accuracy") == LogisticRegression(tol=1e-8).fit(Z, rows[:, 2]).score(Z, rows[:, 2])


def test_performance_moves_when_a_point_is_added():
    X = [[0, 0], [1, 1], [2, 2], [1, 5]]
    misses = [LESSON.finished(scene_with(X[:m], np.zeros(m))).facts["miss"] for m in (3, 4)]
    assert misses == pytest.approx([0, 3**0.5])


def test_k_means_falls_step_by_step_to_scikit_learns_answer():
    scene = replace(LESSON.default, task="clustering")
    pictures = [LESSON.finished(replace(scene, step=step)) for step in range(1, 20)]
    costs = [picture.facts["J"] for picture in pictures]
    model = KMeans(3, init=np.array(scene.starts), n_init=1, tol=0).fit(scene.data.X)
    assert costs == sorted(costs, reverse=True) and costs[-1] == pytest.approx(model.inertia_ / scene.data.m)
    assert pictures[-1].predict(scene.data.X).tolist() == (model.labels_ + 1).tolist()
    assert costs[-1] < 0.6


@pytest.mark.parametrize(
    ("task", "cells", "sizes"),
    [
        ("regression", ["9", "1", "8", "80"], "n = 1"),
        ("classification", ["9", "1", "8", "80", "0"], "n = 2"),
        ("clustering", ["9", "1", "8", "80"], "n = 2"),
    ],
)
def test_the_chosen_point_lights_its_row(task, cells, sizes):
    x = np.arange(20.0)
    table = html(scene_with(np.column_stack([x, 10 * x]), x % 2, task=task, chosen=8), "notation")
    (lit,) = re.findall(r'<tr class="lit" data-set="chosen" data-value="8">(.*?)</tr>', table)
    assert re.findall("<td>(.*?)</td>", lit) == cells
    assert all(text in plain(table) for text in ("m = 20", sizes, "x⁽⁹⁾ = (1, 8"))


def test_a_removed_point_hands_its_light_to_the_last_row():
    assert 'class="lit" data-set="chosen" data-value="1"' in html(
        scene_with([[0, 0], [1, 1]], [0, 1], chosen=2), "notation"
    )


def test_the_map_lights_the_task_and_links_to_the_others():
    table = html(replace(LESSON.default, task="clustering"), "map")
    links = re.findall(r'<tr( class="lit")? data-set="task" data-value="&quot;(\w+)', table)
    assert [(bool(lit), task) for lit, task in links] == [
        (False, "regression"),
        (False, "classification"),
        (True, "clustering"),
    ]


@pytest.mark.parametrize("task", ["regression", "classification"])
def test_the_script_follows_a_learner_that_has_met_one_point(task):
    assert_prints_the_screens_numbers(LESSON, replace(LESSON.default, task=task, experience=1))


def test_age_counts_in_clustering(shared_data):
    visitor = Visitor("introduction")
    visitor.set(task="clustering")
    visitor.upload(shared_data / "cases/ages.csv")
    visitor.set(step=100)
    scene = visitor.parsed()
    X, picture = scene.data.X, LESSON.finished(scene)
    mu, s = X.mean(axis=0), X.std(axis=0, ddof=1)
    model = KMeans(3, init=(np.array(scene.starts) - mu) / s, n_init=1, tol=0).fit((X - mu) / s)
    assert picture.predict(X).tolist() == (model.labels_ + 1).tolist()
    assert np.ptp(picture.facts["centroids"][:, 0]) > 20 and visitor.control("step")["value"] == picture.facts["step"]
    assert_prints_the_screens_numbers(LESSON, scene)
    visitor.set(scaled=False)
    assert "it alone decides the groups" in visitor.words()


@pytest.mark.parametrize(("task", "up"), [("regression", "y"), ("clustering", "x₂")])
def test_the_picker_names_the_two_columns_on_the_canvas(shared_data, task, up):
    visitor = Visitor("introduction")
    visitor.set(task=task)
    form = visitor.upload(shared_data / "course/ex1data2.txt")["drawer"]["html"]
    assert visitor.scene["data"]["names"][:2] == ["x₁", up]
    assert re.findall(r'name="pick:.*? checked aria-label="(.*?)"', form) == ["Across: x₁", f"Up: {up}"]
    assert 'value="-1" checked' in form


def test_a_column_that_clustering_does_not_use_costs_no_rows(shared_data):
    visitor = Visitor("introduction")
    visitor.set(task="clustering")
    visitor.upload(shared_data / "cases/third_column.csv")
    assert visitor.readout("points") == 6


@pytest.mark.parametrize(
    ("task", "names"),
    [("regression", ["x₁", "x₂ (the target y)"]), ("classification", ["x₁", "x₂", "y"]), ("clustering", ["x₁", "x₂"])],
)
def test_the_exported_table_holds_what_the_task_reads(task, names):
    visitor = Visitor("introduction")
    visitor.set(task=task)
    head, *rows = csv.reader(visitor.command("csv")["download"]["text"].lstrip("\ufeff").splitlines())
    assert head[:-2] == names
    assert np.array(rows, float)[:, :-2].tolist() == [row[: len(names)] for row in visitor.scene["data"]["rows"]]


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("step", [0, 1, 2, 3, 100])
@pytest.mark.parametrize("example", ["groups", "separable"])
def test_the_script_clusters_to_any_half_step(example, step, scaled):
    visitor = Visitor("introduction")
    visitor.choose(example)
    assert_prints_the_screens_numbers(LESSON, replace(visitor.parsed(), task="clustering", step=step, scaled=scaled))


@pytest.mark.parametrize("step", [0, 100])
def test_scikit_learn_clusters_without_our_answer(step):
    scene = replace(LESSON.default, task="clustering", step=step)
    variables, found = exported(LESSON, scene), []
    given = {name: variables[name] for name in ("np", "Z", "starts", "half_steps", "mu", "s")}
    exec(cells(Call(LESSON, scene))[2], given | {"print": lambda *items: found.append(items[1])})
    assert found[0] == pytest.approx(LESSON.finished(scene).facts["centroids"])


@pytest.mark.parametrize("task", ["regression", "classification", "clustering"])
def test_each_task_predicts_for_a_typed_x(task):
    scene = replace(LESSON.default, task=task, step=100, query=((1, 8), (2, 7)))
    X, y, picture = scene.data.X, scene.data.y, LESSON.finished(scene)
    expected = {
        "regression": np.polyval(np.polyfit(*X.T, 1), 8),
        "classification": LogisticRegression().fit(X, y).predict([[8, 7]])[0],
        "clustering": KMeans(3, init=np.array(scene.starts), n_init=1).fit(X).predict([[8, 7]])[0] + 1,
    }
    (star,) = (layer for layer in picture.cells["data"].layers if layer.get("part") == "answer")
    assert picture.facts["prediction"] == pytest.approx(expected[task])
    assert [*star["x"], *star["y"]] == pytest.approx([8, expected[task] if task == "regression" else 7])


def test_without_x0_one_feature_is_just_x():
    assert "x⁽¹⁾ = 3" in plain(html(scene_with([[3, 4], [5, 6]], [0, 1], ones=False), "notation"))
