"""All that the user chooses in this lesson."""

from dataclasses import dataclass, replace
from typing import Self

from ...kit.classification.classifying import ClassifierScene
from ...kit.predicting import typed_input
from ...kit.scene import Marks, Scene, choice, marks, number, point_count, switch
from ...kit.scene.dataset import MOST_DRAWN

LAST_STEP = 500
ZERO = ((0.0, 0.0, 0.0),)


@dataclass(frozen=True, kw_only=True)
class LogisticScene(ClassifierScene):
    size: int = point_count(24)
    method: str = choice("best", "hand", "descent")  # where θ comes from
    # By hand, and where descent starts. In the data's own units; one feature leaves θ₂ unused.
    theta: Marks = marks(ZERO, ("θ₀", "θ₁", "θ₂"), least=1, label="θ", listed=False)
    alpha: float = number(0.5, 1e-250, 1e6, label="α")
    step: int = number(0, 0, LAST_STEP, step=1, label="frame.step")
    threshold: float = number(0.5, 0.01, 0.99, step=0.01, label="logistic_regression.threshold")
    beside: str = choice("cost", "sigmoid", "loss")  # the second plot
    z: float = number(0.0, -8, 8, step=0.1, label="z")  # marked on the sigmoid
    chosen: int = number(0, 0, MOST_DRAWN, step=1)  # the drawn row whose loss is shown
    line: bool = switch()  # the least-squares line, for comparison
    query: Marks = typed_input()

    def framed(self) -> Self:
        """With one feature the class runs up the plot, with room for a straight line to pass 0 and 1."""
        scene = Scene.framed(self)
        return scene if self.data.n > 1 else replace(scene, view=scene.view._replace(bottom=-0.3, top=1.3))
