import re
from dataclasses import replace

import numpy as np
import pytest
from markupsafe import Markup

from pages.kit.scene import Dataset
from pages.kit.stage.wire import encode
from pages.lessons import COURSE
from tests.support.formulas import plain

from .exporting import assert_prints_the_screens_numbers, printed
from .visiting import Visitor, worded

LESSON = COURSE.lesson("polynomial_regression")
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


def scene_with(x, y, held=0, **values):
    return replace(LESSON.with_data(LESSON.default, Dataset.of(x, y, ("x", "y"), held, origin="upload")), **values)


def words(picture, cell):
    return [plain(item["html"]) for item in worded(picture.cells[cell]) if "html" in item]


def curve_in(picture):
    (curve,) = (layer for layer in picture.cells["data"].layers if layer.get("part") == "h")
    return curve


def typed_in(formula, **variables):
    """Read a formula as someone would who typed it into Python."""
    text = formula.split("=")[1].replace("−", "-").replace("√x", "sqrt(x)").replace("lnx", "log(x)")
    text = text.replace("sinx", "sin(x)").replace("e^x", "exp(x)")
    text = re.sub(r"[·\s]*\(1/x\)", "/x", text)
    text = re.sub(r"×10([⁰¹²³⁴-⁹⁻]+)", lambda found: "e" + found[1].translate(RAISED), text)
    text = re.sub(r"[⁰¹²³⁴-⁹]+", lambda found: "**" + found[0].translate(RAISED), text)
    text = re.sub(r"(?<=\d)[\s·]*(?=[xusl]|ex)", "*", text)
    return eval(text, {"sqrt": np.sqrt, "log": np.log, "sin": np.sin, "exp": np.exp}, variables)


@pytest.mark.parametrize(("offset", "unit"), [(2, 1), (2005, 15), (1.7e9, 3e6), (1.7e12, 5e3), (3e-6, 1e-6), (-40, 3)])
@pytest.mark.parametrize(
    "values",
    [
        {"degree": 1},
        {"degree": 3},
        {"degree": 15},
        {"degree": 9, "lam": 0.01},
        {"model": "terms"},
        {"model": "terms", "terms": ("log", "reciprocal", "exp", "sin")},
    ],
    ids=str,
)
def test_the_formula_gives_the_curve_when_typed_in(offset, unit, values):
    along = np.linspace(-1, 1, 30)
    y = np.sin(3 * along) + np.random.default_rng(0).normal(0, 0.2, 30)
    scene = scene_with(offset + unit * along, y, **values)
    picture = LESSON.finished(scene)
    x, drawn = (curve_in(picture)[axis] for axis in "xy")
    formula, *rest = words(picture, "formula")
    u = typed_in(rest[0], x=x) if "u" in formula else None
    visible = (drawn > scene.window.bottom) & (drawn < scene.window.top)
    assert visible.sum() > 100
    assert typed_in(formula, x=x, u=u)[visible] == pytest.approx(drawn[visible], abs=2e-3 * scene.window.height)


def test_exercise_5_chooses_on_validation_and_reports_on_test(shared_data):
    visitor = Visitor("polynomial_regression")
    visitor.upload(shared_data / "course/ex5data1.mat")
    visitor.set(degree=8, lam=3, chart="lambda")
    assert [visitor.readout(name) for name in ("points", "validation_points", "test_points")] == [54, 21, 21]
    assert "least validation error, at 3" in visitor.text() and "test 3.8599" in Markup(visitor.text()).striptags()
    scene = LESSON.parse(visitor.scene, {})
    assert LESSON.finished(scene).facts["J_test"] == pytest.approx(3.85988810512)
    statuses = [LESSON.finished(replace(scene, degree=degree, lam=0.0)).facts["status"] for degree in (1, 8)]
    assert statuses == ["underfit", "overfit"]


@pytest.mark.parametrize("chart", ["degree", "lambda", "size"])
def test_test_points_have_no_say(chart):
    x = np.linspace(0, 3, 30)
    roles, y = np.arange(30) % 3, np.sin(2 * x) + np.random.default_rng(0).normal(0, 0.2, 30)
    one, other = (LESSON.finished(scene_with(x, y + spoil * (roles == 2), roles, chart=chart)) for spoil in (0, 50))
    assert encode(one.cells["errors"].parts()) == encode(other.cells["errors"].parts())
    assert one.facts["status"] == other.facts["status"] and other.facts["J_test"] > 1000 > one.facts["J_test"]


def test_an_upload_is_fitted_whole(shared_data):
    visitor = Visitor("polynomial_regression")
    visitor.upload(shared_data / "files/noaa_title_rows.csv")
    visitor.set(degree=3)
    assert visitor.readout("J") == pytest.approx(0.00654587049496)
    assert "No validation points" in visitor.text()


def test_the_square_root_model_is_one_click_away():
    visitor = Visitor("polynomial_regression")
    (button,) = (item for item in LESSON.finished(LESSON.default).cells["controls"] if item["type"] == "button")
    visitor.command(button["command"], **button["args"])
    x, y = LESSON.default.data.X[:, 0], LESSON.default.data.y
    assert visitor.readout("theta") == pytest.approx(np.linalg.lstsq(np.column_stack([x**0, x, x**0.5]), y)[0])


def test_a_term_undefined_for_a_held_out_point_is_named_and_left_out():
    picture = LESSON.finished(scene_with([0, 1, 2, 3], [1, 3, 5, 7], [1, 0, 0, 0], model="terms", terms=("x", "log")))
    assert picture.facts["theta"] == pytest.approx([1, 2])
    assert "ln x is left out" in words(picture, "formula")[-1]


