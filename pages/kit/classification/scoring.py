"""A classifier's accuracy on the training, validation and test examples, and what it says about the model."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ... import Array, core
from ..formulas import percent
from ..scene import ROLE_NAMES, ROLES, TEST, TRAINING, VALIDATION
from ..words import Text, html, say
from .classifying import Prepared

_ENOUGH_TO_TELL = 10  # examples
_ABOVE_CHANCE, _GOOD_ACCURACY = 0.6, 0.9
_LEAST_SPREAD = 0.2  # in z, which is about 0.05 in probability
_OVERFITTING_GAP = 0.15  # between training and validation accuracy
_UNDERFITTING_GAP = 0.1  # between what a point's neighbours predict and the training accuracy


@dataclass(frozen=True)
class Score:
    right: tuple[int, ...]  # by role
    count: tuple[int, ...]
    only_class: int | None  # if the training examples are of both classes, and are all predicted to be this one
    spread: float  # of z over the training examples
    examples: Prepared

    def accuracy(self, role: int) -> float | None:
        return self.right[role] / self.count[role] if self.count[role] else None

    @property
    def facts(self) -> dict[str, float | None]:
        return {
            "accuracy": self.accuracy(TRAINING),
            "wrong": self.count[TRAINING] - self.right[TRAINING],
            "validation_accuracy": self.accuracy(VALIDATION),
            "test_accuracy": self.accuracy(TEST),
        }

    @property
    def overfits(self) -> bool:
        """Good on the training examples, and clearly worse on enough validation ones to tell."""
        training, validation = self.accuracy(TRAINING) or 0, self.accuracy(VALIDATION) or 0
        enough = self.count[VALIDATION] >= _ENOUGH_TO_TELL
        return enough and training >= _GOOD_ACCURACY and training - validation >= _OVERFITTING_GAP

    @property
    def underfits(self) -> bool:
        """Clearly worse on the training examples themselves than a flexible model would be."""
        training = self.accuracy(TRAINING) or 0
        if self.count[TRAINING] < 2 * _ENOUGH_TO_TELL or training >= _GOOD_ACCURACY:
            return False
        return training <= self.examples.neighbours_accuracy - _UNDERFITTING_GAP

    @property
    def is_flattened(self) -> bool:
        """For a model of probabilities: it is almost equally unsure everywhere, though the classes do differ."""
        is_level = self.spread < _LEAST_SPREAD and self.count[TRAINING] >= _ENOUGH_TO_TELL
        return is_level and self.examples.neighbours_accuracy >= _ABOVE_CHANCE

    @property
    def words(self) -> Text:
        return html("<br>").join(
            say(f"classifying.{key}", share=percent(right / count), right=f"{right:,}", count=f"{count:,}")
            for key, right, count in zip(ROLE_NAMES, self.right, self.count, strict=True)
            if count
        )


def score(decision: Callable[[Array], Array], examples: Prepared, known: Array | None = None) -> Score:
    """`known` holds the decisions on the training examples, where a fit has them already."""
    z = [
        known if role == TRAINING and known is not None else decision(X) if len(X) else np.empty(0)
        for role, (X, _) in zip(ROLES, examples.by_role, strict=True)
    ]
    answers = list(map(core.numerics.labels.predicted, z))
    right = tuple(int((answer == y).sum()) for answer, (_, y) in zip(answers, examples.by_role, strict=True))
    count, given = tuple(map(len, answers)), answers[TRAINING]
    one_sided = 0 < examples.y.sum() < len(given) and given.min() == given.max()
    return Score(right, count, int(given[0]) if one_sided else None, float(z[TRAINING].std()), examples)
