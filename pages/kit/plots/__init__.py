"""Plots as plain data, in the shape plotly.js reads."""

from ..stage.protocol import Layer, SolidLayer, Style, Trace
from .layers import (
    area,
    capped,
    dots,
    dots_at,
    drag_target,
    field,
    handles,
    labels,
    line,
    segments,
    style,
    trail,
)
from .plot import Axis, Plot, axes, log_axis, swatch
from .solid import Solid, plane, raised, raised_rows, relief, stems
from .surface import Surface

__all__ = [
    "Axis",
    "Layer",
    "Plot",
    "Solid",
    "SolidLayer",
    "Style",
    "Surface",
    "Trace",
    "area",
    "axes",
    "capped",
    "dots",
    "dots_at",
    "drag_target",
    "field",
    "handles",
    "labels",
    "line",
    "log_axis",
    "plane",
    "raised",
    "raised_rows",
    "relief",
    "segments",
    "stems",
    "style",
    "swatch",
    "trail",
]
