import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from pages.kit.scene import Dataset
from tests.support.formulas import plain

from .classes import nodes_of
from .exporting import assert_prints_the_screens_numbers
from .visiting import Visitor, picture_of


@pytest.fixture
def visitor():
    return Visitor("gaussian_kernel")


def test_it_opens_as_the_lecture_does(visitor):
    assert (visitor.scene["landmark"], visitor.scene["sigma"], visitor.readout("points")) == ([[3, 5]], 1, 0)
    assert "(4 − 3)² + (6 − 5)² = 2" in plain(visitor.text()) and "0.3679" in visitor.text()


@pytest.mark.parametrize(("command", "value"), [("variance", 4), ("gamma", 0.125)])
def test_sigma_is_not_taken_for_its_square_or_for_gamma(visitor, command, value):
    visitor.set(landmark=[[0, 0]], probe=[[1, 1]])
    visitor.command(command, value=value)
    facts = picture_of(visitor).facts
    assert [visitor.scene["sigma"], facts["gamma"], facts["similarity"]] == pytest.approx([2, 0.125, 0.778801])


@pytest.mark.parametrize(("command", "name"), [("variance", "σ²"), ("gamma", "γ")])
@pytest.mark.parametrize("value", [0, -1])
def test_a_width_that_is_not_positive_is_refused_by_name(visitor, command, name, value):
    assert f"“{name}” must be above 0." in visitor.command(command, value=value)["refusal"]


@pytest.mark.parametrize(("probe", "words"), [([3.1, 5], "f is close to 1"), ([0, 2], "f is close to 0")])
def test_near_and_far(visitor, probe, words):
    visitor.set(probe=[probe])
    assert words in visitor.text()


def test_the_probe_slides_along_its_ray_and_stays_in_view(visitor):
    visitor.set(probe=[[3.6, 5.8]])
    visitor.command("slide_probe", x=2.5, y=0)
    assert visitor.scene["probe"][0] == pytest.approx([4.5, 7])
    visitor.command("slide_probe", x=9, y=0)
    assert visitor.scene["view"][3] - 0.1 < visitor.scene["probe"][0][1] <= visitor.scene["view"][3]


def test_three_widths_stand_on_one_scale(visitor):
    visitor.set(shown="widths")
    solids = [picture_of(visitor).cells[name] for name in ("narrow", "middle", "wide")]
    assert len({(axis.low, axis.high) for solid in solids for axis in (solid.x, solid.y, solid.z)}) == 3
    for solid, variance in zip(solids, (0.5, 1, 3), strict=True):
        expected = rbf_kernel(nodes_of(solid), [[3, 5]], gamma=0.5 / variance)
        assert solid.layers[0]["heights"].ravel() == pytest.approx(expected.ravel())


@pytest.mark.parametrize("lift", [0, 0.5, 1])
def test_the_points_and_the_cut_rise_and_fall_together(visitor, lift):
    visitor.choose("ring")
    visitor.set(shown="cut", landmark=[[0, 0]], sigma=1, cut=0.3, lift=lift)
    picture, rows = picture_of(visitor), np.array(visitor.scene["data"]["rows"])
    *_, zeros, ones, plane, edge = picture.cells["lifted"].layers
    f = rbf_kernel(rows[:, :2], [[0, 0]], gamma=0.5)[:, 0]
    assert zeros["z"] == pytest.approx(lift * f[rows[:, 2] == 0])
    assert ones["z"] == pytest.approx(lift * f[rows[:, 2] == 1])
    assert (plane["heights"] == 0.3).all() and (edge["z"] == lift * 0.3).all()
    on_edge = np.column_stack([edge["x"], edge["y"]])[:-1]
    assert rbf_kernel(on_edge, [[0, 0]], gamma=0.5) == pytest.approx(0.3, abs=2e-3)
    assert np.hypot(*on_edge.T) == pytest.approx(picture.facts["radius"], rel=5e-3)
    assert picture.facts["accuracy"] == np.mean((f >= 0.3) == rows[:, 2])
    assert_prints_the_screens_numbers(visitor.lesson, visitor.parsed())


@pytest.mark.parametrize(("cut", "expected"), [(0.6, 1), (0.61, 0)])
def test_a_typed_x_is_classified_by_the_cut(visitor, cut, expected):
    visitor.set(cut=cut, query=[[1, 4], [2, 5]])
    assert picture_of(visitor).facts["prediction"] == expected


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("kernel", ["gaussian", "laplacian", "polynomial", "linear"])
def test_each_kernel_agrees_with_its_script_and_scikit_learn(visitor, shared_data, kernel, scaled):
    visitor.upload(shared_data / "course" / "ex6data1.mat")
    visitor.set(kernel=kernel, scaled=scaled, degree=3)
    assert_prints_the_screens_numbers(visitor.lesson, visitor.parsed())


def test_carried_points_of_unlike_spreads_are_scaled_and_show_their_similarity(visitor):
    X = np.random.default_rng(0).normal(size=(40, 2)) * [1e4, 0.1] + [5e4, 1]
    y = np.arange(40) % 2
    data = Dataset.of(X, y, ("income", "rate", "y"), classes=("0", "1"), origin="upload")
    visitor.command("carry", scene={"data": data.dump()})
    scene, s = visitor.scene, X.std(axis=0, ddof=1)
    assert scene["scaled"] and "Scaling is on" in visitor.text()
    assert 0.1 < picture_of(visitor).facts["similarity"] < 0.9
    expected = rbf_kernel(X / s, scene["landmark"] / s, gamma=0.5 / scene["sigma"] ** 2)[:, 0]
    assert picture_of(visitor).cells["curve"].layers[3]["y"] == pytest.approx(expected[y == 1])
    assert visitor.readout("accuracy") == np.mean((expected >= 0.5) == y)
