"""All that the user chooses in this lesson."""

from dataclasses import dataclass, replace
from typing import Self

from ...kit.scene import Marks, Scene, marks, number, switch

PIN_COLOURS = ("class0", "class1", "sigma", "muted")


@dataclass(frozen=True, kw_only=True)
class DescentScene(Scene):
    alpha: float = number(0.05, 1e-250, 1e6, label="α")
    steps: int = number(1000, 1, 1_000_000, label="gradient_descent.steps")
    step: int = number(0, 0, 1_000_000, step=1, label="frame.step")
    start: Marks = marks(((0.0, 0.0),), ("θ₀", "θ₁"), least=1, label="gradient_descent.start")
    pinned: Marks = marks((), ("α",), most=len(PIN_COLOURS), label="gradient_descent.pinned")
    equal: bool = switch()
    scaled: bool = switch()  # α, the start and the contours are then those of the scaled x

    def from_version_1(self) -> Self:
        return replace(self, steps=max(self.steps, self.step))  # a later step made the run longer
