import re

import numpy as np
import pytest
from markupsafe import Markup
from sklearn.linear_model import LinearRegression

import core
from tests.support.formulas import plain

from .exporting import assert_prints_the_screens_numbers
from .visiting import Visitor, load, picture_of, worded


@pytest.fixture
def portland(shared_data):
    visitor = Visitor("feature_scaling")
    visitor.upload(shared_data / "course" / "ex1data2.txt")
    return visitor


def test_the_exercise_gives_its_published_values_in_both_units(portland):
    facts = picture_of(portland).facts
    assert portland.readout("theta") == pytest.approx([89597.9095428, 139.210674018, -8738.01911233], rel=1e-9)
    assert facts["scaled_theta"] == pytest.approx([340412.659574, 110631.050279, -6649.47427082], rel=1e-9)
    assert facts["raw_alpha_limit"] == pytest.approx(4.32820901473e-07, rel=1e-9)
    for name in "prediction", "raw_prediction", "normal_prediction":
        assert facts[name] == pytest.approx(293081.464335, rel=1e-9)
    assert portland.text().count(">293081<") == 4


def test_the_exercise_stops_short_at_a_small_alpha_and_says_so(portland):
    portland.set(alpha=0.01, step=400)
    facts = picture_of(portland).facts
    assert [facts["prediction"], facts["raw_prediction"]] == pytest.approx([289314.620338] * 2, rel=1e-9)
    assert "has not converged" in portland.text()


@pytest.mark.parametrize(("scaling", "scaled_theta"), [("std", [5, 2]), ("range", [5, 4])])
def test_a_typed_input_is_scaled_like_the_data(scaling, scaled_theta):
    visitor = Visitor("feature_scaling")
    load(visitor, [[10], [20], [30]], [3, 5, 7])
    visitor.set(scaling=scaling, step=5000)
    visitor.command("x1", value=40)
    facts = picture_of(visitor).facts
    assert facts["scaled_theta"] == pytest.approx(scaled_theta)
    assert facts["theta"] == pytest.approx([1, 0.2])
    assert [facts["prediction"], facts["raw_prediction"]] == pytest.approx([9, 9])


def test_the_bold_contour_is_the_runs_own_cost_in_the_named_slice(portland):
    portland.set(step=3)
    scene = portland.lesson.parse(portland.scene, {})
    X, y = scene.data.X, scene.data.y
    now = core.gradient_descent(X, y, scene.raw_alpha, 3).theta
    _, bold, _, path, *_ = picture_of(portland).cells["raw"].layers
    assert [path["x"][-1], path["y"][-1]] == pytest.approx(now[1:])
    on_bold = [core.cost(X, y, [now[0], *at]) for at in zip(bold["x"], bold["y"], strict=True) if np.isfinite(at[0])]
    assert len(on_bold) > 10 and on_bold == pytest.approx([core.cost(X, y, now)] * len(on_bold))


def test_a_constant_column_is_named_and_gets_no_weight():
    visitor = Visitor("feature_scaling")
    load(visitor, [[1, 5], [2, 5], [3, 5]], [2, 4, 6], ["length", "floors", "y"])
    assert "Constant: x₂ floors" in visitor.text()
    assert visitor.readout("theta") == pytest.approx([0, 2, 0], abs=1e-9)


def test_fifty_features_with_any_pair_and_then_fewer():
    visitor = Visitor("feature_scaling")
    random = np.random.default_rng(0)
    X, y = random.normal(size=(300, 50)) * np.geomspace(1, 1e3, 50), random.normal(size=300)
    load(visitor, X, y)
    visitor.set(feature=50, partner=7)
    model = LinearRegression().fit(X, y)
    assert visitor.readout("theta") == pytest.approx([model.intercept_, *model.coef_])
    cells = picture_of(visitor).cells
    assert [Markup(worded(axis.title)).striptags() for axis in (cells["raw"].x, cells["raw"].y)] == ["θ₅₀", "θ₇"]
    assert worded(cells["data"].x.title) == "c49"
    load(visitor, X[:, :2], y)
    assert (visitor.scene["feature"], visitor.scene["partner"]) == (1, 2)


