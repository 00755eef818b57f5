"""Each worked line, typed into a calculator as it is written, gives the result that is written."""

import re

import numpy as np
import pytest
from markupsafe import Markup

from pages.kit.formulas import num
from tests.support.formulas import plain

from .visiting import Visitor

RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
SEEDS = pytest.mark.parametrize("seed", range(8))


def typed(html):
    text = Markup(html).striptags().replace("−", "-").replace("·", "*").replace("½", "0.5")
    text = re.sub(r"×10([⁰¹²³⁴-⁹⁻]+)", lambda found: "e" + found[1].translate(RAISED), text)
    text = re.sub(r"[⁰¹²³⁴-⁹]+", lambda found: "**" + found[0].translate(RAISED), text)
    return eval(text, {"exp": np.exp})


def assert_gives(value, written, digits):
    assert num(value, digits) == Markup(written).striptags()


def rows_of(html):
    return [re.findall("<td>(.*?)</td>", row) for row in re.findall("<tr>(<td>.*?)</tr>", html)]


def texts(visitor, cell):
    return [item["html"] for item in visitor.items(cell) if "html" in item]


def visit(name, seed, example=None, **values):
    visitor = Visitor(name)
    visitor.scene["seed"] = seed
    visitor.choose(example or visitor.scene["example"])
    visitor.set(**values)
    return visitor


@SEEDS
def test_the_cost_of_a_line(seed):
    visitor = visit("cost_function", seed, "far", theta=[[1.23456, 0.476543]])
    table, total = texts(visitor, "sum")
    line = plain(texts(visitor, "controls")[0]).split("=")[-1]
    for x, y, h, miss, square in rows_of(table):
        for value, written in (
            (typed(line.replace("x", f"*{x}")), h),
            (typed(h) - typed(y), miss),
            (typed(miss) ** 2, square),
        ):
            digits = len(re.sub(r"×.*|\D", "", Markup(written).striptags()).lstrip("0"))
            assert_gives(value, written, max(digits, 3))
    *_, fraction, J = plain(total).split(" = ")
    assert_gives(typed(fraction), J, 4)


@SEEDS
@pytest.mark.parametrize("example", ["rising", "far", "gapminder"])
def test_a_step_of_descent(seed, example):
    lines = rows_of(texts(visit("gradient_descent", 0, example, step=seed), "update")[-1])
    assert len(lines) == 2
    for _, working, result in lines:
        assert_gives(typed(plain(working).partition("=")[2]), plain(result).strip(" ="), 4)


@pytest.mark.parametrize("scaling", ["std", "range"])
def test_a_prediction_in_both_units(shared_data, scaling):
    visitor = Visitor("feature_scaling")
    visitor.upload(shared_data / "course/ex1data2.txt")
    visitor.set(scaling=scaling)
    for _, working, result in rows_of(texts(visitor, "predict")[-1])[:2]:
        assert_gives(typed(working), result, 5)


@SEEDS
def test_the_normal_equation(seed):
    (solution,) = (item for item in visit("normal_equation", seed).items("matrices") if item.get("part") == "solution")
    tables = re.findall(r"\[(.*?)\]", plain(solution["html"]))
    inverse, Xty, theta = ([row.split(", ") for row in table.split("; ")] for table in tables)
    product = np.vectorize(typed, [float])(inverse) @ np.vectorize(typed, [float])(Xty)
    for value, (written,) in zip(product[:, 0], theta, strict=True):
        assert_gives(value, written, 5)


@SEEDS
@pytest.mark.parametrize("kernel", ["gaussian", "laplacian", "polynomial"])
def test_a_similarity(seed, kernel):
    probe = np.random.default_rng(seed).uniform(0, 8, (1, 2)).tolist()
    visitor = visit("gaussian_kernel", 0, probe=probe, sigma=0.87654, kernel=kernel, degree=5)
    _, measure, worked = (plain(html).split(" = ") for html in texts(visitor, "sums")[:3])
    assert typed(measure[1]) == pytest.approx(typed(measure[2]), rel=5e-4)
    assert_gives(typed(worked[1]), worked[2], 4)


@SEEDS
def test_a_probes_sum(seed):
    hypothesis, table = texts(visit("landmarks", seed, "xor"), "probes")
    *similarities, sums, _ = rows_of(table)
    for probe in 1, 2:
        f = iter(row[probe].split("→")[1] for row in similarities)
        line = re.sub("f[₁-₄]", lambda _, f=f: f"*{next(f)}", plain(hypothesis))
        assert_gives(typed(line), sums[probe].split()[0], 3)


@SEEDS
def test_the_svms_cost(seed):
    worked = texts(visit("svm", seed, C=12.3456), "objective")[-2]
    C, loss, one, two, size, J = re.findall(r"<mn[^>]*>([\d.]+)</mn>", worked)
    assert_gives(typed(f"{C} · {loss} + {one}/{two} · {size}"), J, 4)
