"""Plots as plain data, in the shape plotly.js reads."""

from ..protocol import Layer, SolidLayer, Style, Trace
from .layers import (
    area,
    arrow,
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
from .readings import preview, reading
from .solid import Solid, plane, raised, raised_rows, relief, stems
from .surface import CLASS_SCALE, Surface, class_scale

__all__ = [
    "CLASS_SCALE",
    "Axis",
    "Layer",
    "Plot",
    "Solid",
    "SolidLayer",
    "Style",
    "Surface",
    "Trace",
    "area",
    "arrow",
    "axes",
    "capped",
    "class_scale",
    "dots",
    "dots_at",
    "drag_target",
    "field",
    "handles",
    "labels",
    "line",
    "log_axis",
    "plane",
    "preview",
    "raised",
    "raised_rows",
    "reading",
    "relief",
    "segments",
    "stems",
    "style",
    "swatch",
    "trail",
]