@pytest.mark.parametrize(("x", "told"), [([1, 2, 3], "but m = 3"), ([1, 2, 3] * 3, "only 3 of 6 parameters")])
def test_too_high_a_degree_is_explained_and_drawn(x, told):
    picture = LESSON.finished(scene_with(x, np.square(x), degree=5))
    curve = curve_in(picture)
    assert told in words(picture, "formula")[-1]
    assert curve["y"] == pytest.approx(curve["x"] ** 2)


def test_the_learning_curve_is_not_misled_by_sorted_rows():
    x = np.linspace(-1, 1, 200)
    training, _, _, held_out, *_ = (
        LESSON.finished(scene_with(x, x**2, np.arange(200) % 2, degree=1, chart="size")).cells["errors"].layers
    )
    halfway = np.searchsorted(held_out["x"], 30)
    assert held_out["y"][halfway] < 1.5 * training["y"][-1]


def test_the_features_are_listed_with_their_sizes():
    table = words(LESSON.finished(scene_with([10, 20, 30], [3, 5, 7], degree=3, chart="features")), "features")[1]
    assert "x₁ = x10 … 3010−1 … 1" in table and "x₃ = x³1000 … 27000" in table


def test_axes_hold_still_under_the_sliders():
    for chart in "degree", "lambda", "size":
        scenes = [replace(LESSON.default, chart=chart, degree=d, lam=lam) for d, lam in ((1, 0.0), (15, 0.0), (9, 5.0))]
        assert len({encode(LESSON.finished(scene).cells["errors"].parts()[0]) for scene in scenes}) == 1


@pytest.mark.parametrize(
    "values",
    [{"model": "terms", "terms": terms} for terms in ((), ("x", "x2"), ("x3", "log"), ("reciprocal", "exp", "sin"))]
    + [{"degree": 7}],
    ids=str,
)
@pytest.mark.parametrize("lam", [0.0, 0.3])
def test_the_script_follows_every_mode(values, lam):
    scene = scene_with([1, 2, 3, 5, 6], [2, 1, 4, 3, 7], lam=lam, query=((1.0, 4.0),), **values)
    assert_prints_the_screens_numbers(LESSON, scene)


def test_one_training_point_is_no_good_fit(shared_data):
    visitor = Visitor("polynomial_regression")
    visitor.upload(shared_data / "course/ex5data1.mat")
    visitor.use(visitor.control("held_out"), 0.6)
    assert "No degree does well" in visitor.words()


def test_an_error_below_the_scale_is_not_drawn_at_a_false_height(shared_data):
    visitor = Visitor("polynomial_regression")
    visitor.upload(shared_data / "course/ex5data1.mat")
    visitor.set(degree=8, chart="lambda")
    picture = LESSON.finished(visitor.parsed())
    curve, dot, arrow, *_ = picture.cells["errors"].layers
    assert curve["y"][0] == pytest.approx(picture.facts["J"]) and picture.facts["J"] < picture.cells["errors"].y.low
    assert (len(dot["x"]), worded(arrow["name"])) == (0, "off the scale")


def test_the_script_leaves_out_what_the_screen_does_of_five_terms_in_years():
    visitor = Visitor("polynomial_regression")
    visitor.choose("years")
    visitor.set(model="terms", terms=["x", "x2", "x3", "sqrt", "log"])
    assert [half["J"] for half in printed(LESSON, visitor.parsed())] == pytest.approx([0.7909] * 2, abs=5e-5)


def test_the_script_says_when_nearly_dependent_powers_cost_the_last_digits():
    visitor = Visitor("polynomial_regression")
    visitor.choose("gapminder")
    visitor.set(degree=15)
    facts, (ours, _) = LESSON.finished(visitor.parsed()).facts, printed(LESSON, visitor.parsed())
    assert ours["J"] == pytest.approx(facts["J"])
    assert ours["J_validation is about"] == pytest.approx(facts["J_validation"], rel=1e-3)
    assert "nearly repeat" in visitor.command("script")["download"]["text"]


@pytest.mark.parametrize(
    ("x", "term", "told"), [([-1, 0, 1, 2], "reciprocal", "1/x is left out"), ([1, 2, 3, 800], "exp", "overflows")]
)
def test_a_term_that_has_no_value_for_the_data_is_named_and_left_out(x, term, told):
    scene = scene_with(x, 1 + 2 * np.array(x), model="terms", terms=("x", term))
    picture = LESSON.finished(scene)
    assert picture.facts["theta"] == pytest.approx([1, 2]) and told in words(picture, "formula")[-1]
    assert_prints_the_screens_numbers(LESSON, scene)


def test_one_over_x_is_not_joined_across_zero_and_predicts_nothing_there():
    x = np.array([-2, -1, 0.5, 3])
    picture = LESSON.finished(scene_with(x, 1 + 3 / x, model="terms", terms=("reciprocal",), query=((1.0, 0.0),)))
    curve = curve_in(picture)
    assert picture.facts["theta"] == pytest.approx([1, 3]) and "prediction" not in picture.facts
    assert curve["x"][np.isnan(curve["y"])].tolist() == [0]


def test_a_sine_too_fine_to_draw_fills_its_band():
    x = np.linspace(0, 5e4, 30)
    picture = LESSON.finished(scene_with(x, 2 * np.sin(x), model="terms", terms=("sin",)))
    assert np.median(np.abs(np.diff(curve_in(picture)["y"]))) == pytest.approx(4)
    assert "blurs into a band" in words(picture, "formula")[-1]
