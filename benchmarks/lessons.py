"""Data to time a lesson on."""

import io

import numpy as np

from pages.lessons import COURSE


def csv_for(name: str, rows: int) -> bytes:
    """A table that the lesson takes, unlike any of its own examples."""
    data = COURSE.lesson(name).default.data
    random = np.random.default_rng(rows)
    X = random.normal(3, 1.5, (rows, data.n))
    signal = np.sin(X[:, 0]) + 0.5 * X[:, -1] + random.normal(0, 0.3, rows)
    file = io.BytesIO()
    header = ",".join("abcdefgh"[: data.n + 1])
    np.savetxt(
        file, np.column_stack([X, signal > 1.5 if data.classes else signal]), "%.6g", ",", header=header, comments=""
    )
    return file.getvalue()
