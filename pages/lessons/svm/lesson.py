"""The soft-margin SVM: the widest margin, the price C of violating it, and kernels."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ... import core
from ...kit import panels, predicting
from ...kit.classification import classifying
from ...kit.classification.classifying import InDataUnits, prepared
from ...kit.classification.fitting import fitted_in_slices, report
from ...kit.examples import CLASSES
from ...kit.lesson import Args, Lesson
from ...kit.picture import Item, Picture, named
from ...kit.plots import Surface
from ...kit.points import data_plot, point_tools
from ...kit.scene import TWO_FEATURES, VALIDATION
from ...kit.scene.split import with_share
from ...kit.words import say
from ...kit.workspace import Workspace
from . import error_map, formulas, margins, rivals
from .admissions import admissions, with_a_surprise
from .scene import COMPARISONS, SIDES, SvmScene
from .script import script

_MOST_AT_ONCE = 300  # points
KERNELS = ("linear", "polynomial", "gaussian")
MARGIN = 1 - 1e-6  # z can be level at ±1 over whole regions, where a line at 1 itself would trace rounding error


def kernel_of(scene: SvmScene) -> tuple[float | None, int | None]:
    """σ and the degree, where the kernel has one."""
    return scene.sigma if scene.kernel == "gaussian" else None, scene.degree if scene.kernel == "polynomial" else None


def fitter(scene: SvmScene) -> Callable[..., core.SvmFit]:
    examples, (sigma, degree) = prepared(scene), kernel_of(scene)
    return partial(core.fit_svm, examples.X, examples.y, scene.C, sigma, degree=degree)


def draw(scene: SvmScene, work: Workspace) -> Picture:
    examples, (sigma, degree) = prepared(scene), kernel_of(scene)
    outcome = fitted_in_slices(scene, work, (scene.C, sigma, degree), fitter(scene))
    svm, progress = outcome.fit, outcome.progress

    model = InDataUnits(svm, examples) if svm else None
    facts: dict[str, Any] = {}
    surface = Surface.blank(scene.window)
    if svm or progress is not None:
        facts["sample_size"] = len(examples.y)
    if svm and model and outcome.score:
        surface = Surface.of(model.decision_grid, scene.window)
        facts |= outcome.score.facts | facts_of(scene, svm)
    asked = predicting.for_class(scene, model.decision if model else None)
    typed = [asked.row, *(formulas.typed_score(scene, model) if asked.facts else [])]
    comparison = rivals.compared(scene, svm)
    facts |= {**asked.facts, **comparison.facts}
    dashes = surface.iso_lines([-MARGIN, MARGIN], "ink", 1.2, dash="dash", name=say("svm.margins"))
    under = [
        *named("shading", surface.shading(strength=0.3, name=say("svm.score"))),
        *named("boundary", surface.boundary()),
        *named("margins", dashes),
        *named("support", *margins.marked_points(scene, svm)),
        *named("circles", *(margins.reaches(scene, svm, sigma) if sigma and scene.reach else ())),
        *comparison.layers,
    ]
    support = margins.support_words(svm) if svm else None

    if scene.side == "map":
        search = error_map.searched(scene, work, may_work=progress is None)
        side = error_map.error_map(scene, search, (scene.C, sigma) if sigma else None)
        remarks = [*named("findings", *error_map.findings(scene, search)), panels.note(say("svm.map_note"))]
        progress = error_map.progress_of(search) if progress is None else progress
        facts |= {"best_pairs": int(search.best.sum())} if search and search.done else {}
    else:
        side, remarks = margins.loss_plot(svm), formulas.hinge() if svm else []

    equal = classifying.has_equal_axes(scene)
    status = [*named("report", *report(scene, outcome)), *(named("count", panels.note(support)) if support else [])]
    switch = panels.options(scene, "side", say("svm.side"), {name: say(f"svm.side_{name}") for name in SIDES})
    return Picture(
        "data controls side / data objective verdict",
        {
            "data": data_plot(scene, say("svm.data"), under, [asked.marker], model=support or "", equal=equal),
            "controls": [*controls(scene, comparison.items), *(typed if model else []), *status],
            "objective": [*formulas.score(scene, facts), *formulas.objective(scene, facts)],
            "side": side,
            "verdict": [switch, *remarks],
        },
        facts,
        point_tools(scene.data),
        widths=(3, 2, 2),
        predict=model.predict if model else None,
        progress=progress,
    )


def facts_of(scene: SvmScene, svm: core.SvmFit) -> dict[str, Any]:
    loss, squared_norm = (
        float(core.hinge_loss(svm.margins).sum()),
        0.0 if svm.flat else max(0.0, float(svm.alpha @ svm.margins)),
    )
    facts = {"J": scene.C * loss + squared_norm / 2, "hinge": loss, "squared_norm": squared_norm}
    facts |= {"support_count": len(margins.supporting(svm)), "violator_count": len(svm.violators)}
    if svm.w is None:
        return facts
    if not svm.flat:
        facts["margin"] = 1 / float(np.hypot(*svm.w))
    return facts | {"theta": prepared(scene).scaling.to_raw(np.append(svm.b, svm.w)), "scaled": scene.scaled}


def controls(scene: SvmScene, comparing: list[Item]) -> list[Item]:
    kernel: list[Item] = [panels.slider(scene, "degree")]
    if scene.kernel == "gaussian":
        kernel = [
            panels.slider(scene, "sigma", colour="sigma", within=classifying.sigma_range(scene)),
            panels.toggle("reach", say("svm.reach")),
        ]
    elif scene.kernel == "linear":
        names = {name: say(f"svm.compare_{name}") for name in COMPARISONS}
        kernel = [panels.options(scene, "compare", say("svm.compare"), names), *comparing]
    return [
        panels.options(scene, "kernel", say("svm.kernel"), {name: say(f"svm.{name}") for name in KERNELS}),
        panels.slider(scene, "C", colour="lambda", within=(0.01, 1e4)),
        *kernel,
        classifying.scaling_switch(then="convert_sigma"),
        *(classifying.too_fine_notes(scene, scene.sigma) if scene.kernel == "gaussian" else []),
        *classifying.data_notes(scene),
    ]


def keep_support(scene: SvmScene, _args: Args) -> SvmScene:
    """Only the support vectors stay. It is for the tour's few points, so the fit is made at once."""
    if classifying.obstacle(scene) or scene.data.size > _MOST_AT_ONCE:
        return scene
    svm = fitter(scene)(seconds=1)
    return (
        replace(scene, data=scene.data.with_rows(scene.data.drawn_training[margins.supporting(svm)]))
        if svm.converged
        else scene
    )


