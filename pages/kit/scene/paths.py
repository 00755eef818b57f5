"""A control names its value by a path: a field such as "sigma", or a cell of a marks field such as "landmarks.0.2"."""

from typing import Any

from ..words import Refusal
from .base import Scene


def cell_path(field: str, row: int, column: int) -> str:
    return f"{field}.{row}.{column}"


def value_at(scene: Scene, path: str) -> Any:
    field, *cell = path.split(".")
    value = getattr(scene, field)
    return value[int(cell[0])][int(cell[1])] if cell else value


def with_value(scene: Scene, path: str, value: float) -> Scene:
    """Neither the path nor the value has been checked."""
    field, *cell = path.split(".")
    if not cell:
        return scene.with_values({field: value})
    try:
        rows = [list(row) for row in getattr(scene, field)]
        rows[int(cell[0])][int(cell[1])] = value
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Refusal("scene.unknown_field", name=path[:40]) from error
    return scene.with_values({field: rows})
