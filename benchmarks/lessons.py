"""The lessons by name, for benchmarks and tests. Their scripts start with a digit, so `import` cannot name them."""

import importlib
import io
from typing import Any

import numpy as np

from pages.kit.frame import script_of
from pages.kit.lesson import Lesson


def lesson_named(name: str) -> Lesson[Any]:
    return importlib.import_module(script_of(name).removesuffix(".py").replace("/", ".")).LESSON


def csv_for(name: str, rows: int) -> bytes:
    """A table that the lesson takes, unlike any of its own examples."""
    data = lesson_named(name).default.data
    random = np.random.default_rng(rows)
    X = random.normal(3, 1.5, (rows, data.n))
    signal = np.sin(X[:, 0]) + 0.5 * X[:, -1] + random.normal(0, 0.3, rows)
    file = io.BytesIO()
    header = ",".join("abcdefgh"[: data.n + 1])
    np.savetxt(
        file, np.column_stack([X, signal > 1.5 if data.classes else signal]), "%.6g", ",", header=header, comments=""
    )
    return file.getvalue()
