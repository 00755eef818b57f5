"""A plot: axes, layers, and a caption that doubles as its text summary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import Any

from ... import Array
from ..protocol import Caption, Layer, Look, PlotAxes
from ..scene import Window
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
    whole: bool = False  # it counts, so the tip reads it in whole numbers; so does a row of ticks on whole numbers

    def rounded(self, values: Array) -> Array:
        """Without the digits that are far below a pixel, which would be most of a picture's size."""
        return values if self.log else values.round(5 - floor(log10(self.high - self.low)))

    def _is_counted(self) -> bool:
        ticks = self.ticks or {}
        return not self.log and len(ticks) > 3 and all(isinstance(tick, int) for tick in ticks)

    def dump(self) -> dict[str, Any]:
        axis: dict[str, Any] = {"title": {"text": self.title}, "range": [self.low, self.high]}
        if self.log:
            axis |= {"type": "log", "range": [log10(self.low), log10(self.high)]}
        if self.ratio != 1:
            axis["scaleratio"] = self.ratio
        if self.whole or self._is_counted():
            axis["whole"] = True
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


def caption(title: Text, summary: Text, layers: Sequence[Layer] = ()) -> Caption:
    looks = [look for layer in layers for look in _looks(layer)]
    keys = [html("<span>{}{}</span>", swatch(look), look["name"]) for look in looks if look["name"]]
    keys += [
        html('<span class="scale">{}</span>', layer["scale"]) for layer in layers if "field" in layer and layer["scale"]
    ]
    return {"title": title, "legend": NO_TEXT.join(keys), "summary": summary}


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
        return [frame, caption(self.title, self.summary, self.layers), *map(self._trimmed, self.layers)]

    def _trimmed(self, layer: Layer) -> Layer:
        if "mode" not in layer or layer["mode"] != "lines":
            return layer
        x, y = layer["x"], layer["y"]
        if not ("fill" in layer or self.x.log or self.y.log):
            x, y = clipped(x, y, Window(self.x.low, self.x.high, self.y.low, self.y.high))
        return layer | {"x": self.x.rounded(x), "y": self.y.rounded(y)}


def log_axis(title: Text | str, low: float, high: float) -> Axis:
    return Axis(title, low, high, log=True)
