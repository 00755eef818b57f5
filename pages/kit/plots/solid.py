"""A view in 3-D: surfaces, and the lines and markers of a flat plot, raised to a height."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from ... import Array
from ..formulas import num
from ..protocol import Layer, Raised, Relief, SolidAxis, SolidFrame, SolidLayer, Trace
from ..words import Text
from .layers import area, line, segments
from .plot import Axis, caption

_FAR = 1000  # lengths of an axis; whatever is further out is as much out of sight


def relief(
    heights: ArrayLike,
    colour: str,
    *,
    below: str = "",
    level: float = 0,
    opacity: float = 1,
    mesh: int = 12,
    name: Text | str = "",
) -> Relief:
    """A surface, deeper in `colour` with height; or with `below`, in one colour on each side of `level`.

    `heights` is (rows up y, columns along x), evenly spaced from end to end of the axes; about 49 × 49 looks smooth.
    `mesh` is how many strips its faint lines cut it into. What is above or below the z axis is cut off.
    """
    return {
        "heights": np.asarray(heights, dtype=float),
        "colours": [below or colour, colour],
        "level": level if below else None,
        "graded": True,
        "opacity": opacity,
        "mesh": mesh,
        "name": name,
    }


def plane(heights: ArrayLike, colour: str, opacity: float = 0.35, *, mesh: int = 1, name: Text | str = "") -> Relief:
    """A sheet of one colour, at one height or through 2 × 2 heights at the corners."""
    return relief(np.broadcast_to(heights, (2, 2)), colour, opacity=opacity, mesh=mesh, name=name) | {"graded": False}


def raised(trace: Trace, z: ArrayLike) -> Raised:
    """A `line`, `arrow`, `dots`, `labels` or iso-lines, at one height or at one for each of its points."""
    drawn = {key: value for key, value in trace.items() if key not in ("reading", "heights")}
    return cast(Raised, {**drawn, "z": np.broadcast_to(np.asarray(z, dtype=float), trace["x"].shape)})


def raised_rows(handles: Layer, rows: ArrayLike, z: ArrayLike) -> list[Raised]:
    """Rows as a flat plot shows them, with a height each: `raised_rows(point_handles(scene), data.drawn, z)`."""
    assert "handles" in handles
    table = np.asarray(rows, dtype=float)
    heights = np.broadcast_to(z, len(table))
    part = {key: value for key, value in handles.items() if key == "part"}
    layers = []
    for style in handles["styles"]:
        chosen = np.ones(len(table), dtype=bool)
        for column, value in style["where"]:
            chosen &= table[:, column] == value
        x, y = (table[chosen, column] if len(table) else np.empty(0) for column in handles["columns"])
        layers.append(raised(cast(Trace, {**style["look"], **part, "x": x, "y": y}), heights[chosen]))
    return layers


def stems(
    x: ArrayLike,
    y: ArrayLike,
    start: ArrayLike,
    end: ArrayLike,
    colour: str,
    width: float = 1.2,
    *,
    dash: str = "solid",
    opacity: float = 1,
    name: Text | str = "",
) -> Raised:
    """An upright stroke at each (x, y), such as a residual."""
    _, z = segments(x, start, x, end)
    return raised(line(*segments(x, y, x, y), colour, width, dash=dash, opacity=opacity, name=name), z)


@dataclass(frozen=True)
class Solid:
    """The stage adds the user's own turning to the viewpoint that is given here. Axes are linear."""

    title: Text
    x: Axis
    y: Axis
    z: Axis
    layers: Sequence[SolidLayer]
    summary: Text
    turn: float = 30  # degrees; at 0, x runs to the right and y away
    tilt: float = 28  # degrees above the floor
    overhead: float = 0  # from 0 to 1, the eye moves to straight above, with x to the right, however it was turned
    rim: float = 1  # the share of the z axis that anything reaches at the floor's corners; less draws it all larger

    def parts(self) -> list[Any]:
        frame: SolidFrame = {
            "axes": [_dumped(axis) for axis in (self.x, self.y, self.z)],
            "turn": self.turn,
            "tilt": self.tilt,
            "overhead": self.overhead,
            "rim": self.rim,
        }
        keys = [_key(layer) for layer in self.layers]
        return [frame, caption(self.title, self.summary, keys), *map(self._trimmed, self.layers)]

    def _trimmed(self, layer: SolidLayer) -> SolidLayer:
        if "mesh" in layer:
            return layer | {"heights": _near(self.z, layer["heights"])}
        return layer | {"x": _near(self.x, layer["x"]), "y": _near(self.y, layer["y"]), "z": _near(self.z, layer["z"])}


def _key(layer: SolidLayer) -> Trace:
    """What stands for the layer in the legend."""
    return area((), (), layer["colours"][1], name=layer["name"]) if "mesh" in layer else cast(Trace, layer)


def _near(axis: Axis, values: Array) -> Array:
    reach = _FAR * (axis.high - axis.low)
    return axis.rounded(np.clip(values, axis.low - reach, axis.high + reach))


def _dumped(axis: Axis) -> SolidAxis:
    ticks = axis.ticks or _round_ticks(axis.low, axis.high)
    return {"title": axis.title, "range": [axis.low, axis.high], "ticks": list(ticks.items())}


def _round_ticks(low: float, high: float) -> dict[float, str]:
    least = (high - low) / 5.5
    step = next(size for digit in (1, 2, 5, 10) if (size := digit * 10.0 ** floor(log10(least))) >= least)
    digits = min(2 + ceil(log10(max(abs(low), abs(high)) / step)), 16)
    return {k * step: num(k * step, max(digits, 4)) for k in range(ceil(low / step), floor(high / step) + 1)}
