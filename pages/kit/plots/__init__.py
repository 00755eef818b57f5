"""Plots as plain data, in the shape plotly.js reads."""

from ..stage.protocol import Layer, Style, Trace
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
from .plot import Axis, Plot, Solid, axes, log_axis, swatch
from .surface import Surface

__all__ = [
    "Axis",
    "Layer",
    "Plot",
    "Solid",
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
    "segments",
    "style",
    "swatch",
    "trail",
]
