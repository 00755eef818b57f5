"""Guided steps and challenges. A lesson has them in its tour.toml; docs/architecture.md lists the keys."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Struct, structs

from . import folder_of
from .lesson import Lesson, S
from .picture import Facts
from .words import Text, translated

Values = dict[str, Any]


class Worded(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    en: str = ""
    zh: str = ""

    @property
    def words(self) -> Text:
        return translated({"en": self.en, "zh": self.zh})


class Choice(Worded, frozen=True, kw_only=True):
    right: bool = False


class Step(Worded, frozen=True, kw_only=True):
    # The scene, from the lesson's default.
    data: Values = {}
    set: Values = {}
    commands: list[str] = []
    # What is on screen. With no layout, it is the whole playground.
    layout: str = ""
    widths: list[float] = []
    heights: list[float] = []
    show: list[str] = []
    readouts: list[str] = []
    point: str = ""
    claim: Values = {}
    # A question takes one of the choices, or a click on a plot.
    choices: Annotated[list[Choice], msgspec.Meta(max_length=4)] = []
    click: str = ""
    conceals: list[str] = []
    reveal: "Step | None" = None
    # A challenge.
    goal: Values = {}
    keep: list[str] = []
    solution: "Step | None" = None

    def after(self, guess: Sequence[float] | None) -> "Step":
        """Once a guess is made, a question gives way to its answer, which says only what changes."""
        if guess is None or (answer := self.reveal) is None:
            return self
        return structs.replace(
            answer,
            data=self.data | answer.data,
            set=self.set | answer.set,
            commands=self.commands + answer.commands,
            layout=answer.layout or self.layout,
            widths=answer.widths if answer.layout else self.widths,
            heights=answer.heights if answer.layout else self.heights,
            show=self.show + answer.show,
            readouts=self.readouts + answer.readouts,
        )


@cache
def guide(lesson: str) -> list[Step]:
    """The steps of the tour, then the challenges, which are the ones with a `goal`."""
    file = folder_of(lesson) / "tour.toml"
    stored = tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    return msgspec.convert([*stored.get("step", ()), *stored.get("challenge", ())], list[Step])


def scene_of(lesson: Lesson[S], step: Step, start: S | None = None) -> S:
    """The default scene, with the example described by `data`, the values in `set`, then the commands."""
    scene = start or lesson.default
    if step.data:
        scene = lesson.with_example(scene.with_values(step.data))
    scene = scene.with_values(step.set)
    for command in step.commands:
        scene = lesson.commands[command](scene, {})
    return scene


def holds(conditions: Mapping[str, Any], facts: Facts) -> bool:
    """Each condition is a fact's exact value, or a table with `least`, `most` or both."""

    def met(fact: Any, wanted: Any) -> bool:
        if isinstance(wanted, dict):
            return fact is not None and wanted.get("least", -np.inf) <= fact <= wanted.get("most", np.inf)
        return bool(np.array_equal(fact, wanted))

    return all(met(facts.get(name), wanted) for name, wanted in conditions.items())


def is_won(challenge: Step, start: S, scene: S, facts: Facts) -> bool:
    """The goal is met with the challenge's own points, and with the fields in `keep` as they were given."""
    return (
        holds(challenge.goal, facts)
        and np.array_equal(scene.data.rows, start.data.rows)
        and all(getattr(scene, name) == getattr(start, name) for name in challenge.keep)
    )
