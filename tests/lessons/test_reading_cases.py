"""The made-up cases of the reference data give their right values in a lesson, and the picker keeps a choice."""

import base64
import re

import numpy as np
import pytest

from pages.lessons import COURSE

from .visiting import Visitor


@pytest.fixture
def opened(shared_data):
    def open_in(lesson, *files, **args):
        visitor = Visitor(lesson)
        visitor.upload(*(shared_data / (file if "/" in file else f"cases/{file}") for file in files), **args)
        return visitor

    return open_in


def names(visitor):
    return " ".join(visitor.scene["data"]["names"])


@pytest.mark.parametrize(
    ("files", "rows", "theta"),
    [
        ("gap_x.xlsx gap_y.xlsx", 8, (0, 2)),
        ("footer.csv", 5, (10, 2)),
        ("last_is_max.csv", 5, (10, 2)),
        ("side_summary.xlsx", 20, (10, 2)),
        ("second_sheet.xlsx", 6, (1, 3)),
        ("merged_header.xlsx", 5, (10, 2, 0)),
        ("wide.txt", 5, (1, 2)),
        ("wide_years.csv", 4, (-4030, 2)),
        ("missing_code.txt", 4, (-3992, 2)),
        ("pairs.txt", 4, (1, 2)),
        ("comment_header.txt", 4, (-3992, 2, 0)),
        ("umlaut_long.csv", 200, (0, 3)),
    ],
)
def test_lines(opened, files, rows, theta):
    visitor = opened("normal_equation", *files.split())
    assert (visitor.readout("points"), visitor.readout("theta")) == (rows, pytest.approx(theta, abs=1e-7))
    assert "#" not in names(visitor)


@pytest.mark.parametrize(
    ("file", "first", "slope"),
    [
        ("two_digit_years.csv", 1966, 1),
        ("compact_dates.csv", 2023, 365),
        ("month_year.csv", 2021, 24),
        ("quarters.csv", 2020, 8),
        ("clock.csv", 480, -1),
    ],
)
def test_times(opened, file, first, slope):
    visitor = opened("normal_equation", file)
    assert int(visitor.scene["data"]["rows"][0][0]) == first
    assert visitor.readout("theta")[1] == pytest.approx(slope, rel=2e-3)


@pytest.mark.parametrize(
    ("lesson", "file", "columns", "rows"),
    [
        ("svm", "fruit_cited.arff", "width height kind", 5),
        ("svm", "label_first.csv", "age fare survived", 6),
        ("svm", "id_first.data", "x₂ x₃ y", 6),
        ("introduction", "third_column.csv", "age income 0/1", 6),
        ("cost_function", "umlaut_long.csv", "Größe Fläche", 200),
    ],
)
def test_default_columns(opened, lesson, file, columns, rows):
    visitor = opened(lesson, file)
    assert (names(visitor), visitor.readout("points")) == (columns, rows)


def test_labels_go_with_the_points_of_the_same_name(opened):
    assert [row[:2] for row in opened("svm", "anomaly.mat").scene["data"]["rows"] if row[2]] == [[9, 9], [8, 9.5]]


@pytest.mark.parametrize(("file", "cause"), [("not_data.txt", "prose"), ("sparse.txt", "LIBSVM")])
def test_a_refused_file_leaves_the_scene(opened, file, cause):
    visitor = opened("gradient_descent", file)
    assert cause in visitor.reply["refusal"] and visitor.scene == Visitor("gradient_descent").scene


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", COURSE.names)
def test_our_own_export_comes_back_as_the_same_rows(name, language, tmp_path):
    visitor = Visitor(name, lang=language)
    visitor.choose(next(example for example in visitor.lesson.examples if example != "none"))
    visitor.use(visitor.control("held_out"), 0.25)
    rows = visitor.scene["data"]["rows"]
    (path := tmp_path / "ours.csv").write_text(visitor.command("csv")["download"]["text"], encoding="utf-8")
    assert "scene" in visitor.upload(path)
    unused = [2] if name == "introduction" else []  # its regression has no class to export
    before, after = (sorted(np.delete(part, unused, axis=1).tolist()) for part in (rows, visitor.scene["data"]["rows"]))
    assert after == before


@pytest.mark.parametrize(
    ("lesson", "clicks", "columns"),
    [
        ("cost_function", "feature0:4", "sales newspaper"),
        ("cost_function", "target:1", "radio TV"),
        ("cost_function", "feature0:3 target:2", "newspaper radio"),
        ("normal_equation", "no_feature:2 target:1", "newspaper TV"),
        ("normal_equation", "no_feature:2 feature:0", "#1 TV newspaper sales"),
        ("introduction", "feature0:4", "sales TV 0/1"),
    ],
)
def test_a_click_gets_what_it_asks_for(opened, shared_data, lesson, clicks, columns):
    visitor = opened(lesson, "files/Advertising.csv")
    for click in clicks.split():
        choice = visitor.reply["drawer"]["choice"]
        visitor.upload(shared_data / "files/Advertising.csv", choice=choice, pick=click.split(":"))
    assert names(visitor) == columns


def test_a_choice_that_cannot_be_fitted_is_shown_and_not_replaced(opened):
    visitor = opened("cost_function", "footer.csv", pick=["target", "0"])
    assert "“A” in row 2 of “group”" in visitor.reply["notice"] and visitor.scene["data"]["origin"] == "example"
    assert re.findall(r'name="pick:target" value="(\d)" checked', visitor.reply["drawer"]["html"]) == ["0"]


def test_a_correction_in_another_lesson_keeps_this_ones_columns(opened, shared_data):
    visitor = opened("cost_function", "files/Advertising.csv", pick=["feature0", "2"])
    visitor.upload(shared_data / "files/Advertising.csv", offered=True, answers={"/kept/row:2": "drop"})
    assert (names(visitor), visitor.readout("points")) == ("radio sales", 199)


def test_any_clicks_on_any_file_give_a_grid_or_a_refusal(shared_data):
    """Whatever goes wrong inside is logged, and that fails the test."""
    random, loaded = np.random.default_rng(0), 0
    for path in sorted([*shared_data.glob("cases/*"), *shared_data.glob("files/*")]):
        visitor = Visitor(str(random.choice(["introduction", "cost_function", "normal_equation", "svm"])))
        files = [{"name": path.name, "content": base64.b64encode(path.read_bytes()).decode()}]
        state, html = {"answers": {}}, visitor.command("upload", files=files).get("drawer", {}).get("html", "")
        for _ in range(8 * bool(html)):
            controls = re.findall(r'(?:name="(answer|pick):(.*?)") value="(.*?)"(?: data-off="(.*?)")?', html)
            kind, name, *values = controls[random.integers(len(controls))]
            value = str(random.choice([*filter(None, values), *["2", "x"] * ("missing" in name)] or [""]))
            change = {"pick": [name, value]} if kind == "pick" else {"answers": state["answers"] | {name: value}}
            reply = visitor.command("upload", files=files, **state | change)
            if drawer := reply.get("drawer"):
                html, loaded = drawer["html"], loaded + ("scene" in reply)
                state = {"answers": (state | change)["answers"], "choice": drawer["choice"]}
    assert loaded > 50
