"""The threshold, and the four ways in which a prediction can meet the truth."""

import numpy as np
from numpy.typing import NDArray

from ... import Array
from ...kit.formulas import grid, percent, tinted
from ...kit.words import Text, html, math, say

_NAMES = ("true_0", "false_1", "false_0", "true_1")  # by 2y + the prediction


def four_counts(predicted: NDArray[np.bool], y: Array) -> dict[str, int]:
    return dict(zip(_NAMES, np.bincount((2 * y + predicted).astype(int), minlength=4).tolist(), strict=True))


def counts_table(counts: dict[str, int]) -> Text:
    def cell(name: str) -> Text:
        count = tinted("good" if name.startswith("true") else "bad", html("<b>{}</b>", f"{counts[name]:,}"))
        return say(f"logistic_regression.{name}", count=count)

    head = ("", *(say("logistic_regression.predicted", label=label) for label in (1, 0)))
    rows = [(math("y = 1"), cell("true_1"), cell("false_0")), (math("y = 0"), cell("false_1"), cell("true_0"))]
    return grid(rows, head)


def rates(counts: dict[str, int]) -> Text:
    found = counts["true_1"]
    precision, recall = (
        percent(found / among) if (among := found + counts[other]) else "—" for other in ("false_1", "false_0")
    )
    return say("logistic_regression.rates", precision=precision, recall=recall)
