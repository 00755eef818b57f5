"""The lessons in their order."""

import importlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .lesson import Lesson


@dataclass(frozen=True)
class Course:
    package: str  # holds a folder for each lesson
    chapters: Mapping[str, Sequence[str]]

    @property
    def names(self) -> list[str]:
        return [name for chapter in self.chapters.values() for name in chapter]

    def lesson(self, name: str) -> Lesson[Any]:
        if name not in self.names:
            raise KeyError(name)
        return importlib.import_module(f"{self.package}.{name}.lesson").LESSON
