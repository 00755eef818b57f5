"""All that the user chooses in this lesson."""

from dataclasses import dataclass

from ...kit.predicting import typed_input
from ...kit.scene import Marks, Scene, choice, marks, point_count, switch

SHAPES = ("parabola", "bowl")


@dataclass(frozen=True, kw_only=True)
class CostScene(Scene):
    size: int = point_count(8)
    theta: Marks = marks(((2.8, 0.3),), ("θ₀", "θ₁"), least=1, label="cost_function.theta")
    shape: str = choice(*SHAPES)
    show_best: bool = switch(True)
    query: Marks = typed_input()
