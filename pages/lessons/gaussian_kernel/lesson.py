"""The Gaussian kernel: similarity to one landmark, its width under three names, and other similarities."""

from collections.abc import Callable
from dataclasses import replace
from math import log10

import numpy as np

from ... import core
from ...kit import panels
from ...kit.classification import classifying, scoring
from ...kit.classification.classifying import prepared, round_width
from ...kit.examples import CLASSES, no_examples
from ...kit.lesson import Args, Lesson
from ...kit.picture import Cell, Item, Picture
from ...kit.points import point_tools
from ...kit.scene import TWO_FEATURES
from ...kit.scene.fields import Number, linear_stops
from ...kit.scene.paths import cell_path
from ...kit.words import math, say
from ...kit.workspace import Workspace
from .bumps import contour_plot, distance_plot, solid_plot, width_plot
from .scene import LAYOUTS, KernelScene
from .script import script
from .similarity import KERNELS, THRESHOLD

VARIANCES = {"narrow": 0.5, "middle": 1.0, "wide": 3.0}
TYPED = Number(1e-199, 1e199, None, whole=False, zero=False)  # σ² or γ
NEAR, FAR = 0.9, 0.1


def draw(scene: KernelScene, _work: Workspace) -> Picture:
    f, probe = scene.similarity, np.array(scene.probe[0])
    cells: dict[str, Cell] = {"data": contour_plot(f, scene, probe)}
    if scene.shown == "widths":
        unit = 1 if scene.scaled else 10.0 ** round(log10(max(scene.view.width, scene.view.height) / 6))
        cells |= {name: width_plot(f, variance * unit**2, scene, probe) for name, variance in VARIANCES.items()}
    else:
        cells["curve"] = distance_plot(f, scene, probe)
    if scene.shown == "solid":
        cells["solid"] = solid_plot(f, scene, probe)

    similarity = f.of(probe).item()
    score = scoring.score(lambda X: f.of_prepared(X) - THRESHOLD, f.examples) if f.radial and scene.data.m else None
    if not f.radial:
        remark = say("gaussian_kernel.not_radial")
    elif score:
        remark = say("gaussian_kernel.as_classifier", threshold=THRESHOLD, score=score.words)
    else:
        remark = say(f"gaussian_kernel.{'near' if similarity >= NEAR else 'far' if similarity <= FAR else 'between'}")
    cells["controls"] = controls(scene)
    cells["sums"] = [*map(panels.formula, f.arithmetic(probe)), panels.verdict("plain", remark)]
    facts = {
        "similarity": similarity,
        "distance": f.distances(probe).item(),
        "gamma": core.gamma_from_sigma(scene.sigma),
    }
    layout, widths, heights = LAYOUTS[scene.shown]
    predict = (lambda X: f.of(X) >= THRESHOLD) if f.radial else None
    return Picture(
        layout, cells, facts | (score.facts if score else {}), point_tools(scene.data), widths, heights, predict
    )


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
    if not scene.data.m:
        return [*items, panels.note(say(f"gaussian_kernel.{scene.kernel}_note"))]
    return [*items, classifying.scaling_switch(then="convert_sigma"), *classifying.data_notes(scene)]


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
