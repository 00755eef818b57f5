"""All that the user chooses in this lesson."""

from dataclasses import dataclass

from ...kit.classification.classifying import SampledScene
from ...kit.predicting import typed_input
from ...kit.scene import Marks, choice, number, switch

SIDES = ("loss", "map")
COMPARISONS = ("none", "own", "three")


@dataclass(frozen=True, kw_only=True)
class SvmScene(SampledScene):
    kernel: str = choice("gaussian", "linear", "polynomial")
    C: float = number(1.0, 1e-6, 1e9, label="C")
    sigma: float = number(1.2, 1e-120, 1e120, label="σ")
    degree: int = number(3, 1, 10, step=1, label="frame.degree")
    side: str = choice(*SIDES)  # the plot beside the data
    compare: str = choice(*COMPARISONS)  # other lines, under the linear kernel
    angle: float = number(45.0, 0, 180, step=1, label="svm.angle")  # of the user's own line, in degrees
    reach: bool = switch()  # a circle of radius σ round each support vector
    query: Marks = typed_input()
