"""The lessons by name, for benchmarks and tests. Their scripts start with a digit, so `import` cannot name them."""

import importlib
from typing import Any

from pages.kit.frame import script_of
from pages.kit.lesson import Lesson


def lesson_named(name: str) -> Lesson[Any]:
    return importlib.import_module(script_of(name).removesuffix(".py").replace("/", ".")).LESSON
