"""The map of validation errors over C and σ, filled in while the visitor pauses."""

from math import log10

import numpy as np

from ... import core
from ...kit import panels
from ...kit.classification.classifying import ClassifierScene, obstacle, prepared, sigma_range
from ...kit.formulas import num
from ...kit.picture import Item
from ...kit.plots import Axis, Plot, dots, dots_at, drag_target, field, labels, line, segments
from ...kit.scene import VALIDATION, Window
from ...kit.words import math, say
from ...kit.workspace import Workspace

CS = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)  # the course's, and for σ too
_ORDINARY_SIZES = (0.1, 30)
_UNTRIED = -0.25  # a light grey


def sigmas_for(scene: ClassifierScene) -> list[float]:
    """The course's values, times a power of ten where the view is of quite another size."""
    size = sigma_range(scene)[1] / 2
    power = 0 if _ORDINARY_SIZES[0] <= size <= _ORDINARY_SIZES[1] else round(log10(size / 3))
    return [float(f"{sigma}e{power}") for sigma in CS]


def pair_at(scene: ClassifierScene, x: float, y: float) -> tuple[float, float]:
    """C and σ of the cell at a place on the map."""
    column, row = (min(max(round(place), 0), len(CS) - 1) for place in (x, y))
    return CS[column], sigmas_for(scene)[row]


def searched(scene: ClassifierScene, work: Workspace, may_work: bool) -> core.GridSearch | None:
    """The search so far, a slice further on if there is time. None if there is nothing to search with."""
    examples, sigmas = prepared(scene), sigmas_for(scene)
    if obstacle(scene) or not scene.data.counts[VALIDATION]:
        return None
    key, search = work.kept.get("search", (None, None))
    if key != (examples, sigmas):
        search = core.GridSearch(examples.X, examples.y, *examples.by_role[VALIDATION], CS, sigmas)
        work.kept["search"] = (examples, sigmas), search
    if may_work and work.idle:
        search.advance(work.seconds)
    return search


def progress_of(search: core.GridSearch | None) -> float | None:
    return None if search is None or search.done else search.tried / search.errors.size


def error_map(scene: ClassifierScene, search: core.GridSearch | None, here: tuple[float, float] | None) -> Plot:
    """`here` is the scene's own C and σ, if its kernel is Gaussian."""
    sigmas, window = sigmas_for(scene), Window(-0.5, len(CS) - 0.5, -0.5, len(CS) - 0.5)
    errors = search.errors if search else np.full((len(CS), len(CS)), np.nan)
    best = search.best & search.done if search else np.zeros(errors.shape, dtype=bool)
    # The root spreads out the small errors, among which the choice is made. Guessing gets half wrong.
    shades = np.nan_to_num(np.sqrt(2 * errors / _validated(scene)), nan=_UNTRIED)
    (rows, columns), tried = best.nonzero(), np.isfinite(errors).nonzero()
    now = [_place(here[0], list(CS)), _place(here[1], sigmas)] if here else [np.nan]
    is_on_map = bool(np.isfinite(now).all())
    across, up = np.arange(len(CS)) + 0.5, np.arange(len(CS)) + 0.5
    walls = np.hstack(
        [segments(across, window.bottom, across, window.top), segments(window.left, up, window.right, up)]
    )
    layers = [
        field(shades, window, "muted", "bad", 0.55, cells=True, ends=("", say("svm.more_wrong"))),
        line(walls[0], walls[1], "paper", 1.5) | {"silent": True},
        labels(tried[1], tried[0], [f"{count:.0f}" for count in errors[tried]], "ink", 12),
        dots(columns, rows, "cost", 25, "square-open", say("svm.fewest")),
        dots_at(now if is_on_map else (), "ink", 27, "circle-open", say("svm.here" if is_on_map else "svm.off_the_map"))
        | {"silent": True},
        drag_target("go_to"),
    ]
    return Plot(
        say("svm.map_title"),
        Axis(math("C"), window.left, window.right, ticks=dict(enumerate(map(num, CS))), grid=False),
        Axis(math("σ"), window.bottom, window.top, ticks=dict(enumerate(map(num, sigmas))), grid=False),
        layers,
        say("svm.map_summary", count=len(rows)),
    )


def findings(scene: ClassifierScene, search: core.GridSearch | None) -> list[Item]:
    if search is None:
        offer = panels.button("hold_out_some", say("svm.hold_out"))
        return [] if obstacle(scene) else [panels.note(say("svm.nothing_held")), offer]
    if (progress := progress_of(search)) is not None:
        return [panels.progress_bar(say("svm.searching"), progress)]
    rows, columns = search.best.nonzero()
    if not len(rows):
        return []
    counts = {"wrong": int(search.errors[rows[0], columns[0]]), "count": _validated(scene)}
    if len(rows) > 1:
        return [panels.note(say("svm.tie", pairs=len(rows), **counts))]
    return [panels.note(say("svm.winner", C=num(CS[columns[0]]), sigma=num(search.sigmas[rows[0]]), **counts))]


def _validated(scene: ClassifierScene) -> int:
    return len(prepared(scene).by_role[VALIDATION][1])


def _place(value: float, steps: list[float]) -> float:
    """Between the cells' centres on a log scale; NaN beyond them."""
    return float(np.interp(np.log(value), np.log(steps), np.arange(len(steps)), left=np.nan, right=np.nan))
