"""What every lesson's scene holds, and its plain form for the wire, links and files."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Self

import numpy as np

from ... import Array
from ..words import Refusal
from .dataset import Dataset
from .fields import Rows, Spec, checked_rows, number
from .split import MOST_SHARE
from .window import Window

VERSION = 2  # of the stored format
VERSIONS = tuple(range(1, VERSION + 1))


def check_version(version: Any) -> None:
    if version not in VERSIONS:
        raise Refusal("browser.unknown_version", version=str(version)[:10])


def point_count(default: int) -> Any:
    return number(default, 2, 1000, label="frame.size")


def validation_share(default: float) -> Any:
    return number(default, 0, MOST_SHARE, step=0.05, label="frame.validation_share")


@dataclass(frozen=True, kw_only=True)
class Scene:
    data: Dataset
    view: Window = Window(0, 10, 0, 10)
    # How the data was last generated. The points themselves are stored, so links outlive the generators.
    example: str = ""  # or the key of an upload
    size: int = point_count(30)
    noise: float = number(0.3, 0, 1, step=0.05, label="frame.noise")
    seed: int = number(0, 0, 2**31, step=1)
    held_out: float = validation_share(0.0)
    test_share: float = number(0.0, 0, MOST_SHARE, step=0.05, label="frame.test_share")
    checksum: int = number(0, 0, 2**32, step=1)  # of the points as they arrived

    @property
    def edited(self) -> bool:
        """Whether the user has changed the points since they arrived."""
        return self.data.checksum != self.checksum

    def with_points(self, data: Dataset) -> Self:
        """Points that have just arrived. Nothing else changes."""
        return replace(self, data=data, checksum=data.checksum)

    def with_split(self, data: Dataset) -> Self:
        """The same points in other roles, which is no edit."""
        return replace(self, data=data) if self.edited else self.with_points(data)

    def from_version_1(self) -> Self:
        """For a lesson whose fields meant something else then."""
        return self

    @property
    def plotted(self) -> tuple[int, int]:
        """The columns along the axes of the data's plot."""
        return (0, 1) if self.data.classes else (0, self.data.n)

    @cached_property
    def window(self) -> Window:
        """The view, widened if something was typed in outside it."""
        x, y = self._positions()
        if self.view.holds(x, y):
            return self.view
        return Window.around([*x, *self.view[:2]], [*y, *self.view[2:]], margin=0.02)

    def framed(self) -> Self:
        """This scene with a view that just holds its points and marks."""
        x, y = self._positions()
        if not self.data.classes and len(y) and np.abs(y).min() < np.ptp(y):
            y = np.append(y, 0)  # cheap to show, and where a line with θ = 0 lies
        return replace(self, view=Window.around(x, y))

    def _positions(self) -> tuple[Array, Array]:
        marks = (np.array(rows)[:, :2] for name in self.marks_among_data() if (rows := getattr(self, name)))
        x, y = np.concatenate([self.data.drawn[:, self.plotted], *marks]).T
        return x, y

    @classmethod
    def marks_among_data(cls) -> list[str]:
        return [name for name, spec in cls.specs().items() if isinstance(spec, Rows) and spec.among_data]

    @classmethod
    @cache
    def specs(cls) -> dict[str, Spec]:
        return {field.name: field.metadata["spec"] for field in dataclasses.fields(cls) if field.metadata}

    def dump(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in self.specs()}
        return {
            "version": VERSION,
            "data": self.data.dump(),
            "view": list(self.view),
            "example": self.example,
            **values,
        }

    def with_values(self, raw: Mapping[str, Any]) -> Self:
        """This scene with unchecked values, by name, in place of its own."""
        specs = self.specs()
        values: dict[str, Any] = {}
        for name, value in raw.items():
            if name in specs:
                values[name] = specs[name].parse(name, value)
            elif name == "view":
                values[name] = _checked_view(value)
            elif name == "example" and isinstance(value, str):
                values[name] = value
            else:
                raise Refusal("scene.unknown_field", name=name[:40])
        return replace(self, **values)


def _checked_view(raw: Any) -> Window:
    view = Window(*checked_rows("view", [raw], 4, 1, 1)[0].tolist())
    smallest = 1e-14 * np.abs(view) + 1e-110
    if view.width <= smallest[0] or view.height <= smallest[2]:
        raise Refusal("scene.wrong_kind", name="view")
    return view
