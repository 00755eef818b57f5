"""What a lesson declares: its scene, how to draw it, and the data it takes."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any, Generic, TypeVar

import numpy as np

from .examples import Example
from .picture import Facts, Picture
from .scene import TEST, VALIDATION, Dataset, DataShape, Scene
from .scene.base import VERSION, check_version
from .scene.dataset import UndrawnRows
from .scene.split import with_share
from .script import Script
from .words import Locale, Refusal
from .workspace import Workspace

S = TypeVar("S", bound=Scene)
Args = Mapping[str, Any]

_LONGEST_WAIT = 5  # seconds, for the picture that an export needs
_NO_DATA = Dataset(("x", "y"), np.empty((0, 3)))


def _unchanged(scene: S) -> S:
    return scene


@dataclass(frozen=True, kw_only=True)
class Lesson(Generic[S]):
    name: str  # of its folder, and its address
    scene: type[S]
    draw: Callable[[S, Workspace], Picture]
    takes: DataShape
    examples: Mapping[str, Example]  # the first is the one it opens on
    on_new_data: Callable[[S], S] = _unchanged  # suits the settings to data that has just arrived
    commands: Mapping[str, Callable[[S, Args], S]] = field(default_factory=dict)
    script: Callable[[S, Facts], Script] | None = None  # for "Show the code"
    carries_to: str = ""  # the lesson that its points can be carried on to
    upload_shape: Callable[[S], DataShape] | None = None  # where it depends on the scene
    one_weight: bool = False  # the model is a straight line, so θ₁ is w and not w₁

    @cached_property
    def default(self) -> S:
        return self.with_example(self.scene(data=_NO_DATA, example=next(iter(self.examples))))

    def with_data(self, scene: S, data: Dataset) -> S:
        return self.on_new_data(scene.with_points(data)).framed()

    def with_example(self, scene: S) -> S:
        return self.with_data(scene, self._generated(scene))

    def with_fresh_points(self, scene: S) -> S:
        """The same example at another size, noise or seed. Settings stay, and so do points that were edited."""
        return scene if scene.edited else scene.with_points(self._generated(scene))

    def shape_for(self, scene: S) -> DataShape:
        return self.upload_shape(scene) if self.upload_shape else self.takes

    def holds_work(self, scene: S) -> bool:
        """Whether other data would replace something made by hand: points, or marks that stand among them."""
        as_given = self.on_new_data(scene)
        moved = any(getattr(scene, name) != getattr(as_given, name) for name in scene.marks_among_data())
        return moved or scene.edited or scene.data.origin == "link"

    def _generated(self, scene: S) -> Dataset:
        if scene.example not in self.examples:
            raise Refusal("scene.unknown_option", name="example", options=", ".join(self.examples))
        data = self.examples[scene.example](np.random.default_rng(scene.seed), scene.size, scene.noise)
        return with_share(with_share(data, VALIDATION, scene.held_out), TEST, scene.test_share)

    def finished(self, scene: S, work: Workspace | None = None, seconds: float = inf) -> Picture:
        """The picture once its long work is done."""
        deadline, work = time.monotonic() + seconds, replace(work or Workspace(), idle=True)
        while (picture := self.draw(scene, work)).progress is not None:
            if time.monotonic() > deadline:
                raise Refusal("stage.still_working")
        return picture

    def parse(self, raw: Any, undrawn_by_key: Mapping[str, UndrawnRows], data: Dataset | None = None) -> S:
        """Check a scene from the browser, a link or a file. Pass `data` if it is checked already."""
        if not isinstance(raw, dict):
            raise Refusal("scene.wrong_kind", name="scene")
        check_version(version := raw.get("version", 1))
        scene = self.scene(data=data or Dataset.parse(raw.get("data"), self.takes, undrawn_by_key))
        scene = scene.with_values({name: value for name, value in raw.items() if name not in ("data", "version")})
        return scene if version == VERSION else self._from_version_1(scene)

    def _from_version_1(self, scene: S) -> S:
        """It kept no checksum, so an example's points count as edited if they are not the generator's."""
        checksum = self._generated(scene).checksum if scene.example in self.examples else 0
        return replace(scene, checksum=checksum).from_version_1()


@dataclass(frozen=True)
class Call:
    """One of the commands that every lesson has, as a visitor gave it."""

    lesson: Lesson[Any]
    scene: Scene
    args: Args = field(default_factory=dict)
    locale: Locale = Locale()
    work: Workspace = field(default_factory=Workspace)

    def finished(self, scene: Scene) -> Picture:
        return self.lesson.finished(scene, self.work, _LONGEST_WAIT)
