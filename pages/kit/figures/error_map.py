"""The map of held-out error over C and σ, filled in while the visitor pauses."""

from math import floor, log10

import numpy as np

from core.grid_search import GridSearch
from pages.kit import panels
from pages.kit.formulas import num
from pages.kit.models.classifying import Classifying, obstacle, prepared, sigma_range
from pages.kit.picture import Item
from pages.kit.scene import Window
from pages.kit.scratch import SLICE_SECONDS, scratch
from pages.kit.words import math, say

from .layers import dots, field, grip, line, segments
from .plot import Axis, Plot

CS = (0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
_ROWS = 7
_UNTRIED = -0.25  # a light grey


def sigmas_for(scene: Classifying) -> list[float]:
    """Steps of 1, 2, 5 up to about the size of the view."""
    top = sigma_range(scene)[1] / 2
    powers = range(floor(log10(top)) - 3, floor(log10(top)) + 1)
    steps = (float(f"{digit}e{power}") for power in powers for digit in (1, 2, 5))
    return [sigma for sigma in steps if sigma <= top][-_ROWS:]


def pair_at(scene: Classifying, x: float, y: float) -> tuple[float, float]:
    """C and σ of the cell at a place on the map."""
    return CS[min(max(round(x), 0), len(CS) - 1)], sigmas_for(scene)[min(max(round(y), 0), _ROWS - 1)]


def searched(scene: Classifying, may_work: bool) -> GridSearch | None:
    """The search so far, a slice further on if there is time. None if there is nothing to search with."""
    examples, pad, sigmas = prepared(scene), scratch(), sigmas_for(scene)
    if obstacle(scene) or not len(examples.y_held):
        return None
    key, search = pad.kept.get("search", (None, None))
    if key != (examples, sigmas):
        search = GridSearch(examples.X, examples.y, examples.X_held, examples.y_held, CS, sigmas)
        pad.kept["search"] = (examples, sigmas), search
    if may_work and pad.idle:
        search.advance(SLICE_SECONDS)
    return search


def progress_of(search: GridSearch | None) -> float | None:
    return None if search is None or search.done else search.tried / search.errors.size


def error_map(scene: Classifying, search: GridSearch | None, here: tuple[float, float] | None) -> Plot:
    """`here` is the scene's own C and σ, if its kernel is Gaussian."""
    sigmas, window = sigmas_for(scene), Window(-0.5, len(CS) - 0.5, -0.5, _ROWS - 0.5)
    shades = np.full((_ROWS, len(CS)), _UNTRIED)
    best = np.zeros(shades.shape, dtype=bool)
    if search:
        # The root spreads out the small errors, among which the choice is made. Guessing gets half wrong.
        shades = np.nan_to_num(np.sqrt(2 * search.errors / len(prepared(scene).y_held)), nan=_UNTRIED)
        best = search.best & search.done
    rows, columns = best.nonzero()
    x, y = ([_place(here[0], list(CS))], [_place(here[1], sigmas)]) if here else ([], [])
    across, up = np.arange(len(CS)) + 0.5, np.arange(_ROWS) + 0.5
    walls = np.hstack(
        [segments(across, window.bottom, across, window.top), segments(window.left, up, window.right, up)]
    )
    layers = [
        field(shades, window, "muted", "bad", 0.7, cells=True),
        line(walls[0], walls[1], "paper", 1.5),
        dots(columns, rows, "cost", 12, "star", say("svm.fewest")),
        dots(x, y, "ink", 24, "circle-open", say("svm.here")),
        grip("go_to"),
    ]
    return Plot(
        say("svm.map_title"),
        Axis(math("C"), window.left, window.right, ticks=dict(enumerate(map(num, CS))), grid=False),
        Axis(math("σ"), window.bottom, window.top, ticks=dict(enumerate(map(num, sigmas))), grid=False),
        layers,
        say("svm.map_summary", count=len(rows)),
    )


def findings(scene: Classifying, search: GridSearch | None) -> list[Item]:
    if search is None:
        offer = panels.button("hold_out_some", say("svm.hold_out"))
        return [] if obstacle(scene) else [panels.note(say("svm.nothing_held")), offer]
    if (progress := progress_of(search)) is not None:
        return [panels.progress_bar(say("svm.searching"), progress)]
    rows, columns = search.best.nonzero()
    if not len(rows):
        return []
    counts = {"wrong": int(search.errors[rows[0], columns[0]]), "count": len(prepared(scene).y_held)}
    if len(rows) > 1:
        return [panels.note(say("svm.tie", pairs=len(rows), **counts))]
    return [panels.note(say("svm.winner", C=num(CS[columns[0]]), sigma=num(search.sigmas[rows[0]]), **counts))]


def _place(value: float, steps: list[float]) -> float:
    """Between the cells' centres on a log scale; beyond them, on the map's edge."""
    return float(np.interp(np.log(value), np.log(steps), np.arange(len(steps)), left=-0.5, right=len(steps) - 0.5))
