from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel

from pages.kit.workspace import Workspace
from pages.lessons import COURSE

from .classes import boundary_of, nodes_of, sliders_of, uploaded
from .exporting import assert_prints_the_screens_numbers, exported
from .visiting import Visitor, worded

LESSON = COURSE.lesson("landmarks")


def on_example(name):
    visitor = Visitor("landmarks")
    visitor.scene["example"] = name
    visitor.command("example")
    return visitor


def test_it_opens_on_the_lectures_case():
    visitor, picture = Visitor("landmarks"), LESSON.finished(LESSON.default)
    assert (visitor.readout("points"), visitor.readout("theta")) == (0, [-0.5, 1, 1, 0])
    assert (picture.facts["first_sum"], picture.facts["second_sum"]) == pytest.approx((0.5, -0.5), abs=0.05)
    assert [tool.path for tool in picture.tools] == ["data", "data", "landmarks", "probes"]
    assert list(sliders_of(visitor))[:5] == ["sigma", "intercept", "landmarks.0.2", "landmarks.1.2", "landmarks.2.2"]


@pytest.mark.parametrize("sigma", [0.5, 1, 2])
def test_a_lone_landmark_has_a_circle_of_the_known_radius(sigma):
    picture = LESSON.finished(replace(LESSON.default, landmarks=((5, 5, 1),), sigma=sigma))
    radius = sigma * np.sqrt(2 * np.log(2))
    distances = np.linalg.norm(boundary_of(picture) - 5, axis=1)
    assert len(distances) > 20 and distances == pytest.approx(radius, rel=3e-3)
    assert f"{radius:.4g}" in worded(picture.cells["verdict"][-1]["html"]) and picture.cells["data"].equal


def test_points_of_one_class_are_scored_against_the_theta_set_by_hand():
    visitor = Visitor("landmarks")
    visitor.set(data=visitor.scene["data"] | {"rows": [[3.5, 6, 1, 0], [8, 3, 1, 0]]})
    assert visitor.readout("accuracy") == 0.5


@pytest.mark.parametrize("every", [False, True])
def test_theta_is_learned_as_scikit_learn_does_and_kept_when_learning_stops(every):
    visitor = on_example("moons")
    visitor.set(every=every, landmarks=[[-1, 1, 0], [1, -1, 0], [0, 0.3, 0]], sigma=0.7)
    rows = np.array(visitor.scene["data"]["rows"])
    landmarks = (rows if every else np.array(visitor.scene["landmarks"]))[:, :2]
    f = rbf_kernel(rows[:, :2], landmarks, gamma=1 / (2 * 0.7**2))
    model = LogisticRegression(C=10, solver="newton-cholesky", tol=1e-12).fit(f, rows[:, 2])
    learned = visitor.readout("theta")
    assert learned == pytest.approx(np.append(model.intercept_, model.coef_), abs=1e-6)
    assert sliders_of(visitor)["landmarks.0.2"]["locked"]

    visitor.scene["learn"] = False
    visitor.command("keep_theta")
    own = np.array(visitor.scene["landmarks"])
    assert own[:, :2].tolist() == [[-1, 1], [1, -1], [0, 0.3]] and not sliders_of(visitor)["landmarks.0.2"]["locked"]
    model.fit(rbf_kernel(rows[:, :2], own[:, :2], gamma=1 / (2 * 0.7**2)), rows[:, 2])
    assert visitor.readout("theta") == pytest.approx(np.append(model.intercept_, model.coef_), abs=1e-6)


def test_the_table_is_told_the_learned_theta():
    visitor = on_example("moons")
    assert visitor.items("computed") == [
        {"type": "computed", "path": "landmarks", "column": [2, visitor.readout("theta")[1:]]}
    ]
    visitor.set(every=True)
    assert visitor.items("computed")[0]["column"] is None
    visitor.set(every=False, learn=False)
    assert visitor.items("computed") == []


@pytest.mark.parametrize(("example", "every"), [("xor", False), ("spiral", False), ("overlapping", True)])
def test_feature_space_has_as_many_points_on_the_wrong_side_as_the_score_says(example, every):
    visitor = on_example(example)
    visitor.set(every=every)
    picture = LESSON.finished(LESSON.parse(visitor.scene, {}))
    _, line, zeros, ones, *_ = picture.cells["features"].layers
    (height,) = np.unique((line["y"] - line["x"])[:-1].round(9))  # the boundary rises at 45°, with class 0 above it
    wrong = np.sum(zeros["y"] - zeros["x"] <= height) + np.sum(ones["y"] - ones["x"] > height)
    assert (len(zeros["x"]), len(ones["x"]), wrong) == (40, 40, picture.facts["wrong"])


