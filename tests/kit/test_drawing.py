import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages.kit.formulas import num
from pages.kit.plots.clipping import clipped
from pages.kit.scene import Window
from pages.kit.scene.fields import log_stops
from pages.kit.scene.window import round_range


@pytest.mark.parametrize(
    ("value", "text"),
    [(32.0727, "32.07"), (-0.0, "0"), (293081.46, "293081"), (9999.9, "10000"), (-4.3282e-7, "−4.328×10⁻⁷")],
)
def test_numbers(value, text):
    assert num(value) == text


def test_logarithmic_stops_are_round_and_nearly_even():
    stops = log_stops(0.001, 1000)
    assert {0.001, 0.03, 1, 1000} <= set(stops)
    assert np.all((np.diff(np.log(stops)) > 0.1) & (np.diff(np.log(stops)) < 0.3))


@given(st.lists(st.floats(-1e100, 1e100), min_size=1, max_size=5))
def test_a_round_range_holds_its_values(values):
    low, high = round_range(values)
    assert low <= min(values) <= max(values) <= high and low < high


def test_a_stroke_to_a_far_point_keeps_its_direction():
    x, y = clipped(np.array([2e30, 0, 0.5, 1e9, 1e9]), np.array([1e30, 0, 0, 1e9, 2e9]), Window(-1, 1, -1, 1))
    strokes = np.column_stack([x, y]).reshape(-1, 3, 2)[:, :2]
    assert strokes == pytest.approx(np.array([[[2, 1], [0, 0]], [[0, 0], [0.5, 0]], [[0.5, 0], [2, 1.5]]]))
