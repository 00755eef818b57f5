"""Guided steps and challenges. A lesson has them in its tour.toml; docs/architecture.md lists its keys."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from . import folder_of
from .lesson import Lesson, S

Step = Mapping[str, Any]


@cache
def guide(lesson: str) -> list[Step]:
    """The steps of the tour, then the challenges, which are the ones with a `goal`."""
    file = folder_of(lesson) / "tour.toml"
    stored = tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    return [*stored.get("step", ()), *stored.get("challenge", ())]


def scene_of(lesson: Lesson[S], step: Step, start: S | None = None) -> S:
    """The default scene, with the example described by `data`, the values in `set`, then the commands."""
    scene = start or lesson.default
    if "data" in step:
        scene = lesson.with_example(scene.with_values(step["data"]))
    scene = scene.with_values(step.get("set", {}))
    for command in step.get("commands", ()):
        scene = lesson.commands[command](scene, {})
    return scene


def holds(conditions: Mapping[str, Any], facts: Mapping[str, Any]) -> bool:
    """Each condition is a fact's exact value, or a table with `least`, `most` or both."""

    def met(fact: Any, wanted: Any) -> bool:
        if isinstance(wanted, dict):
            return fact is not None and wanted.get("least", -np.inf) <= fact <= wanted.get("most", np.inf)
        return bool(np.array_equal(fact, wanted))

    return all(met(facts.get(name), wanted) for name, wanted in conditions.items())


def is_won(challenge: Step, start: S, scene: S, facts: Mapping[str, Any]) -> bool:
    """The goal is met with the challenge's own points, and with the fields in `keep` as they were given."""
    return (
        holds(challenge["goal"], facts)
        and np.array_equal(scene.data.rows, start.data.rows)
        and all(getattr(scene, name) == getattr(start, name) for name in challenge.get("keep", ()))
    )
