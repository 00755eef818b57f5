"""The soft-margin SVM: the widest margin, the price C of violating it, and kernels."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ... import core
from ...kit import panels
from ...kit.classification import classifying
from ...kit.classification.classifying import InDataUnits, prepared
from ...kit.classification.fitting import fitted_in_slices, report
from ...kit.examples import CLASSES
from ...kit.formulas import fraction, num, tinted
from ...kit.lesson import Args, Lesson
from ...kit.picture import Item, Picture
from ...kit.plots import Surface
from ...kit.points import data_plot, point_tools
from ...kit.scene import TWO_FEATURES, VALIDATION
from ...kit.scene.split import with_share
from ...kit.words import Text, math, say
from ...kit.worked import digits_to_check
from ...kit.workspace import Workspace
from . import error_map, margins
from .scene import SIDES, SvmScene
from .script import script

KERNELS = ("linear", "polynomial", "gaussian")
MARGIN = 1 - 1e-6  # z can be level at ±1 over whole regions, where a line at 1 itself would trace rounding error


def draw(scene: SvmScene, work: Workspace) -> Picture:
    examples = prepared(scene)
    sigma = scene.sigma if scene.kernel == "gaussian" else None
    degree = scene.degree if scene.kernel == "polynomial" else None
    fit = partial(core.fit_svm, examples.X, examples.y, scene.C, sigma, degree=degree)
    outcome = fitted_in_slices(scene, work, (scene.C, sigma, degree), fit)
    svm, progress = outcome.fit, outcome.progress

    facts: dict[str, Any] = {}
    surface = Surface.blank(scene.window)
    if svm or progress is not None:
        facts["sample_size"] = len(examples.y)
    if svm and outcome.score:
        surface = Surface.of(InDataUnits(svm, examples).decision_grid, scene.window)
        facts |= outcome.score.facts | facts_of(scene, svm)
    under = [
        surface.shading(strength=0.3),
        surface.boundary(),
        surface.iso_lines([-MARGIN, MARGIN], "ink", 1.2, dash="dash", name=say("svm.margins")),
        *margins.marked_points(scene, svm),
    ]
    support = margins.support_words(svm) if svm else None

    if scene.side == "map":
        search = error_map.searched(scene, work, may_work=progress is None)
        side = error_map.error_map(scene, search, (scene.C, sigma) if sigma else None)
        remarks = [*error_map.findings(scene, search), panels.note(say("svm.map_note"))]
        progress = error_map.progress_of(search) if progress is None else progress
        facts |= {"best_pairs": int(search.best.sum())} if search and search.done else {}
    else:
        side, remarks = margins.loss_plot(svm), [panels.note(say("svm.loss_note"))] if svm else []

    equal = classifying.has_equal_axes(scene)
    status = [*report(scene, outcome), *([panels.note(support)] if support else [])]
    switch = panels.options(scene, "side", say("svm.side"), {name: say(f"svm.side_{name}") for name in SIDES})
    return Picture(
        "data controls side / data objective verdict",
        {
            "data": data_plot(scene, say("svm.data"), under, model=support or "", equal=equal),
            "controls": [*controls(scene), *status],
            "objective": objective(scene, facts),
            "side": side,
            "verdict": [switch, *remarks],
        },
        facts,
        point_tools(scene.data),
        widths=(3, 2, 2),
        predict=InDataUnits(svm, examples).predict if svm else None,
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
    return facts | {"theta": prepared(scene).scaling.to_raw(np.append(svm.b, svm.w)), "scaled": scene.scaled}


def controls(scene: SvmScene) -> list[Item]:
    lam = math("λ = {value}", value=num(1 / scene.C, 3))
    kernel: list[Item] = [panels.formula(math("K(x, ℓ) = x·ℓ"))]
    if scene.kernel == "gaussian":
        squared = math("σ² = {value}", value=num(scene.sigma**2, 3))
        kernel = [
            panels.slider(scene, "sigma", colour="sigma", within=classifying.sigma_range(scene), beside=squared),
            panels.formula(math("K(x, ℓ) = exp(−{ratio})", ratio=fraction("‖x − ℓ‖²", math("2σ²")))),
        ]
    elif scene.kernel == "polynomial":
        kernel = [
            panels.slider(scene, "degree"),
            panels.formula(math("K(x, ℓ) = (x·ℓ + 1)<sup>{degree}</sup>", degree=scene.degree)),
        ]
    return [
        panels.options(scene, "kernel", say("svm.kernel"), {name: say(f"svm.{name}") for name in KERNELS}),
        panels.slider(scene, "C", colour="lambda", within=(0.01, 1e4), beside=lam),
        *kernel,
        panels.note(say(f"svm.{scene.kernel}_note")),
        classifying.scaling_switch(then="convert_sigma"),
        *(classifying.too_fine_notes(scene, scene.sigma) if scene.kernel == "gaussian" else []),
        *classifying.data_notes(scene),
    ]


def objective(scene: SvmScene, facts: dict[str, Any]) -> list[Item]:
    lines = [say("svm.objective") + say("svm.scaled_weights") * scene.scaled]
    if "J" in facts:
        digits = digits_to_check(
            lambda C, loss, norm: C * loss + norm / 2, scene.C, facts["hinge"], facts["squared_norm"]
        )
        terms: dict[str, Text | str] = {name: num(facts[name], digits) for name in ("hinge", "squared_norm")}
        terms |= {"C": tinted("lambda", num(scene.C, digits)), "J": tinted("cost", num(facts["J"]))}
        lines.append(math("J = {C} · {hinge} + ½ · {squared_norm} = {J}", **terms))
    return [*map(panels.formula, lines), panels.note(say("svm.c_and_lambda"))]


def go_to(scene: SvmScene, args: Args) -> SvmScene:
    C, sigma = error_map.pair_at(scene, args["x"], args["y"])
    return replace(scene, kernel="gaussian", C=C, sigma=sigma)


def hold_out_some(scene: SvmScene, _args: Args) -> SvmScene:
    return replace(scene, held_out=0.3).with_split(with_share(scene.data, VALIDATION, 0.3))


def suited_to_data(scene: SvmScene) -> SvmScene:
    scene = classifying.with_default_scaling(scene)
    suits = scene.data.origin == "example" and 0.05 <= scene.sigma / prepared(scene).spread <= 10
    return scene if suits else replace(scene, sigma=classifying.round_width(prepared(scene).spread / 2))


EXAMPLES = {"moons": CLASSES["moons"], **CLASSES}
COMMANDS = {"go_to": go_to, "hold_out_some": hold_out_some, "convert_sigma": classifying.convert_sigma}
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
