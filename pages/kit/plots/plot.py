"""A plot: axes, layers, and a caption that doubles as its text summary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any

import numpy as np

from ... import Array
from ..formulas import num
from ..scene import Window
from ..stage.protocol import Caption, Layer, Look, PlotAxes
from ..words import NO_TEXT, Text, html
from .clipping import clipped


@dataclass(frozen=True)
class Axis:
    title: Text | str
    low: float
    high: float
    log: bool = False
    ticks: Mapping[float, str] | None = None
    grid: bool = True
    ratio: float = 1  # under equal axes, the length of a unit on this axis in units of the other

    def rounded(self, values: Array) -> Array:
        """Without the digits that are far below a pixel, which would be most of a picture's size."""
        return values if self.log else values.round(5 - floor(log10(self.high - self.low)))

    def dump(self) -> dict[str, Any]:
        axis: dict[str, Any] = {"title": {"text": self.title}, "range": [self.low, self.high]}
        if self.log:
            axis |= {"type": "log", "range": [log10(self.low), log10(self.high)]}
        if self.ratio != 1:
            axis["scaleratio"] = self.ratio
        if self.ticks:
            axis |= {"tickvals": list(self.ticks), "ticktext": list(self.ticks.values())}
        return axis if self.grid else axis | {"showgrid": False, "zeroline": False}


def axes(window: Window, x_title: Text | str, y_title: Text | str) -> tuple[Axis, Axis]:
    return Axis(x_title, window.left, window.right), Axis(y_title, window.bottom, window.top)


def swatch(look: Look) -> Text:
    """A small picture of a layer, for legends and tools."""
    if "marker" in look:
        shape, colour = look["marker"]["symbol"], look["marker"]["color"]
    else:
        shape, colour = "square" if "fill" in look else f"line-{look['line']['dash']}", look["line"]["color"]
    return html('<i class="swatch {} {}"></i>', shape, colour)


def _looks(layer: Layer) -> list[Look]:
    if "styles" in layer:
        return [style["look"] for style in layer["styles"]]
    return [layer] if "mode" in layer else []


def _caption(title: Text, summary: Text, layers: Sequence[Layer] = ()) -> Caption:
    looks = [look for layer in layers for look in _looks(layer)]
    legend = NO_TEXT.join(html("<span>{}{}</span>", swatch(look), look["name"]) for look in looks if look["name"])
    return {"title": title, "legend": legend, "summary": summary}


@dataclass(frozen=True)
class Plot:
    title: Text
    x: Axis
    y: Axis
    layers: Sequence[Layer]
    summary: Text  # what the plot shows at this moment, for screen readers
    equal: bool = False  # one unit is as long across as up

    def parts(self) -> list[Any]:
        frame: PlotAxes = {"xaxis": self.x.dump(), "yaxis": self.y.dump(), "equal": self.equal}
        return [frame, _caption(self.title, self.summary, self.layers), *map(self._trimmed, self.layers)]

    def _trimmed(self, layer: Layer) -> Layer:
        if "mode" not in layer or layer["mode"] != "lines":
            return layer
        x, y = layer["x"], layer["y"]
        if not ("fill" in layer or self.x.log or self.y.log):
            x, y = clipped(x, y, Window(self.x.low, self.x.high, self.y.low, self.y.high))
        return layer | {"x": self.x.rounded(x), "y": self.y.rounded(y)}


@dataclass(frozen=True)
class Solid:
    """A surface in 3-D, with a trail over it whose last point is marked. The stage keeps the camera."""

    title: Text
    x: Axis
    y: Axis
    z: Axis
    heights: Array  # (rows up y, columns along x), evenly spaced over the axes
    colour: str
    trail: Array  # (points, 3)
    trail_colour: str
    summary: Text

    def parts(self) -> list[Any]:
        rows, columns = self.heights.shape
        surface = {
            "type": "surface",
            "x": np.linspace(self.x.low, self.x.high, columns),
            "y": np.linspace(self.y.low, self.y.high, rows),
            "z": self.heights,
            "colorscale": [[0, {"color": "grid"}], [1, {"color": self.colour}]],
            "cmin": self.z.low,
            "cmax": self.z.high,
        }
        x, y, z = self.trail.T
        sizes = [0] * (len(x) - 1) + [12]
        trail = {"type": "scatter3d", "x": x, "y": y, "z": z, "mode": "lines+markers"}
        trail["line"] = {"color": self.trail_colour, "width": 5}
        trail["marker"] = {"color": self.trail_colour, "size": sizes, "opacity": 1, "line": {"width": 0}}
        frame = {"scene": {"xaxis": self.x.dump(), "yaxis": self.y.dump(), "zaxis": self.z.dump()}}
        return [frame, _caption(self.title, self.summary), surface, trail]


def log_axis(title: Text | str, low: float, high: float) -> Axis:
    powers = range(floor(log10(low)), ceil(log10(high)) + 1)
    digits = (1, 2, 5) if high / low < 300 else (1,)
    values = [float(f"{digit}e{power}") for power in powers[:: len(powers) // 8 + 1] for digit in digits]
    return Axis(title, low, high, log=True, ticks={value: num(value) for value in values})
