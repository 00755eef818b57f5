"""Made-up students: who passes after so many hours of study, and who is admitted on two exam marks."""

import numpy as np
from numpy.random import Generator

from ... import Array
from ...kit.examples import CLASSES, Example
from ...kit.scene import Dataset

_CLASSES = ("0", "1")
_GOLDEN = (5**0.5 - 1) / 2


def _luck(random: Generator, size: int) -> Array:
    """Logistic noise, spread so evenly that a small class still follows the sigmoid."""
    share = np.clip((random.uniform() + _GOLDEN * np.arange(size)) % 1, 0.01, 0.99)
    return np.log(share / (1 - share))


def _study(random: Generator, size: int, noise: float) -> Dataset:
    hours = (6 * (np.arange(size) + random.uniform(0.25, 0.75, size)) / size).round(2)
    passed = hours + 2.2 * noise * _luck(random, size) > 3
    return Dataset.of(hours, passed, ("hours", "passed"), classes=_CLASSES)


def _keen(random: Generator, size: int, noise: float) -> Dataset:
    """The same class, but the last three to pass studied far longer."""
    data = _study(random, size, noise)
    rows = data.drawn.copy()
    last = np.flatnonzero(rows[:, 1])[-3:]
    rows[last, 0] = (18, 21, 24)[: len(last)]
    return data.with_rows(rows)


def _admissions(random: Generator, size: int, noise: float) -> Dataset:
    along = np.arange(size) + 0.5
    marks = np.column_stack([along / len(along), along * _GOLDEN % 1]) * 9 + 0.5
    marks = (marks + random.uniform(-0.3, 0.3, marks.shape)).round(1)
    admitted = marks.sum(axis=1) + 3.3 * noise * random.logistic(size=size) > 10
    return Dataset.of(marks, admitted, ("first_exam", "second_exam", "admitted"), classes=_CLASSES)


EXAMPLES: dict[str, Example] = {
    "study": _study,
    "keen": _keen,
    "admissions": _admissions,
    **{name: CLASSES[name] for name in ("overlapping", "separable", "ring")},
}
