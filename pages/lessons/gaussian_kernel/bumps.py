"""One landmark's similarity from above, in 3-D, and against distance."""

from dataclasses import replace

import numpy as np

from ... import Array
from ...kit.classification.classifying import ClassifierScene, has_equal_axes
from ...kit.formulas import num
from ...kit.plots import (
    Axis,
    Layer,
    Plot,
    Solid,
    SolidLayer,
    Surface,
    axes,
    dots,
    dots_at,
    drag_target,
    handles,
    line,
    raised,
    relief,
    segments,
    style,
    trail,
)
from ...kit.points import data_plot
from ...kit.scene.window import round_range
from ...kit.words import Text, math, say
from .similarity import THRESHOLD, Similarity

_SHARES = np.array([0.1, 0.3, 0.7, 0.9])  # of the range of f, at which contours are drawn
_SAMPLES, _SMALL_SAMPLES, _SOLID_SAMPLES = 90, 56, 49


def _height_axis(f: Similarity, scene: ClassifierScene) -> Axis:
    if f.radial:
        return Axis("f", -0.04, 1.04)
    return Axis("f", *round_range(f.grid(scene.window.xs(9), scene.window.ys(9)), margin=0.02))


def _plane_axes(scene: ClassifierScene) -> tuple[Axis, Axis]:
    return axes(scene.window, scene.data.label(0), scene.data.label(1))


def _from_above(f: Similarity, scene: ClassifierScene, samples: int) -> list[Layer]:
    surface = Surface.of(f.grid, scene.window, samples)
    low, high = (0, 1) if f.radial else (surface.values.min(), surface.values.max())
    middle = low + THRESHOLD * (high - low)
    return [
        surface.shading(lambda values: values / (max(-low, high) or 1), "muted", "sigma", 0.55),
        surface.iso_lines((low + _SHARES * (high - low)).tolist(), "sigma", 1, opacity=0.6),
        surface.iso_lines([middle], "sigma", 2, name=math("f = {level}", level=num(middle, 3))),
    ]


def _marks(named: bool) -> list[Layer]:
    landmark, probe = (say(f"gaussian_kernel.{name}_key") * named for name in ("landmark", "probe"))
    return [
        handles("landmark", style("ink", 20, "star", landmark)),
        handles("probe", style("pink", 14, "diamond", probe)),
    ]


def _summary(f: Similarity, probe: Array) -> Text:
    return say("gaussian_kernel.summary", distance=num(f.distances(probe).item()), f=num(f.of(probe).item()))


def contour_plot(f: Similarity, scene: ClassifierScene, probe: Array) -> Plot:
    under = [*_from_above(f, scene, _SAMPLES), line(*segments(*f.landmark, *probe), "pink", 1.5, dash="dash")]
    title = say("gaussian_kernel.data")
    return data_plot(scene, title, under, _marks(named=True), model=_summary(f, probe), equal=has_equal_axes(scene))


def width_plot(f: Similarity, variance: float, scene: ClassifierScene, probe: Array) -> Plot:
    """The Gaussian of another width, with the same axes, shades and contour levels."""
    f = replace(f, kernel="gaussian", sigma=variance**0.5)
    title = say("gaussian_kernel.width", variance=num(variance), f=num(f.of(probe).item(), 3))
    layers = [*_from_above(f, scene, _SMALL_SAMPLES), *_marks(named=False)]
    return Plot(title, *_plane_axes(scene), layers, _summary(f, probe), has_equal_axes(scene))


def solid_plot(f: Similarity, scene: ClassifierScene, probe: Array) -> Solid:
    heights = f.grid(scene.window.xs(_SOLID_SAMPLES), scene.window.ys(_SOLID_SAMPLES))
    way = np.linspace(f.landmark, probe, 30)
    layers: list[SolidLayer] = [
        relief(heights, "sigma"),
        raised(trail(way, "pink"), f.of(way)),
        raised(dots_at(probe, "pink", 14, "diamond"), f.of(probe)),
    ]
    title, z = say("gaussian_kernel.solid_title"), _height_axis(f, scene)
    return Solid(title, *_plane_axes(scene), z, layers, _summary(f, probe))


def distance_plot(f: Similarity, scene: ClassifierScene, probe: Array) -> Plot:
    """f along the ray through the probe, with every drawn point at its own distance and similarity."""
    rows, window = scene.data.drawn, scene.window
    away, height = f.distances(probe).item(), f.of(probe).item()
    distances, heights = f.distances(rows[:, :2]), f.of(rows[:, :2])
    diagonal = float(np.hypot(*np.divide([window.width, window.height], f.examples.scaling.s)))
    reach = diagonal / 2 if distances.max(initial=away) <= diagonal / 2 else diagonal
    along = diagonal * np.linspace(0, 1, 160) ** 2  # crowded near 0, where a narrow bump has all its shape
    z = _height_axis(f, scene)
    across, up = segments(f.sigma, z.low, f.sigma, z.high) if f.radial else np.empty((2, 0))
    layers = [
        line(across, up, "sigma", 1.2, dash="dot", name=say("gaussian_kernel.at_sigma") * f.radial),
        line(along, f.of(f.towards(probe, along)), "sigma", 3),
        dots(distances[rows[:, 2] == 0], heights[rows[:, 2] == 0], "class0", 7),
        dots(distances[rows[:, 2] == 1], heights[rows[:, 2] == 1], "class1", 9, "triangle-up"),
        line([away, away, 0], [z.low, height, height], "pink", 1.2, dash="dash"),
        dots_at((away, height), "pink", 14, "diamond", say("gaussian_kernel.probe_key")),
        drag_target("slide_probe"),
    ]
    title = say("gaussian_kernel.curve" if f.radial else "gaussian_kernel.ray")
    return Plot(title, Axis(say("gaussian_kernel.distance"), -0.015 * reach, reach), z, layers, _summary(f, probe))