def go_to(scene: SvmScene, args: Args) -> SvmScene:
    C, sigma = error_map.pair_at(scene, args["x"], args["y"])
    return replace(scene, kernel="gaussian", C=C, sigma=sigma)


def hold_out_some(scene: SvmScene, _args: Args) -> SvmScene:
    return replace(scene, held_out=0.3).with_split(with_share(scene.data, VALIDATION, 0.3))


def suited_to_data(scene: SvmScene) -> SvmScene:
    scene = classifying.with_default_scaling(scene)
    suits = scene.data.origin == "example" and 0.05 <= scene.sigma / prepared(scene).spread <= 10
    return scene if suits else replace(scene, sigma=classifying.round_width(prepared(scene).spread / 2))


EXAMPLES = {"moons": CLASSES["moons"], **CLASSES, "students": admissions, "surprise": with_a_surprise}
COMMANDS = {
    "go_to": go_to,
    "hold_out_some": hold_out_some,
    "keep_support": keep_support,
    "convert_sigma": classifying.convert_sigma,
    **predicting.COMMANDS,
}
LESSON = Lesson(
    name="svm",
    scene=SvmScene,
    draw=draw,
    takes=TWO_FEATURES,
    examples=EXAMPLES,
    on_new_data=suited_to_data,
    commands=COMMANDS,
    carries_to="polynomial_boundary",
    script=script,
)
