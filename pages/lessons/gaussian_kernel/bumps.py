"""One landmark's similarity from above, and against distance."""

import numpy as np

from ... import Array
from ...kit.classification.classifying import has_equal_axes
from ...kit.formulas import num
from ...kit.picture import named
from ...kit.plots import Axis, Layer, Plot, Surface, dots, dots_at, drag_target, handles, line, segments, style
from ...kit.points import data_plot
from ...kit.scene.window import round_range
from ...kit.words import Text, math, say
from .scene import KernelScene
from .similarity import Similarity

_SHARES = np.array([0.1, 0.3, 0.5, 0.7, 0.9])  # of the range of f, at which contours are drawn
_SAMPLES = 90


def summary(f: Similarity, probe: Array) -> Text:
    return say("gaussian_kernel.summary", distance=num(f.distances(probe).item()), f=num(f.of(probe).item()))


def contour_plot(f: Similarity, scene: KernelScene, probe: Array, typed: Layer) -> Plot:
    surface = Surface.of(f.grid, scene.window, _SAMPLES)
    low, high = (0, 1) if f.radial else (surface.values.min(), surface.values.max())
    levels = [float(f"{level:.2g}") for level in low + _SHARES * (high - low)]
    shading = surface.shading(
        lambda values: values / (max(-low, high) or 1),
        "muted",
        "sigma",
        0.55,
        name="f",
        ends=("", "f = 1") if f.radial else None,
    )
    at_cut = math("f = {level}", level=num(scene.cut, 3)) * f.radial
    under = [
        *named("field", shading),
        *named("contours", surface.iso_lines(levels, "sigma", 1, opacity=0.7, heights=True)),
        *named("boundary", surface.iso_lines([scene.cut] * f.radial, "ink", 2.2, name=at_cut)),
        *named("distance", line(*segments(*f.landmark, *probe), "pink", 1.5, dash="dash")),
    ]
    over = [
        *named("landmark", handles("landmark", style("ink", 20, "star", say("gaussian_kernel.landmark_key")))),
        *named("probe", handles("probe", style("pink", 14, "diamond", say("gaussian_kernel.probe_key")))),
        typed,
    ]
    title = say("gaussian_kernel.data")
    return data_plot(scene, title, under, over, model=summary(f, probe), equal=has_equal_axes(scene))


def _height_axis(f: Similarity, scene: KernelScene) -> Axis:
    if f.radial:
        return Axis("f", -0.04, 1.04)
    return Axis("f", *round_range(f.grid(scene.window.xs(9), scene.window.ys(9)), margin=0.02))


def distance_plot(f: Similarity, scene: KernelScene, probe: Array) -> Plot:
    """f along the ray through the probe, with every drawn point at its own distance and similarity."""
    rows, window = scene.data.drawn, scene.window
    away, height = f.distances(probe).item(), f.of(probe).item()
    distances, heights = f.distances(rows[:, :2]), f.of(rows[:, :2])
    diagonal = float(np.hypot(*np.divide([window.width, window.height], f.examples.scaling.s)))
    reach = diagonal / 2 if distances.max(initial=away) <= diagonal / 2 else diagonal
    along = diagonal * np.linspace(0, 1, 160) ** 2  # crowded near 0, where a narrow bump has all its shape
    z = _height_axis(f, scene)
    across, up = segments(f.sigma, z.low, f.sigma, z.high) if f.radial else np.empty((2, 0))
    layers: list[Layer] = [
        *named("width", line(across, up, "sigma", 1.2, dash="dot", name=say("gaussian_kernel.at_sigma") * f.radial)),
        line(along, f.of(f.towards(probe, along)), "sigma", 3),
        dots(distances[rows[:, 2] == 0], heights[rows[:, 2] == 0], "class0", 7),
        dots(distances[rows[:, 2] == 1], heights[rows[:, 2] == 1], "class1", 9, "triangle-up"),
        *named("distance", line([away, away, 0], [z.low, height, height], "pink", 1.2, dash="dash")),
        *named("probe", dots_at((away, height), "pink", 14, "diamond", say("gaussian_kernel.probe_key"))),
        drag_target("slide_probe"),
    ]
    title = say("gaussian_kernel.curve" if f.radial else "gaussian_kernel.ray")
    return Plot(title, Axis(say("gaussian_kernel.distance"), -0.015 * reach, reach), z, layers, summary(f, probe))
