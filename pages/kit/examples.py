"""Seeded example data. Each example takes a random generator, a size, and noise from 0 to 1."""

import csv
import gzip
from collections.abc import Callable
from pathlib import Path

import numpy as np
import plotly
from numpy.random import Generator

from .. import Array
from .scene import Dataset

Example = Callable[[Generator, int, float], Dataset]

_DATASETS = Path(plotly.__file__).parent / "package_data" / "datasets"
_DECIMALS = 3  # keeps links short


def _curve(
    shape: Callable[[Array], Array], low: float, high: float, spread: float, names: tuple[str, str] = ("x", "y")
) -> Example:
    def example(random: Generator, size: int, noise: float) -> Dataset:
        x = low + (high - low) * (np.arange(size) + random.uniform(0.1, 0.9, size)) / size
        y = shape(x) + spread * noise * random.normal(size=size)
        return Dataset.of(x.round(_DECIMALS), y.round(_DECIMALS), names)

    return example


def _with_outlier(random: Generator, size: int, noise: float) -> Dataset:
    data = LINES["rising"](random, size, noise)
    rows = data.drawn.copy()
    rows[-1, 1] = 0.5
    return data.with_rows(rows)


def _homes(random: Generator, size: int, noise: float) -> Dataset:
    """Made-up prices, in units that keep the numbers small."""
    data = _curve(lambda x: 0.9 + 1.1 * x, 0.3, 3.3, 1)(random, size, noise)
    return Dataset.of(data.X.round(2), data.y.round(2), ("home_size", "home_price"))


def houses(random: Generator, size: int, noise: float) -> Dataset:
    """Made-up prices, from two features of very different size."""
    floor_area = random.uniform(800, 3800, size).round(-1)
    bedrooms = np.clip((floor_area / 1100 + 1 + random.normal(0, 0.9, size)).round(), 1, 6)
    price = 60 + 0.11 * floor_area + 18 * bedrooms + 120 * noise * random.normal(size=size)
    return Dataset.of(np.column_stack([floor_area, bedrooms]), price.round(1), ("area", "bedrooms", "price"))


def _schools(random: Generator, size: int, noise: float) -> Dataset:
    """Made-up prices, from two features of very different size that are uncorrelated, so that scaled J is round."""
    floor_area, spread = random.uniform(800, 3800, size).round(-1), random.uniform(-3.5, 3.5, size)
    centred = floor_area - floor_area.mean()
    rating = (5.5 + spread - centred * (centred @ spread) / (centred @ centred or 1)).round(1)
    price = 0.1 * floor_area + 30 * rating + 80 * noise * random.normal(size=size)
    return Dataset.of(np.column_stack([floor_area, rating]), price.round(1), ("area", "school", "price"))


def _real(source: str, *columns: str, positive: str = "", year: str = "") -> Example:
    """Public data that ships with plotly. Size and noise do not apply."""

    def example(_random: Generator, _size: int, _noise: float) -> Dataset:
        with gzip.open(_DATASETS / f"{source}.csv.gz", "rt", encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file) if row.get("year", year) == year]
        X, y = (
            np.array([[row[name] for name in columns[:-1]] for row in rows], float),
            [row[columns[-1]] for row in rows],
        )
        if positive:
            return Dataset.of(X, np.array(y) == positive, columns, classes=("0", "1"))
        return Dataset.of(X, np.array(y, float), columns)

    return example


def _classes(place: Callable[[Generator, Array, Array], Array], spread: float) -> Example:
    """`place` turns each point's class, and how far along that class it is (0 to 1), into x₁ and x₂."""

    def example(random: Generator, size: int, noise: float) -> Dataset:
        y = np.arange(size, dtype=np.float64) % 2
        along = (np.arange(size) + random.uniform(size=size)) / size
        X = place(random, y, along).T + spread * noise * random.normal(size=(size, 2))
        return Dataset.of(X.round(_DECIMALS), y, ("x₁", "x₂", "y"), classes=("0", "1"))

    return example


def _polar(radius: Array | float, turns: Array) -> Array:
    return radius * np.array([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])