def test_every_landmarks_slider_can_be_reached():
    visitor = Visitor("landmarks")
    visitor.set(landmarks=[[i, i, 1] for i in range(11)])
    for chosen in range(11):
        visitor.set(chosen=chosen)
        assert f"landmarks.{chosen}.2" in sliders_of(visitor)


def test_the_curved_boundary_is_straight_in_feature_space():
    picture = LESSON.finished(LESSON.default)
    f = rbf_kernel(boundary_of(picture), np.array(LESSON.default.landmarks)[:2, :2], gamma=0.5)
    assert f.sum(axis=1) == pytest.approx(0.5, abs=2e-3)
    line = picture.cells["features"].layers[1]
    assert (line["x"] + line["y"])[:-1] == pytest.approx(0.5)


@pytest.mark.parametrize(("stretch", "shift"), [((1, 1), (0, 0)), ((1e-6, 1e-6), (0, 0)), ((3, 1e6), (2000, 1.7e9))])
def test_arriving_data_gets_landmarks_and_a_width_that_suit_it(stretch, shift):
    scene = uploaded(LESSON, "xor", 200, stretch, shift)
    facts = LESSON.finished(scene).facts
    assert facts["accuracy"] > 0.9 and scene.scaled == (stretch != (1, 1))
    assert exported(LESSON, scene)["theta"] == pytest.approx(facts["theta"], rel=1e-6)


def test_a_large_fit_shows_progress_and_no_boundary_until_it_is_done():
    scene = replace(uploaded(LESSON, "moons", 500), every=True)
    waiting = LESSON.draw(scene, Workspace(idle=False))
    assert waiting.progress is not None and not len(boundary_of(waiting)) and "theta" not in waiting.facts
    assert len(LESSON.finished(scene).facts["theta"]) == 501


def height_at(places, scene):
    marks = np.reshape(scene.landmarks, (-1, 3))
    return scene.intercept + rbf_kernel(places, marks[:, :2], gamma=0.5 / scene.sigma**2) @ marks[:, 2]


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_the_bumps_add_up_to_the_land_and_its_shoreline_is_the_boundary(count):
    marks = ((3, 6, 1.5), (6, 7, 1), (5, 3, -1), (7, 4, 0.7), (3, 3, 2))[:count]
    scene = replace(LESSON.default, landmarks=marks, shown="bumps")
    cells = LESSON.finished(scene).cells
    bumps, land = [cell for name, cell in cells.items() if name.startswith("bump")], cells["land"]
    assert len(bumps) == min(count, 3) and all(bump.z == land.z for bump in bumps)
    total = scene.intercept + sum(bump.layers[0]["heights"] for bump in bumps)
    assert total.ravel() == pytest.approx(height_at(nodes_of(bumps[0]), scene))
    ground, sea, shore, *_ = land.layers
    assert ground["heights"].ravel() == pytest.approx(height_at(nodes_of(land), scene))
    assert land.z.low <= ground["heights"].min() and ground["heights"].max() <= land.z.high
    places = np.column_stack([shore["x"], shore["y"]])[np.isfinite(shore["x"])]
    assert len(places) > 20 and height_at(places, scene) == pytest.approx(0, abs=0.01) and not sea["heights"].any()


def test_more_samples_add_to_the_earlier_ones_and_each_has_the_sign_of_its_sum():
    seen = set()
    for count in 1, 40, 1500:
        scene = replace(LESSON.default, shown="samples", samples=count)
        wet, dry = (
            np.column_stack([dots["x"], dots["y"]]) for dots in LESSON.finished(scene).cells["places"].layers[:2]
        )
        places = np.vstack([wet, dry])
        assert np.array_equal(height_at(places, scene) >= 0, np.arange(count) >= len(wet))
        assert seen < (seen := set(map(tuple, places)))


@pytest.mark.parametrize(("place", "expected"), [((5, 6.75), 1), ((5, 3), 0)])
def test_a_typed_x_is_classified(place, expected):
    scene = replace(LESSON.default, query=tuple(enumerate(place, start=1)))
    assert LESSON.finished(scene).facts["prediction"] == expected == (height_at([place], scene) >= 0)


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("mode", [{"learn": False, "sigma": 0.05}, {"every": True}, {"every": True, "lam": 0}])
def test_the_script_follows_each_way_of_choosing_theta(mode, scaled):
    scene = LESSON.with_example(replace(LESSON.default, example="ring", held_out=0.25))
    assert_prints_the_screens_numbers(LESSON, replace(scene, scaled=scaled, **mode))
