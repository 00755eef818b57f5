"""Plots as plain data, in the shape plotly.js reads."""

from .layers import Layer, area, dots, dots_at, field, grip, handles, labels, line, segments, style, trail
from .plot import Axis, Plot, Solid, axes

__all__ = [
    "Axis",
    "Layer",
    "Plot",
    "Solid",
    "area",
    "axes",
    "dots",
    "dots_at",
    "field",
    "grip",
    "handles",
    "labels",
    "line",
    "segments",
    "style",
    "trail",
]