def _disc(random: Generator, along: Array, radius: float) -> Array:
    return _polar(radius * np.sqrt(along), random.uniform(size=len(along)))


def _separable(random: Generator, y: Array, along: Array) -> Array:
    return _disc(random, along, 1.0) + np.outer([1.15, 1.0], 2 * y - 1)


def _one_stray(random: Generator, y: Array, along: Array) -> Array:
    X = _separable(random, y, along)
    X[:, 1] = (-1.7, 0.8)
    return X


def _ring(random: Generator, y: Array, along: Array) -> Array:
    return np.where(y == 1, _disc(random, along, 1.0), _polar(2.0, along))


def _moons(_random: Generator, y: Array, along: Array) -> Array:
    return (_polar(1.6, along / 2) - np.array([[0.8], [0.35]])) * (1 - 2 * y)


def _xor(random: Generator, y: Array, along: Array) -> Array:
    side = np.where(np.arange(len(y)) % 4 < 2, 1.0, -1.0)
    return _disc(random, along, 0.85) + 1.2 * np.array([side, side * (1 - 2 * y)])


def _spiral(_random: Generator, y: Array, along: Array) -> Array:
    outward = along**0.7
    return _polar(0.3 + 2.1 * outward, 1.3 * outward + y / 2)


def _overlapping(random: Generator, y: Array, along: Array) -> Array:
    return _disc(random, along, 1.6) + np.outer([0.6, 0.5], 2 * y - 1)


_GAPMINDER = _real("gapminder", "gdpPercap", "lifeExp", year="2007")

LINES: dict[str, Example] = {
    "rising": _curve(lambda x: 2 + 1.2 * x, 0, 4, 2),
    "falling": _curve(lambda x: 7 - 1.5 * x, 0, 4, 2),
    "centred": _curve(lambda x: 3 + 1.5 * x, -1.8, 1.8, 2),
    "far": _curve(lambda x: 1 + 0.5 * x, 8, 14, 1.5),
    "outlier": _with_outlier,
    "homes": _homes,
    "tips": _real("tips", "total_bill", "tip"),
    "gapminder": _GAPMINDER,
}
CURVES: dict[str, Example] = {
    "wave": _curve(lambda x: 4 + 2 * np.sin(1.3 * x) + 0.3 * x, 0.2, 6, 1.8),
    "levelling": _curve(lambda x: 1 + 4.2 * np.sqrt(x) - 0.55 * x, 0.1, 10, 1),
    "parabola": _curve(lambda x: 1 + 0.6 * x**2, -3, 3, 1.8),
    "wheel": _curve(lambda x: 12 + 10 * np.sin(x), 0.1, 6.1, 5, ("minutes", "wheel_height")),
    "journey": _curve(lambda x: 0.3 + 120 / x, 12, 120, 0.8, ("speed", "journey_time")),
    "growth": _curve(lambda x: 2 + 0.5 * np.exp(x), 0, 5, 4, ("days", "weed")),
    "rising": LINES["rising"],
    "years": _curve(lambda x: 20 + (x - 2005) ** 3 / 400, 1990, 2020, 4),
    "gapminder": _GAPMINDER,
}
SEVERAL_FEATURES: dict[str, Example] = {
    "houses": houses,
    "schools": _schools,
    "homes": _homes,
    "tips": _real("tips", "total_bill", "size", "tip"),
    "petals": _real("iris", "sepal_length", "sepal_width", "petal_length", "petal_width"),
}
CLASSES: dict[str, Example] = {
    "ring": _classes(_ring, 0.7),
    "moons": _classes(_moons, 0.7),
    "separable": _classes(_separable, 0.4),
    "stray": _classes(_one_stray, 0.3),
    "xor": _classes(_xor, 0.7),
    "spiral": _classes(_spiral, 0.3),
    "overlapping": _classes(_overlapping, 1.2),
    "iris": _real("iris", "petal_length", "petal_width", "species", positive="versicolor"),
}
REAL = ("tips", "gapminder", "petals", "iris")


def no_examples(_random: Generator, _size: int, _noise: float) -> Dataset:
    return Dataset(("x₁", "x₂", "y"), np.empty((0, 4)), classes=("0", "1"))
