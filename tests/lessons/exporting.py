"""Run a lesson's exported code, and hold what it prints against the picture."""

import warnings

import numpy as np
import pytest

from pages.kit.exports.code import cells
from pages.kit.lesson import Call


def exported(lesson, scene):
    """The variables that the script leaves."""
    variables = {}
    exec("\n".join(cells(Call(lesson, scene))), variables)
    return variables


def printed(lesson, scene):
    """For the NumPy half and the scikit-learn half, each value that is printed after "name ="."""
    halves = []

    def record(*items):
        pairs = zip(items[::2], items[1::2], strict=False)
        halves[-1] |= {label.strip(" ="): value for label, value in pairs}

    variables = {"print": record}
    with warnings.catch_warnings(action="error"):
        for cell in cells(Call(lesson, scene)):
            halves.append({})
            exec(cell, variables)
    return halves[1:]


def assert_prints_the_screens_numbers(lesson, scene):
    """A value that is printed under the name of a fact must be that fact. Each half prints at least one."""
    facts = lesson.finished(scene).facts
    for half, tolerance in zip(printed(lesson, scene), (1e-6, 1e-3), strict=True):
        compared = [name for name in half if facts.get(name) is not None]
        assert compared, half
        for name in compared:
            scale = np.abs(facts[name]).max()
            assert half[name] == pytest.approx(facts[name], abs=tolerance * scale + 1e-9), (name, tolerance)
