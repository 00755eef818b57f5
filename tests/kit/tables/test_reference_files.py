"""Real files give their published or recomputed answers."""

import numpy as np
import pytest

from pages.kit.scene import DataShape
from pages.kit.tables import Choice, Question, choose, read_table
from pages.kit.words import Locale, Refusal

LINEAR = DataShape(labels=False, least_features=1, most_features=50)
PLANE = DataShape(labels=True, least_features=2, most_features=2)


@pytest.fixture
def read(shared_data):
    return lambda *paths, answers={}: read_table([(p, (shared_data / p).read_bytes()) for p in paths], answers)


def fit(X, y):
    slopes = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]
    return [y.mean() - X.mean(axis=0) @ slopes, *slopes]


def by_name(table, *names):
    *features, target = ([column.name for column in table.columns].index(name) for name in names)
    return Choice(tuple(features), target)


@pytest.mark.parametrize(
    ("paths", "names", "rows", "theta"),
    [
        ("course/ex1data1.txt", "", 97, (-3.89578087831, 1.19303364419)),
        ("course/ex1data2.txt", "", 47, (89597.9095428, 139.210674018, -8738.01911233)),
        ("files/AutoInsurSweden.txt", "", 63, (19.9944857591, 3.41382356007)),
        ("files/paris_cp1252.csv", "m2 prix", 28, (266.201154011, 1.36191750935)),
        ("files/skin_cancer_bom.csv", "Lat Mort", 49, (389.189351031, -5.97763574441)),
        ("files/noaa_title_rows.csv", "", 140, (-13.8985903217, 0.00716301852135)),
        (
            "files/Advertising.csv",
            "",
            200,
            (2.93888936946, 0.0457646454554, 0.188530016918, -0.00103749304248),
        ),
        ("files/homeprices_missing.csv", "area price", 6, (76692.3818708, 167.30954677)),
        ("files/ex2x.dat files/ex2y.dat", "", 50, (0.750162537001, 0.0638811658258)),
        ("files/ex2y.dat files/ex2x.dat", "", 50, (0.750162537001, 0.0638811658258)),
    ],
)
def test_regression_files(read, paths, names, rows, theta):
    table = read(*paths.split())
    data = choose(table, LINEAR, by_name(table, *names.split()) if names else Choice())
    assert len(data.y) == rows
    assert fit(data.X, data.y) == pytest.approx(theta, rel=1e-9)


@pytest.mark.parametrize(
    ("path", "names", "classes", "counts"),
    [
        ("files/watermelon_gbk.csv", ("密度", "含糖率", "好瓜"), ("否", "是"), [9, 8]),
        ("files/watermelon.xlsx", ("Density", "SugerRatio", "Label"), ("0", "1"), [9, 8]),
        ("course/ex2data2.txt", ("x₁", "x₂", "y"), ("0", "1"), [60, 58]),
        ("course/ex6data1.mat", ("X1", "X2", "y"), ("0", "1"), [30, 21]),
        ("course/ex6data2.mat", ("X1", "X2", "y"), ("0", "1"), [383, 480]),
    ],
)
def test_classification_files(read, path, names, classes, counts):
    data = choose(read(path), PLANE)
    assert (data.names, data.classes) == (names, classes)
    assert [(data.y == 0).sum(), (data.y == 1).sum()] == counts


def test_only_blanks_in_used_columns_cost_rows(read):
    paris = read("files/paris_cp1252.csv")
    assert paris.sheet.cell(5, 0) == "St andré des Arts"
    assert len(choose(paris, LINEAR, by_name(paris, "m2", "Nb_pieces", "prix")).y) == 26
    assert choose(read("files/homeprices_missing.csv"), LINEAR).X.shape == (5, 3)


def test_validation_and_test_rows_are_held_out(read):
    data = choose(read("course/ex5data1.mat"), LINEAR)
    assert data.roles.tolist() == [0] * 12 + [1] * 21 + [2] * 21
    errors = 1 + data.X[data.roles == 0, 0] - data.y[data.roles == 0]
    assert (errors @ errors + 1) / 24 == pytest.approx(303.99319222, rel=1e-10)


def test_beer_consumption_is_asked_about(read):
    table = read("files/Consumo_cerveja.csv")
    choice = by_name(table, "Temperatura Maxima (C)", "Consumo de cerveja (litros)")
    with pytest.raises(Question, match=r"Consumo de cerveja.*25\.461") as asked:
        choose(table, LINEAR, choice)
    answer = next(value for value, label in asked.value.guess.options.items() if "25461" in label.worded(Locale()))
    data = choose(read("files/Consumo_cerveja.csv", answers={asked.value.guess.id: answer}), LINEAR, choice)
    assert len(data.y) == 365
    assert fit(data.X, data.y) == pytest.approx((7974.93937946, 654.845583999), rel=1e-9)


def test_octave_text_is_refused_with_the_fix(read):
    with pytest.raises(Refusal, match=r"Octave.*save -v7"):
        read("files/octave_save_ex6data1.txt")


def test_data_is_found_under_sixty_lines_of_prose(read):
    table = read("nist/Norris.dat")
    data = choose(table, LINEAR, by_name(table, "x", "y"))
    assert fit(data.X, data.y) == pytest.approx((-0.262323073774029, 1.00211681802045), rel=1e-9)
