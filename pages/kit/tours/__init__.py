"""Guided steps and challenges. Each lesson has a TOML file here; docs/architecture.md lists its keys."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from pages.kit.lesson import Lesson, S
from pages.kit.words import current_voice, math

Step = Mapping[str, Any]


@cache
def guide(lesson: str) -> list[Step]:
    """The steps of the tour, then the challenges, which are the ones with a `goal`."""
    stored = tomllib.loads(Path(__file__).with_name(f"{lesson}.toml").read_text(encoding="utf-8"))
    return [*stored["step"], *stored["challenge"]]


def caption(step: Step) -> Markup:
    return math(step[current_voice().language])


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
