"""What the tip reads from Python's samples, against the functions that they were taken from."""

import json
import re
import shutil
import subprocess

import numpy as np
import pytest

import core
from pages.kit.plots import Surface
from pages.kit.regression.bowls import contours
from pages.kit.scene import Window
from pages.kit.stage.assets import WEB
from pages.kit.stage.wire import encode

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js 20.10 or later")

WINDOW = Window(-3, 3, -2, 4)
PLACES = np.random.default_rng(0).uniform(WINDOW[::2], WINDOW[1::2], (500, 2))
X = np.random.default_rng(1).uniform(WINDOW[::2], WINDOW[1::2], (60, 2))
y = (np.sin(2 * X[:, 0]) + 1 > X[:, 1]).astype(int)
SCRIPT = f"""
import {{ readFileSync }} from "node:fs";
import {{ readingAt }} from "{(WEB / "drawing/readings.js").as_uri()}";
const [layer, places] = JSON.parse(readFileSync(0));
console.log(JSON.stringify(places.map((place) => readingAt(layer, place))));
"""
POWERS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def last_digits(layer, truths):
    """What the last digit of each value is worth, having checked that it is right to within one."""
    command = ["node", "--experimental-detect-module", "--input-type=module", "--eval", SCRIPT]
    texts = json.loads(subprocess.run(command, input=encode([layer, PLACES]), capture_output=True, check=True).stdout)
    units = []
    for text, truth in zip(texts, truths, strict=True):
        found = re.search(r" (=|&gt;|&lt;) (-?\d+\.?(\d*))(?:×10(-?\d+))?$", text.translate(POWERS))
        sign, digits, decimals, power = found.groups("0") if found else ("", "0", "", "0")
        value, unit = float(f"{digits}e{power}"), 10.0 ** (int(power) - len(decimals))
        assert {"=": abs(value - truth) <= unit, "&gt;": truth > value, "&lt;": truth < value, "": True}[sign], (
            text,
            truth,
        )
        units.append(unit if sign == "=" else np.inf)
    return np.array(units)


@pytest.mark.parametrize(("sigma", "typical"), [(None, 0.01), (1.2, 0.01), (0.5, 0.1), (0.15, 0.1)])
def test_a_field_is_read_in_digits_that_are_true(sigma, typical):
    svm = core.fit_svm(X, y, 10, sigma)
    layer = Surface.of(svm.decision_grid, WINDOW).shading()
    assert np.median(last_digits(layer, svm.decision(PLACES))) <= typical * 1.01


def test_a_steep_probability_is_read_in_digits_that_are_true():
    fit = core.fit_logistic(X, y, degree=4, lam=0.1)
    layer = Surface.of(fit.decision_grid, WINDOW).shading(lambda z: 2 * core.sigmoid(z) - 1, read=core.sigmoid)
    assert np.median(last_digits(layer, fit.probability(PLACES))) <= 0.0101


def test_a_cost_is_read_to_four_digits_and_its_contours_are_as_high_as_they_say():
    bowl = core.bowl(X[:, :1] + 3, X[:, 1])
    lines, _ = contours(bowl, WINDOW)
    J = [core.cost(X[:, :1] + 3, X[:, 1], theta) for theta in PLACES]
    assert np.all(last_digits(lines, J) <= np.array(J) / 999)
    strokes = np.split(np.column_stack([lines["x"], lines["y"]]), np.flatnonzero(np.isnan(lines["x"]))[:-1] + 1)
    for stroke, height in zip(strokes, lines["heights"], strict=True):
        assert bowl.cost(stroke[:-1]) == pytest.approx(float(height))
