"""What a lesson declares: its scene, how to draw it, and the data it takes."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from pages.kit.examples import Example
from pages.kit.picture import Picture
from pages.kit.scene import Dataset, Need, Scene
from pages.kit.scene.dataset import Bulk
from pages.kit.scratch import Scratch, scratch, using
from pages.kit.words import Refusal

S = TypeVar("S", bound=Scene)
Args = Mapping[str, Any]

_NO_DATA = Dataset(("x", "y"), np.empty((0, 3)))


def _unchanged(scene: S) -> S:
    return scene


@dataclass(frozen=True)
class Lesson(Generic[S]):
    name: str  # also its address, and the name of its words, tour and script
    scene: type[S]
    draw: Callable[[S], Picture]
    need: Need
    examples: Mapping[str, Example]  # the first is the one it opens on
    adopt: Callable[[S], S] = _unchanged  # suits the settings to data that has just arrived
    commands: Mapping[str, Callable[[S, Args], S]] = field(default_factory=dict)
    upload_need: Callable[[S], Need] | None = None  # where `adopt` brings other shapes into line with `need`
    one_weight: bool = False  # the model is a straight line, so θ₁ is w and not w₁

    @cached_property
    def default(self) -> S:
        return self.with_example(self.scene(data=_NO_DATA, example=next(iter(self.examples))))

    def with_data(self, scene: S, data: Dataset) -> S:
        return self.adopt(replace(scene, data=data)).fitted()

    def with_example(self, scene: S) -> S:
        """The scene with the example that its `example`, `size`, `noise`, `seed` and `held_out` describe."""
        if scene.example not in self.examples:
            raise Refusal("scene.unknown_option", name="example", options=", ".join(self.examples))
        data = self.examples[scene.example](np.random.default_rng(scene.seed), scene.size, scene.noise)
        return self.with_data(scene, holding_out(data, scene.held_out))

    def finished(self, scene: S, seconds: float = 5) -> Picture:
        """The picture once its long work is done, for exports."""
        deadline = time.monotonic() + seconds
        with using(Scratch(scratch().kept, idle=True)):
            while (picture := self.draw(scene)).progress is not None:
                if time.monotonic() > deadline:
                    raise Refusal("stage.still_working")
        return picture

    def parse(self, raw: Any, bulks: Mapping[str, Bulk], data: Dataset | None = None) -> S:
        """Check a scene from the browser, a link or a file. Pass `data` if it is checked already."""
        if not isinstance(raw, dict):
            raise Refusal("scene.wrong_kind", name="scene")
        scene = self.scene(data=data or Dataset.parse(raw.get("data"), self.need, bulks))
        return scene.with_values({name: value for name, value in raw.items() if name != "data"})


def holding_out(data: Dataset, share: float) -> Dataset:
    """The data with a seeded share of its rows held out, and at least one left to fit."""
    rows = data.rows.copy()
    ranks = np.random.default_rng(1).permutation(len(rows))
    rows[:, -1] = ranks < min(round(share * len(rows)), len(rows) - 1)
    return data.with_rows(rows)
