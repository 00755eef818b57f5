"""A classifier's accuracy on the training and the held-out examples."""

from dataclasses import dataclass

from markupsafe import Markup

from core.checks import Array
from core.labels import predicted
from pages.kit.formulas import percent
from pages.kit.models.classifying import Model, Prepared
from pages.kit.words import say

_ENOUGH_HELD_OUT = 10
_GOOD_ACCURACY = 0.9
_OVERFITTING_GAP = 0.15  # between training and held-out accuracy


@dataclass(frozen=True)
class Score:
    """How many examples a model gets right."""

    right: int
    count: int
    held_right: int
    held_count: int

    @property
    def facts(self) -> dict[str, float | None]:
        return {
            "accuracy": self.right / self.count if self.count else None,
            "wrong": self.count - self.right,
            "held_accuracy": self.held_right / self.held_count if self.held_count else None,
        }

    @property
    def overfits(self) -> bool:
        """Good on the training examples, and clearly worse on enough held-out ones to tell."""
        if self.held_count < _ENOUGH_HELD_OUT or self.right < _GOOD_ACCURACY * self.count:
            return False
        return self.right / self.count - self.held_right / self.held_count >= _OVERFITTING_GAP

    @property
    def words(self) -> Markup:
        parts = (("training", self.right, self.count), ("held_out", self.held_right, self.held_count))
        return Markup("<br>").join(
            say(f"classifying.{key}", share=percent(right / count), right=f"{right:,}", count=f"{count:,}")
            for key, right, count in parts
            if count
        )


def score(model: Model, examples: Prepared, decisions: Array | None = None) -> Score:
    """`decisions` are the model's on the training examples, where they are known already."""

    def right(X: Array, y: Array, known: Array | None = None) -> int:
        return int((predicted(model.decision(X) if known is None else known) == y).sum()) if len(y) else 0

    y, y_held = examples.y, examples.y_held
    return Score(right(examples.X, y, decisions), len(y), right(examples.X_held, y_held), len(y_held))
