"""All that the user chooses in this lesson."""

from dataclasses import dataclass

from ...kit.classification.classifying import ClassifierScene
from ...kit.predicting import typed_input
from ...kit.scene import Marks, number, point_count, validation_share


@dataclass(frozen=True, kw_only=True)
class BoundaryScene(ClassifierScene):
    size: int = point_count(120)
    held_out: float = validation_share(0.25)
    degree: int = number(3, 1, 10, step=1, label="frame.degree")
    lam: float = number(1.0, 1e-4, 1e6, zero=True, label="λ")
    query: Marks = typed_input()
