"""All that the user chooses in this lesson."""

from dataclasses import dataclass, replace
from typing import Self

from ...kit.predicting import typed_input
from ...kit.scene import Marks, Scene, choice, marks, number, switch

PIN_COLOURS = ("class0", "class1", "sigma", "muted")
VIEWS = ("contours", "bowl", "ball", "valleys")


@dataclass(frozen=True, kw_only=True)
class DescentScene(Scene):
    alpha: float = number(0.05, 1e-250, 1e6, label="descent.learning_rate")
    steps: int = number(1000, 1, 1_000_000, label="gradient_descent.steps")
    step: int = number(0, 0, 1_000_000, step=1, label="frame.step")
    start: Marks = marks(((0.0, 0.0),), ("θ₀", "θ₁"), least=1, label="gradient_descent.start")
    pinned: Marks = marks((), ("α",), most=len(PIN_COLOURS), label="gradient_descent.pinned")
    pinned_starts: Marks = marks((), ("θ₀", "θ₁"), most=len(PIN_COLOURS), listed=False)
    equal: bool = switch()
    scaled: bool = switch()  # α, the start and the contours are then those of the scaled x
    shown: str = choice(*VIEWS)
    overhead: float = number(0.0, 0, 1, step=0.04, label="gradient_descent.overhead")
    valleys_start: float = number(0.3, -1.6, 1.6, step=0.05, label="gradient_descent.valleys_start")
    query: Marks = typed_input()

    @property
    def one_parameter(self) -> bool:
        """Only θ₁ descends, and θ₀ stays at its start."""
        return self.shown in ("ball", "valleys")

    @property
    def pinned_runs(self) -> list[tuple[float, tuple[float, ...]]]:
        """Each α with its start. One that was stored without a start has the scene's."""
        starts = (*self.pinned_starts, *self.start * len(self.pinned))
        return [(alpha, start) for (alpha,), start in zip(self.pinned, starts, strict=False)]

    def with_pinned(self, runs: list[tuple[float, tuple[float, ...]]]) -> Self:
        return self.with_values({"pinned": [[alpha] for alpha, _ in runs], "pinned_starts": [at for _, at in runs]})

    def from_version_1(self) -> Self:
        return replace(self, steps=max(self.steps, self.step))  # a later step made the run longer
