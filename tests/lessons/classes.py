"""Data and readers that the tests of the classification lessons share."""

import json

import numpy as np

from pages.kit.examples import CLASSES
from pages.kit.scene import Dataset


def uploaded(lesson, example, size, stretch=(1, 1), shift=(0, 0)):
    """The lesson's scene for an example that arrives as a user's data."""
    data = CLASSES[example](np.random.default_rng(0), size, 0.5)
    data = Dataset.of(data.X * stretch + shift, data.y, data.names, classes=data.classes, origin="upload")
    return lesson.with_data(lesson.default, data)


def boundary_of(picture):
    """The traced boundary, as rows of (x₁, x₂)."""
    layer = picture.cells["data"].layers[1]
    points = np.column_stack([layer["x"], layer["y"]])
    return points[~np.isnan(points[:, 0])]


def sliders_of(visitor):
    return {part["control"]: part for part in map(json.loads, visitor.reply["parts"]) if "stops" in part}


def nodes_of(solid):
    """The places of its first surface's heights, in rows."""
    rows, columns = solid.layers[0]["heights"].shape
    xs, ys = np.linspace(solid.x.low, solid.x.high, columns), np.linspace(solid.y.low, solid.y.high, rows)
    return np.reshape(np.meshgrid(xs, ys), (2, -1)).T
