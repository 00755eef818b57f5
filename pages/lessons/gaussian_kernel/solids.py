"""One landmark's similarity as height: the bump, three widths of it, and the points on it with a plane between them."""

from dataclasses import replace

import numpy as np

from ... import Array
from ...kit.formulas import num
from ...kit.picture import named
from ...kit.plots import (
    Axis,
    Solid,
    SolidLayer,
    Surface,
    axes,
    dots_at,
    plane,
    raised,
    raised_rows,
    relief,
    stems,
    trail,
)
from ...kit.points import point_handles
from ...kit.scene.window import round_range
from ...kit.words import Text, say
from .bumps import summary
from .scene import KernelScene
from .similarity import Similarity

_SAMPLES, _SMALL_SAMPLES = 49, 37
_MOST_STEMS = 150


def _solid(title: Text, f: Similarity, scene: KernelScene, surface: Surface, layers: list[SolidLayer]) -> Solid:
    height = Axis("f", 0, 1) if f.radial else Axis("f", *round_range(surface.values, margin=0))
    floor = axes(scene.window, scene.data.label(0), scene.data.label(1))
    return Solid(title, *floor, height, layers, summary(f, np.array(scene.probe[0])), rim=0.4 if f.radial else 1)


def bump(f: Similarity, scene: KernelScene, probe: Array, title: Text, samples: int = _SAMPLES) -> Solid:
    """With the way down from the landmark to the probe."""
    surface, way = Surface.of(f.grid, scene.window, samples), np.linspace(f.landmark, probe, 30)
    layers: list[SolidLayer] = [
        *named("field", relief(surface.values, "sigma")),
        *named("distance", raised(trail(way, "pink"), f.of(way))),
        *named("landmark", raised(dots_at(f.landmark, "ink", 15, "star"), f.of(f.landmark))),
        *named("probe", raised(dots_at(probe, "pink", 13, "diamond"), f.of(probe))),
    ]
    return _solid(title, f, scene, surface, layers)


def bump_of_width(f: Similarity, variance: float, scene: KernelScene, probe: Array) -> Solid:
    """The Gaussian of another width, on the same axes."""
    f = replace(f, kernel="gaussian", sigma=variance**0.5)
    title = say("gaussian_kernel.width", sigma=num(f.sigma, 2), variance=num(variance), f=num(f.of(probe).item(), 2))
    return bump(f, scene, probe, title, _SMALL_SAMPLES)


def lifted(f: Similarity, scene: KernelScene) -> Solid:
    """The points and the edge of the cut are `scene.lift` of the way from the floor up to the bump."""
    surface, rows = Surface.of(f.grid, scene.window, _SAMPLES), scene.data.drawn
    solid = _solid(say("gaussian_kernel.lifted"), f, scene, surface, [])
    floor = solid.z.low
    heights = floor + scene.lift * (f.of(rows[:, :2]) - floor) if len(rows) else np.empty(0)
    some = slice(None, None, len(rows) // _MOST_STEMS + 1)
    layers: list[SolidLayer] = [
        *named("field", relief(surface.values, "sigma", opacity=0.4, mesh=12 * (not scene.side))),
        stems(rows[some, 0], rows[some, 1], floor, heights[some], "muted", 0.8, opacity=0.35),
        *raised_rows(point_handles(scene), rows, heights),
    ]
    if f.radial:
        edge = surface.iso_lines([scene.cut], "ink", 2.5, name=say("gaussian_kernel.edge"))
        layers += named("plane", plane(scene.cut, "theta", 0.2, name=say("gaussian_kernel.plane")))
        layers += named("boundary", raised(edge, scene.lift * scene.cut))
    turn, tilt = (0, 0) if scene.side else (30, 24)
    return replace(solid, layers=layers, turn=turn, tilt=tilt, rim=0.6 if f.radial else 1)
