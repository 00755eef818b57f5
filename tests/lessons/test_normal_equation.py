import numpy as np
import pytest
from sklearn.linear_model import Ridge

import core
from tests.support.formulas import plain

from .exporting import assert_prints_the_screens_numbers, printed
from .visiting import Visitor, load, picture_of

PUBLISHED = [89597.9095428, 139.210674018, -8738.01911233]


@pytest.fixture
def portland(shared_data):
    visitor = Visitor("normal_equation")
    visitor.upload(shared_data / "course" / "ex1data2.txt")
    return visitor


def table_of(visitor):
    rows = np.array(visitor.scene["data"]["rows"])
    return rows[:, :-2], rows[:, -2]


def test_the_exercise_gives_its_published_values_by_both_methods(portland):
    picture = picture_of(portland)
    assert portland.readout("theta") == pytest.approx(PUBLISHED, rel=1e-10)
    assert picture.facts["descent_theta"] == pytest.approx(PUBLISHED, rel=1e-8)
    assert picture.predict(np.array([[1650.0, 3]])) == pytest.approx([293081.464335], rel=1e-10)
    assert "⋮" in portland.text() and ">47<" in portland.text()


@pytest.mark.parametrize(("switch", "cause"), [("redundant", "x₃ = 0.0929x₁"), ("few", "m = 2 ≤ n = 2")])
def test_each_switch_makes_a_trough_names_the_cause_and_can_be_undone(portland, switch, cause):
    data = portland.scene["data"]
    portland.set(**{switch: True})
    assert all(words in portland.text() for words in ("is singular", cause, "is a trough"))
    portland.set(**{switch: False})
    assert portland.scene["data"] == data and "is a bowl" in portland.text()
    assert portland.readout("theta") == pytest.approx(PUBLISHED, rel=1e-10)


def test_the_three_remedies(portland):
    X, y = table_of(portland)
    X = np.column_stack([X, 0.0929 * X[:, 0]])
    portland.set(redundant=True)
    shortest = np.linalg.pinv(np.column_stack([np.ones(len(y)), X]), rcond=1e-12) @ y
    assert portland.readout("theta") == pytest.approx(shortest)
    portland.set(drop=True)
    assert portland.readout("theta") == pytest.approx([*PUBLISHED, 0])
    portland.set(lam=50)
    ridge = Ridge(alpha=50, solver="svd").fit(X, y)
    assert portland.readout("theta") == pytest.approx([ridge.intercept_, *ridge.coef_])
    assert "is a bowl" in portland.text()


def test_the_floor_of_the_trough_is_level(portland):
    portland.set(redundant=True)
    floor = picture_of(portland).cells["bowl"].layers[1]
    assert floor["x"] + 0.0929 * floor["y"] == pytest.approx([PUBLISHED[1]] * 2)


def test_a_dependence_in_the_users_columns_is_named():
    visitor = Visitor("normal_equation")
    X = np.random.default_rng(0).integers(1, 9, size=(12, 2))
    load(visitor, np.column_stack([X, X @ [1, 2]]), np.arange(12), ["singles", "doubles", "beds", "y"])
    assert "x₃ beds is redundant: it only repeats x₁ singles, x₂ doubles, as x₃ = 1x₁ + 2x₂" in plain(visitor.text())


def test_the_intercept_is_not_penalised():
    visitor = Visitor("normal_equation")
    load(visitor, [[-1], [0], [1]], [9, 10, 11])
    visitor.set(lam=2)
    assert [*visitor.readout("theta"), visitor.readout("J")] == pytest.approx([10, 0.5, 1 / 6])


@pytest.mark.parametrize("remedy", [{}, {"drop": True}, {"lam": 1}])
@pytest.mark.parametrize("m", [1, 3, 80])
def test_both_switches_on_fifty_features(m, remedy):
    visitor = Visitor("normal_equation")
    random = np.random.default_rng(0)
    load(visitor, random.normal(size=(m, 50)), random.normal(size=m))
    assert "refusal" not in visitor.set(redundant=True, few=True, **remedy)
    assert len(visitor.readout("theta")) == 52 and "is singular" in visitor.text()


def press(visitor, label):
    (button,) = (item for item in visitor.items("singular") if label in item.get("label", "") and "args" in item)
    visitor.command(button["command"], **button["args"])


@pytest.mark.parametrize("switch", ["redundant", "few"])
def test_add_lambda_gives_nearly_the_other_remedies_fit(portland, switch):
    portland.set(**{switch: True})
    X = table_of(portland)[0][: 2 if switch == "few" else None]
    expected = picture_of(portland).predict(X)
    press(portland, "Add ")
    assert portland.scene["lam"] > 0 and picture_of(portland).predict(X) == pytest.approx(expected, rel=1e-3)
    assert switch == "few" or portland.readout("theta")[2] == pytest.approx(PUBLISHED[2], rel=2e-3)
    assert portland.scene["lam"] in portland.control("lam")["stops"] and "J with penalty" in portland.words()


