import numpy as np
import pytest
from contourpy import contour_generator

from core import bowl


def distances_to_path(points, path):
    starts, edges = path[:-1], np.diff(path, axis=0)
    drawn = np.isfinite(edges).all(axis=1)
    offsets, edges = points[:, None] - starts[drawn], edges[drawn]
    along = np.clip(np.vecdot(offsets, edges) / np.maximum(np.vecdot(edges, edges), 1e-300), 0, 1)
    return np.linalg.norm(offsets - along[..., None] * edges, axis=-1).min(axis=1)


@pytest.mark.parametrize(
    ("offset", "half", "shift", "heights"),
    [
        (0, (10, 3), (0, 0), [0.1, 3, 40]),
        (0, (1, 0.3), (5, 2), [25, 30, 35]),
        (8, (10, 2), (4, 0), [0.5, 3, 100]),
        (2000, (1000, 0.5), (300, 0), [1e4, 1e5, 1e6]),
        (2000, (5, 0.003), (0, 0), [0.5, 3, 20]),
        (1.7e9, (10, 1e-8), (0, 0), [3, 20]),
    ],
)
def test_contours_are_within_a_pixel_of_those_from_a_fine_grid(offset, half, shift, heights):
    x = np.arange(-5.0, 6)
    J = bowl(offset + x, np.cos(x))
    middle = J.theta + shift
    grid = np.linspace(middle - half, middle + half, 500).T
    traced = contour_generator(*grid, J.surface(*grid))
    for level in J.least + np.array(heights):
        path = np.column_stack(J.contours([level], grid[:, [0, -1]].ravel()))
        assert len(path) <= 56
        assert J.cost(path[np.isfinite(path[:, 0])]) == pytest.approx(level, rel=1e-6)
        reference = np.concatenate(traced.lines(level))
        assert distances_to_path((reference - middle) / half, (path - middle) / half).max() < 2 / 500


def test_an_ellipse_in_full_view_is_two_sides_that_meet():
    xs, ys = bowl([1, 2, 3], [2, 4, 6]).contours([1], (-10, 10, -10, 10))
    one, other = np.column_stack([xs, ys]).reshape(2, -1, 2)
    assert np.isfinite(one[:-1]).all() and np.isnan(one[-1]).all()
    assert one[[0, -2]] == pytest.approx(other[[0, -2]])


def test_a_trough_has_parallel_lines_right_across_the_window():
    xs, ys = bowl([2, 2], [1, 1]).contours([0.5], (-5, 5, -5, 5))
    xs, ys = xs.reshape(2, -1)[:, [0, -2]], ys.reshape(2, -1)[:, [0, -2]]
    assert np.sort(xs + 2 * ys, axis=0) == pytest.approx(np.array([[0, 0], [2, 2]]))
    assert (np.abs(xs) > 5).all()


def test_nothing_is_drawn_below_the_minimum_out_of_view_or_on_a_level_bowl():
    J = bowl([1, 2, 3], [2, 5, 6])
    assert J.contours([0, J.least, 1e9], (-5, 5, -5, 5))[0].size == 0
    level = bowl([[1, 0, 0], [2, 0, 0]], [1, 3]).slice(2, 3)
    assert level.contours([1], (-5, 5, -5, 5))[0].size == 0