def test_the_two_thetas_are_called_the_same_only_when_they_read_the_same(portland):
    said = set()
    for step in range(20, 200, 4):
        portland.set(step=step)
        table, remark = (item["html"] for item in portland.items("units"))
        rows = [re.findall("<td>(.*?)</td>", row) for row in re.findall("<tr>(<td>.*?)</tr>", table)]
        assert ("it is the normal equation" in remark) == all(own == normal for *_, own, normal in rows)
        said.add(remark)
    assert len(said) == 3


@pytest.mark.parametrize(("alpha", "step"), [(0.001, 400), (0.001, 10**9), (3, 400)])
def test_the_script_follows_a_slow_a_long_and_a_diverged_run(portland, alpha, step):
    portland.use(portland.control("held_out"), 0.3)
    portland.set(alpha=alpha, step=step)
    assert_prints_the_screens_numbers(portland.lesson, portland.parsed())


@pytest.mark.parametrize("seed", range(4))
def test_the_default_examples_scaled_contours_are_circles(seed):
    visitor = Visitor("feature_scaling")
    visitor.scene["seed"] = seed
    visitor.choose(visitor.scene["example"])
    visitor.set(step=1)
    plot = picture_of(visitor).cells["scaled"]
    _, bold, star, *_ = plot.layers
    radii = np.hypot(bold["x"] - star["x"], bold["y"] - star["y"])
    assert plot.equal and np.nanmax(radii) < 1.01 * np.nanmin(radii)


@pytest.mark.parametrize("scaled_table", [False, True])
def test_the_plane_is_the_model_over_the_chosen_pair(scaled_table):
    visitor = Visitor("feature_scaling")
    visitor.choose("petals")
    visitor.set(chart="plane", feature=3, partner=1, step=10**6, scaled_table=scaled_table)
    data, view = visitor.parsed().data, picture_of(visitor).cells["plane"]
    mu, s = data.X.mean(axis=0), data.X.std(axis=0, ddof=1)
    corners = np.array([[x1, 0, x3] for x1 in (view.y.low, view.y.high) for x3 in (view.x.low, view.x.high)])
    corners = mu + s * corners if scaled_table else corners + mu * [0, 1, 0]
    assert view.layers[0]["heights"].ravel() == pytest.approx(LinearRegression().fit(data.X, data.y).predict(corners))


def test_the_table_has_the_users_n_and_the_plotted_feature():
    visitor = Visitor("feature_scaling")
    load(visitor, np.arange(20.0 * 12).reshape(20, 12) ** 2, np.arange(20))
    visitor.set(chart="plane", feature=7)
    size, table, cell = (plain(item["html"]) for item in visitor.items("table") if "html" in item)
    assert size == "m = 20 examples, n = 12 features" and cell.startswith("x₇⁽²⁾ = 324 ")
    assert "x₃ c2⋯x₇ c6⋯x₁₂ c11" in table


def test_both_runs_costs_are_those_of_descent(portland):
    portland.set(chart="curves", step=12)
    scene, layers = portland.parsed(), picture_of(portland).cells["curves"].layers
    raw, scaled = (layer for layer in layers[1:] if layer["name"])
    for layer, alpha, scaling in (raw, scene.raw_alpha, None), (scaled, scene.alpha, "std"):
        costs = core.gradient_descent(scene.data.X, scene.data.y, alpha, 12, scaling).costs
        assert layer["x"][-1] == 12 and layer["y"] == pytest.approx(costs[layer["x"].astype(int)])


def test_with_nothing_typed_neither_the_screen_nor_the_script_predicts(portland):
    portland.command("x1")
    assert "prediction" not in picture_of(portland).facts and "a mistake" not in portland.words()
    assert_prints_the_screens_numbers(portland.lesson, portland.parsed())
