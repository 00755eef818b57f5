"""All that the user chooses in this lesson."""

from dataclasses import dataclass

from ...kit.classification.classifying import SampledScene
from ...kit.scene import choice, number

SIDES = ("loss", "map")


@dataclass(frozen=True, kw_only=True)
class SvmScene(SampledScene):
    kernel: str = choice("gaussian", "linear", "polynomial")
    C: float = number(1.0, 1e-6, 1e9, label="C")
    sigma: float = number(1.2, 1e-120, 1e120, label="σ")
    degree: int = number(3, 1, 10, step=1, label="frame.degree")
    side: str = choice(*SIDES)  # the plot beside the data
