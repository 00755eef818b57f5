"""Files at the limits of what may be loaded, and just past them. Each is a name and its bytes."""

import io
import json
from collections.abc import Callable
from functools import cache

import numpy as np
import openpyxl
import scipy.io
from numpy.typing import NDArray

from pages.kit.scene import Dataset
from pages.kit.scene.base import VERSION
from pages.kit.scene.codec import LARGEST_FILE, LARGEST_TABLE
from pages.kit.scene.dataset import MOST_FEATURES, MOST_ROWS
from pages.lessons import COURSE

File = tuple[str, bytes]


def digits(rows: int, columns: int, seed: int = 0) -> NDArray[np.uint8]:
    """The last column is a class, so that every lesson can take the table."""
    cells = np.random.default_rng(seed).integers(0, 10, (rows, columns), dtype=np.uint8)
    cells[:, -1] = cells[:, 0] + cells[:, -1] > 9
    return cells


def _names(columns: int) -> list[str]:
    return [*(f"c{j}" for j in range(1, columns)), "y"]


def digit_csv(rows: int, columns: int, seed: int = 0) -> File:
    letters = np.full((rows, 2 * columns), ord(","), np.uint8)
    letters[:, ::2], letters[:, -1] = digits(rows, columns, seed) + ord("0"), ord("\n")
    return "digits.csv", ",".join(_names(columns)).encode() + b"\n" + letters.tobytes()


def float_csv(rows: int, columns: int, seed: int = 0) -> File:
    cells, file = np.random.default_rng(seed).normal(size=(rows, columns)), io.BytesIO()
    cells[:, -1] = cells[:, 0] + cells[:, -1] > 0
    np.savetxt(file, cells, "%.17g", ",", header=",".join(_names(columns)), comments="")
    return "floats.csv", file.getvalue()


def mat(rows: int, columns: int) -> File:
    cells, file = digits(rows, columns).astype(float), io.BytesIO()
    scipy.io.savemat(file, {"X": cells[:, :-1], "y": cells[:, -1:]}, do_compression=True)  # type: ignore[arg-type]
    return "digits.mat", file.getvalue()


def workbook(rows: int, columns: int) -> File:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in _names(columns), *digits(rows, columns).tolist():
        sheet.append(row)
    book.save(file)
    return "digits.xlsx", file.getvalue()


PERMITTED: dict[str, Callable[[], File]] = {
    "200,000 × 50 digits, CSV": cache(lambda: digit_csv(MOST_ROWS, 50)),
    "200,000 × 50 digits, .mat": cache(lambda: mat(MOST_ROWS, 50)),
    "200,000 × 6 long floats, CSV": cache(lambda: float_csv(MOST_ROWS, 6)),
    "20,000 × 500 digits, CSV": cache(lambda: digit_csv(20_000, 500)),
    "200,000 × 14 digits, .xlsx": cache(lambda: workbook(MOST_ROWS, 14)),
}
TOO_LARGE: dict[str, Callable[[], File]] = {
    "200,001 × 2, CSV": lambda: digit_csv(MOST_ROWS + 1, 2),
    "200,001 × 50, CSV": lambda: digit_csv(MOST_ROWS + 1, 50),
    "5,000,000 × 2, CSV": lambda: digit_csv(5_000_000, 2),
    "200,001 × 2, .xlsx": lambda: workbook(MOST_ROWS + 1, 2),
    "200,001 × 50, .mat": lambda: mat(MOST_ROWS + 1, 50),
    "20,000 × 501, CSV": lambda: digit_csv(20_000, 501),
    "1,000 × 501, .xlsx": lambda: workbook(1_000, 501),
    "200,000 × 100, .mat": lambda: mat(MOST_ROWS, 100),
    "a byte too many, CSV": lambda: ("long.csv", b"1" * (LARGEST_TABLE + 1)),
}


def deck(*shapes: tuple[str, int, int]) -> bytes:
    """A slide for each lesson, number of rows and number of features. Its numbers are random, so they do not pack."""
    slides = []
    bulks: dict[str, str] = {}
    for seed, (name, rows, features) in enumerate(shapes):
        lesson, cells = COURSE.lesson(name), np.random.default_rng(seed).normal(size=(rows, features + 1))
        data = Dataset.of(cells[:, :-1], cells[:, -1], _names(features + 1), origin="upload")
        slides.append({"lesson": name, "caption": "", "scene": lesson.with_data(lesson.default, data).dump()})
        bulks |= {data.undrawn.key: data.undrawn.packed()} if data.undrawn else {}
    content = json.dumps({"format": "thetalab-deck", "version": VERSION, "slides": slides, "bulks": bulks}).encode()
    assert len(content) <= LARGEST_FILE
    return content


DECKS: dict[str, Callable[[], bytes]] = {
    "200,000 × 50 and 55,000 × 50": lambda: deck(
        ("normal_equation", 55_000, MOST_FEATURES), ("feature_scaling", MOST_ROWS, MOST_FEATURES)
    ),
    "twice 125,000 × 50": lambda: deck(*[("feature_scaling", 125_000, MOST_FEATURES)] * 2),
    "16 times 200,000 × 1": lambda: deck(*[("gradient_descent", MOST_ROWS, 1), ("cost_function", MOST_ROWS, 1)] * 8),
}
