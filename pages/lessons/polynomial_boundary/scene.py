"""All that the user chooses in this lesson."""

from dataclasses import dataclass

from ...kit.classification.classifying import ClassifierScene
from ...kit.predicting import typed_input
from ...kit.scene import Marks, choice, marks, number, point_count, several, validation_share

# The terms that can be chosen by hand, with their powers of x₁ and x₂.
POWERS = {"x₁": (1, 0), "x₂": (0, 1), "x₁²": (2, 0), "x₁x₂": (1, 1), "x₂²": (0, 2), "x₁³": (3, 0)}


@dataclass(frozen=True, kw_only=True)
class BoundaryScene(ClassifierScene):
    size: int = point_count(120)
    held_out: float = validation_share(0.25)
    degree: int = number(3, 1, 10, step=1, label="frame.degree")
    lam: float = number(1.0, 1e-4, 1e6, zero=True, label="λ")
    method: str = choice("learned", "hand")
    terms: tuple[str, ...] = several(("x₁²", "x₂²"), tuple(POWERS))
    # By hand, in the data's own units: θ₀, then a weight for each of POWERS, whether it is chosen or not.
    theta: Marks = marks(((-1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0),), ("θ₀", *POWERS), least=1, label="θ", listed=False)
    query: Marks = typed_input()
