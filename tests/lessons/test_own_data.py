"""The points are the user's, apart from the settings: examples, edits, and the split."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages.kit.scene import TEST, TRAINING, VALIDATION, Dataset
from pages.kit.scene.split import with_share
from pages.lessons import COURSE

from .classes import uploaded
from .visiting import Visitor

KERNEL_LESSONS = ["gaussian_kernel", "landmarks", "svm"]


def roles_of(visitor):
    return [row[-1] for row in visitor.scene["data"]["rows"]]


def move_first_point(visitor):
    first, *rest = visitor.scene["data"]["rows"]
    visitor.set(data=visitor.scene["data"] | {"rows": [[first[0] + 0.5, *first[1:]], *rest]})


def test_noise_leaves_the_users_landmarks_and_width():
    visitor = Visitor("landmarks")
    visitor.choose("spiral")
    visitor.set(landmarks=[*visitor.scene["landmarks"], *([i / 3, 0.5, 1] for i in range(5))], sigma=0.45)
    before = visitor.scene
    visitor.use(visitor.control("noise"), 0.35)
    assert {name for name in before if before[name] != visitor.scene[name]} == {"noise", "data", "checksum"}


@pytest.mark.parametrize("name", COURSE.names)
def test_edited_points_are_the_users_and_noise_cannot_replace_them(name):
    visitor = Visitor(name)
    example = next(example for example in visitor.lesson.examples if example != "none")
    visitor.choose(example)
    visitor.use(visitor.control("held_out"), 0.25)
    assert visitor.control("example")["value"] == example and not visitor.control("noise")["locked"]
    move_first_point(visitor)
    menu, rows = visitor.control("example"), visitor.scene["data"]["rows"]
    assert menu["options"][0] == [menu["value"], "Your points"] and visitor.control("noise")["locked"]
    visitor.use(visitor.control("noise"), 0.9)
    assert visitor.scene["data"]["rows"] == rows
    visitor.use(visitor.control("held_out"), 0.5)
    assert visitor.control("example")["value"] == ""
    visitor.choose(example)
    assert visitor.control("example")["value"] == example


@pytest.mark.parametrize("name", KERNEL_LESSONS)
def test_scaling_keeps_a_typed_sigma_converted(name):
    visitor = Visitor(name)
    scene = uploaded(visitor.lesson, "moons", 60)
    X = scene.data.X / scene.data.X.std(axis=0, ddof=1) * 2
    visitor.command("carry", scene={"data": Dataset.of(X, scene.data.y, "abc", classes=("0", "1")).dump()})
    visitor.set(sigma=0.45)
    accuracy = visitor.readout("accuracy")
    visitor.use(visitor.control("scaled"), True)
    assert (visitor.scene["sigma"], visitor.readout("accuracy")) == (pytest.approx(0.225), accuracy)
    visitor.use(visitor.control("scaled"), False)
    assert visitor.scene["sigma"] == 0.45


def test_the_share_is_counted_and_the_files_split_comes_back(shared_data):
    visitor = Visitor("svm")
    visitor.upload(shared_data / "course/ex6data3.mat")
    own = roles_of(visitor)
    assert (visitor.readout("validation_points"), visitor.control("held_out")["value"]) == (200, 0.487)
    assert not visitor.items("split")[-1]["enabled"]
    visitor.use(visitor.control("held_out"), 0.1)
    visitor.use(visitor.control("test_share"), 0.2)
    assert (visitor.readout("validation_points"), visitor.readout("test_points")) == (41, 82)
    assert "Test accuracy" in visitor.words() and visitor.items("split")[-1]["enabled"]

    visitor.set(data=visitor.scene["data"] | {"rows": [*visitor.scene["data"]["rows"], [0, 0, 1, 0]]})
    visitor.command("restore", scene=visitor.scene)
    visitor.command("split_as_in_file")
    assert roles_of(visitor) == [*own, TRAINING]


def test_a_large_files_split_comes_back():
    roles = np.repeat([TRAINING, VALIDATION, TEST], [1500, 700, 300])
    data = Dataset.of(np.arange(2500), np.arange(2500), "xy", roles).remembering_split()
    other = with_share(data, VALIDATION, 0.1)
    assert other.is_resplit and np.array_equal(other.drawn[:, :2], data.drawn[:, :2])
    assert np.array_equal(other.with_roles(other.file_roles).rows, data.rows)


@given(
    rows=st.lists(st.tuples(st.integers(0, 1), st.integers(0, 2)), max_size=30),
    role=st.sampled_from([VALIDATION, TEST]),
    share=st.floats(0, 0.9),
)
def test_a_split_leaves_every_class_a_training_row_and_the_other_role_alone(rows, role, share):
    y, before = np.reshape(rows, (-1, 2)).T
    data = Dataset.of(np.zeros((len(y), 2)), y, "abc", before, ("0", "1"))
    after, other = with_share(data, role, share).rows[:, -1], VALIDATION + TEST - role
    assert np.array_equal(after == other, before == other)
    assert set(y[after == TRAINING]) == set(y[before != other])
    assert np.sum(after == role) == min(round(share * len(y)), np.sum(before != other) - len(set(y[before != other])))


def test_another_column_keeps_the_split_and_says_what_it_drops(shared_data):
    path, visitor = shared_data / "files/Advertising.csv", Visitor("polynomial_regression")
    visitor.upload(path)
    visitor.use(visitor.control("held_out"), 0.3)
    visitor.use(visitor.control("test_share"), 0.1)
    roles = roles_of(visitor)
    reply = visitor.upload(path, choice={"features": [2], "target": 4})
    assert (
        visitor.scene["data"]["names"][0] == "radio" and roles_of(visitor) == roles and "dropped" not in reply["notice"]
    )
    move_first_point(visitor)
    assert "edits to the points were dropped" in visitor.upload(path, choice={"features": [3], "target": 4})["notice"]
    assert roles_of(visitor) == roles


def test_a_column_with_blanks_keeps_the_share(shared_data):
    path, visitor = shared_data / "files/paris_cp1252.csv", Visitor("normal_equation")
    visitor.upload(path)
    visitor.use(visitor.control("held_out"), 0.5)
    before = visitor.readout("points")
    visitor.upload(path, choice={"features": [2], "target": 1})
    assert visitor.readout("points") != before and visitor.control("held_out")["value"] == 0.5


@pytest.mark.parametrize("name", COURSE.names)
def test_a_table_from_another_lesson_is_opened_as_if_it_were_loaded_here(shared_data, name):
    visitor, direct, path = Visitor(name), Visitor(name), shared_data / "course/ex2data1.txt"
    assert "Opened on ex2data1.txt" in visitor.upload(path, offered=True)["notice"]
    direct.upload(path)
    menu = visitor.control("example")
    assert visitor.scene == direct.scene and menu["options"][0][:2] == [menu["value"], "ex2data1.txt"]


@pytest.mark.parametrize("name", COURSE.names)
def test_it_is_only_listed_where_points_were_edited(shared_data, name):
    visitor = Visitor(name)
    visitor.choose(next(example for example in visitor.lesson.examples if example != "none"))
    move_first_point(visitor)
    assert not {"scene", "notice"} & set(visitor.upload(shared_data / "course/ex2data1.txt", offered=True))
    assert [option[1] for option in visitor.control("example")["options"][:2]] == ["ex2data1.txt", "Your points"]


def test_it_does_not_replace_landmarks_or_a_table_that_suits_better(shared_data):
    visitor = Visitor("landmarks")
    visitor.set(landmarks=[[1, 2, 1]])
    assert "scene" not in visitor.upload(shared_data / "course/ex2data1.txt", offered=True)
    visitor = Visitor("gradient_descent")
    visitor.upload(shared_data / "course/ex1data1.txt")
    assert "scene" not in visitor.upload(shared_data / "course/ex2data1.txt", offered=True)
    assert "scene" in visitor.upload(shared_data / "course/ex1data2.txt", offered=True)


def test_a_lesson_that_cannot_use_it_says_nothing(shared_data):
    visitor = Visitor("svm")
    reply = visitor.upload(shared_data / "course/ex1data1.txt", offered=True)
    assert not {"scene", "notice", "drawer"} & set(reply) and visitor.control("example")["options"][0][0] == "moons"


def test_a_files_name_stays_text_in_the_menu():
    visitor = Visitor("svm", upload={"id": "1", "name": "<b>θ</b>.csv"})
    assert visitor.control("example")["options"][0][1] == "&lt;b&gt;θ&lt;/b&gt;.csv"


@pytest.mark.parametrize(("command", "args"), [("reset", {}), ("example", {}), ("carry", None)])
def test_whatever_replaces_edited_points_says_so(command, args):
    visitor = Visitor("svm")
    args = {"scene": Visitor("polynomial_boundary").scene} if args is None else args
    assert "notice" not in visitor.command(command, **args) and "notice" not in visitor.command(command, **args)
    move_first_point(visitor)
    assert "Undo brings them back" in visitor.command(command, **args)["notice"]
