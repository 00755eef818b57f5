"""The Gaussian kernel: similarity to one landmark, its width under three names, and other similarities."""

from collections.abc import Callable
from dataclasses import replace
from math import log10

import numpy as np

from ... import Array, core
from ...kit import panels, predicting
from ...kit.classification import classifying, scoring
from ...kit.classification.classifying import prepared, round_width
from ...kit.examples import CLASSES, no_examples
from ...kit.formulas import num
from ...kit.lesson import Args, Lesson
from ...kit.picture import Cell, Item, Picture, named
from ...kit.points import point_tools
from ...kit.scene import TWO_FEATURES
from ...kit.scene.fields import Number, linear_stops
from ...kit.scene.paths import cell_path
from ...kit.words import math, say
from ...kit.workspace import Workspace
from .bumps import contour_plot, distance_plot
from .scene import LAYOUTS, KernelScene
from .script import script
from .similarity import KERNELS, Similarity
from .solids import bump, bump_of_width, lifted

VARIANCES = {"narrow": 0.5, "middle": 1.0, "wide": 3.0}
TYPED = Number(1e-199, 1e199, None, whole=False, zero=False)  # σ² or γ
NEAR, FAR = 0.9, 0.1


def draw(scene: KernelScene, _work: Workspace) -> Picture:
    f, probe = scene.similarity, np.array(scene.probe[0])
    asked = predicting.for_class(scene, f.of if f.radial else None, threshold=scene.cut)
    cells: dict[str, Cell] = {"data": contour_plot(f, scene, probe, asked.marker), **views(f, scene, probe)}
    score = scoring.score(lambda X: f.of_prepared(X) - scene.cut, f.examples) if f.radial and scene.data.m else None
    cells["controls"] = [*controls(scene), *(named("score", judged(score, scene.cut)) if score else [])]
    cells["sums"] = [*sums(f, probe), *[asked.row] * f.radial]
    facts = {
        "similarity": f.of(probe).item(),
        "distance": f.distances(probe).item(),
        "gamma": core.gamma_from_sigma(scene.sigma),
        "peak": f.of(f.landmark).item(),
        **(score.facts if score else {}),
        **asked.facts,
    }
    if f.kernel == "gaussian":
        facts["radius"] = scene.sigma * np.sqrt(-2 * np.log(scene.cut))  # of the boundary
    layout, widths, heights = LAYOUTS[scene.shown]
    predict = (lambda X: f.of(X) >= scene.cut) if f.radial else None
    return Picture(layout, cells, facts, point_tools(scene.data), widths, heights, predict)


def views(f: Similarity, scene: KernelScene, probe: Array) -> dict[str, Cell]:
    if scene.shown == "widths":
        unit = 1 if scene.scaled else 10.0 ** round(log10(max(scene.view.width, scene.view.height) / 6))
        return {name: bump_of_width(f, variance * unit**2, scene, probe) for name, variance in VARIANCES.items()}
    if scene.shown == "cut":
        return {"lifted": lifted(f, scene)}
    solid = {"solid": bump(f, scene, probe, say("gaussian_kernel.solid_title"))} if scene.shown == "solid" else {}
    return {"curve": distance_plot(f, scene, probe), **solid}


def sums(f: Similarity, probe: Array) -> list[Item]:
    """The arithmetic at the probe, and what it comes to."""
    definition, *worked = map(panels.formula, f.arithmetic(probe))
    items = [*named("definition", definition), *named("worked", *worked)]
    if not f.radial:
        return [*items, panels.verdict("plain", say("gaussian_kernel.not_radial"))]
    similarity = f.of(probe).item()
    where = say(f"gaussian_kernel.{'near' if similarity >= NEAR else 'far' if similarity <= FAR else 'between'}")
    distance = num(f.distances(probe).item(), 3)
    reading = say("gaussian_kernel.reading", distance=distance, f=num(round(similarity, 3)), where=where)
    return [*items, *named("reading", panels.formula(reading))]


