"""Made-up students for the tour's story: two marks out of 10, and whether each was admitted."""

from numpy.random import Generator

from ...kit.examples import CLASSES
from ...kit.scene import Dataset

_SURPRISE = (2.6, 6.1)


def admissions(random: Generator, size: int, noise: float) -> Dataset:
    data = CLASSES["separable"](random, size, noise)
    marks = (5.2 + 1.6 * data.X).clip(0, 10).round(2)
    return Dataset.of(marks, data.y, ("maths_mark", "physics_mark", "y"), classes=("0", "1"))


def with_a_surprise(random: Generator, size: int, noise: float) -> Dataset:
    """One student with low marks was admitted."""
    data = admissions(random, size, noise)
    rows = data.drawn.copy()
    rows[1, :2] = _SURPRISE
    return data.with_rows(rows)