@pytest.mark.parametrize("switches", [{"few": True}, {"redundant": True}, {"few": True, "redundant": True}])
@pytest.mark.parametrize("remedy", [{}, {"drop": True}, {"lam": 1e-3}, {"lam": 100}, {"lam": 1e7}])
def test_the_star_stays_on_the_map(portland, switches, remedy):
    portland.set(**switches, **remedy)
    plot = picture_of(portland).cells["bowl"]
    star = plot.layers[4]
    assert plot.x.low < star["x"].item() < plot.x.high and plot.y.low < star["y"].item() < plot.y.high


@pytest.mark.parametrize("remedy", [{}, {"drop": True}, {"lam": 1e-6}, {"lam": 1e9}], ids=str)
@pytest.mark.parametrize(("redundant", "few"), [(True, False), (False, True), (True, True)])
def test_the_script_follows_each_breakage_and_remedy(portland, redundant, few, remedy):
    portland.use(portland.control("held_out"), 0.3)
    portland.set(redundant=redundant, few=few, **remedy)
    assert_prints_the_screens_numbers(portland.lesson, portland.parsed())


def test_the_script_leaves_the_formula_only_where_it_fails(portland):
    assert "def normal_equation" in portland.command("script")["download"]["text"]
    load(portland, 1.7e9 + 60 * np.arange(12.0)[:, None], np.sin(np.arange(12)))
    assert_prints_the_screens_numbers(portland.lesson, portland.parsed())
    script = portland.command("script")["download"]["text"]
    assert "def normal_equation" not in script and "may lose digits" in script


@pytest.mark.parametrize("step", [1, 60, 86400])
@pytest.mark.parametrize("n", [1, 2])
def test_the_script_gives_the_screens_cost_for_timestamps_and_their_copy(step, n):
    visitor, count = Visitor("normal_equation"), np.arange(12.0)
    load(visitor, np.column_stack([1.7e9 + step * count, count % 3])[:, :n], np.sin(count))
    visitor.set(redundant=True)
    visitor.command("x1", value=1.7e9 + 5 * step)
    assert_prints_the_screens_numbers(visitor.lesson, visitor.parsed())
    assert {"J", "prediction"} <= printed(visitor.lesson, visitor.parsed())[0].keys()
    with_copy = picture_of(visitor).facts["prediction"]
    visitor.set(redundant=False)
    assert with_copy == pytest.approx(picture_of(visitor).facts["prediction"], rel=1e-5)


@pytest.mark.parametrize("switches", [{}, {"redundant": True}, {"redundant": True, "drop": True}], ids=str)
def test_a_typed_house_gets_the_exercises_price(portland, switches):
    portland.set(**switches)
    portland.command("x1", value=1650)
    portland.command("x2", value=3)
    assert picture_of(portland).facts["prediction"] == pytest.approx(293081.464335)
    assert_prints_the_screens_numbers(portland.lesson, portland.parsed())


@pytest.mark.parametrize("lam", [0, 1e7])
def test_the_tangent_and_the_slopes_line_agree_with_finite_differences(portland, lam):
    portland.set(chart="slope", trial=50, lam=lam)
    picture, (X, y) = picture_of(portland), table_of(portland)
    first, best, last = picture.facts["theta"]

    def slope(at):
        return (core.cost(X, y, [first, at + 1, last], lam) - core.cost(X, y, [first, at - 1, last], lam)) / 2

    tangent, slopes = picture.cells["cut"].layers[1], picture.cells["slope"].layers[1]
    assert np.diff(tangent["y"]) / np.diff(tangent["x"]) == pytest.approx([slope(50)])
    assert slopes["y"] == pytest.approx([slope(at) for at in slopes["x"]])
    assert np.interp(0, slopes["y"], slopes["x"]) == pytest.approx(best)


def test_each_of_a_lines_two_equations_is_drawn_where_it_holds():
    visitor = Visitor("normal_equation")
    load(visitor, [[1], [2], [3]], [2, 2, 5])
    assert all(equation in plain(visitor.text()) for equation in ("3θ₀ + 6θ₁ = 9", "6θ₀ + 14θ₁ = 21"))
    across, up = picture_of(visitor).cells["bowl"].layers[-2:]
    assert 3 * across["x"] + 6 * across["y"] == pytest.approx([9, 9])
    assert 6 * up["x"] + 14 * up["y"] == pytest.approx([21, 21])


def test_the_lines_called_just_as_good_pass_through_the_one_house():
    visitor = Visitor("normal_equation")
    load(visitor, [[1], [2], [3]], [2, 2, 5])
    visitor.set(few=True)
    (fan,) = (layer for layer in picture_of(visitor).cells["data"].layers if layer.get("line", {}).get("dash") == "dot")
    strokes = zip(fan["x"].reshape(-1, 3)[:, :2], fan["y"].reshape(-1, 3)[:, :2], strict=True)
    assert [np.interp(1, x, y) for x, y in strokes] == pytest.approx([2] * 6)