def judged(score: scoring.Score, cut: float) -> Item:
    rule = say("gaussian_kernel.as_classifier", cut=num(cut), score=score.words)
    return panels.verdict("plain" if score.facts["wrong"] else "good", rule)


def controls(scene: KernelScene) -> list[Item]:
    items = [
        panels.options(
            scene, path, say(f"gaussian_kernel.{path}"), {key: say(f"gaussian_kernel.{key}_option") for key in keys}
        )
        for path, keys in (("shown", LAYOUTS), ("kernel", KERNELS))
    ]
    if scene.kernel == "polynomial":
        items.append(panels.slider(scene, "degree"))
    elif scene.kernel == "linear":
        for j, (name, (low, high)) in enumerate({"x₁": scene.view[:2], "x₂": scene.view[2:]}.items()):
            stops = linear_stops(low, high, round_width((high - low) / 70))
            items.append(panels.slider(scene, cell_path("probe", 0, j), math(name), "pink", stops=stops))
    else:
        items.append(panels.slider(scene, "sigma", colour="sigma", within=classifying.sigma_range(scene)))
    if scene.kernel == "gaussian":
        aliases = {"variance": ("σ²", scene.sigma**2), "gamma": ("γ = 1/(2σ²)", core.gamma_from_sigma(scene.sigma))}
        boxes = (panels.typed_command(key, math(name), value) for key, (name, value) in aliases.items())
        items.append(panels.row(*boxes))
    switches = [classifying.scaling_switch(then="convert_sigma")] * bool(scene.data.m)
    if scene.shown == "cut":
        items += [
            panels.slider(scene, "lift"),
            *[panels.slider(scene, "cut", colour="theta")] * scene.similarity.radial,
        ]
        switches.append(panels.toggle("side", say("gaussian_kernel.side")))
    items += [panels.row(*switches)] * bool(switches)
    if scene.data.m:
        return [*items, *classifying.data_notes(scene)]
    if scene.shown == "cut":
        return [*items, panels.note(say("gaussian_kernel.nothing_to_lift"))]
    return [*items, panels.why(say(f"gaussian_kernel.{scene.kernel}_note"))]


def slide_probe(scene: KernelScene, args: Args) -> KernelScene:
    """Along its ray from the landmark, as far as the view allows."""
    left, right, bottom, top = scene.window
    way = scene.similarity.towards(scene.probe, np.linspace(0, max(args["x"], 0), 200))
    inside = (way >= (left, bottom)).all(axis=1) & (way <= (right, top)).all(axis=1)
    return scene.with_values({"probe": way[inside][-1:].tolist() or scene.landmark})


def suited_to_data(scene: KernelScene) -> KernelScene:
    data, scene = scene.data, classifying.with_default_scaling(scene)
    if not data.m:
        return replace(scene, landmark=KernelScene.landmark, probe=KernelScene.probe, sigma=KernelScene.sigma)
    scene = replace(scene, sigma=max(round_width(prepared(scene).spread), 1e-100))
    landmark = np.median(data.X[data.y == data.y.max()], axis=0)
    probe = landmark + 0.7 * scene.sigma * prepared(scene).scaling.s
    return scene.with_values({"landmark": [landmark.tolist()], "probe": [probe.tolist()]})


COMMANDS: dict[str, Callable[[KernelScene, Args], KernelScene]] = {
    "variance": lambda scene, args: replace(scene, sigma=TYPED.parse("σ²", args["value"]) ** 0.5),
    "gamma": lambda scene, args: replace(scene, sigma=core.sigma_from_gamma(TYPED.parse("γ", args["value"]))),
    "slide_probe": slide_probe,
    "convert_sigma": classifying.convert_sigma,
    **predicting.COMMANDS,
}
LESSON = Lesson(
    name="gaussian_kernel",
    scene=KernelScene,
    draw=draw,
    takes=TWO_FEATURES,
    examples={"none": no_examples, **CLASSES},
    on_new_data=suited_to_data,
    commands=COMMANDS,
    carries_to="landmarks",
    script=script,
)
