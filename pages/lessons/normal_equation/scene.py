"""All that the user chooses in this lesson."""

from dataclasses import dataclass

from ...kit.predicting import typed_input
from ...kit.regression.features import FeaturesScene
from ...kit.scene import Marks, choice, number, switch

LAST_STEP = 100_000
CHARTS = ("bowl", "slope")


@dataclass(frozen=True, kw_only=True)
class EquationScene(FeaturesScene):
    redundant: bool = switch()  # a copy of x₁ is added
    few: bool = switch()  # only the first n examples are used
    drop: bool = switch()  # while λ = 0
    lam: float = number(0.0, 1e-250, 1e250, zero=True, label="λ")
    alpha: float = number(0.3, 1e-6, 1e6, label="α")
    step: int = number(400, 0, LAST_STEP, step=1, label="frame.step")
    chart: str = choice(*CHARTS)
    trial: float = number(0.0, step=0.01, label="normal_equation.trial")  # the plotted feature's θⱼ, set by hand
    query: Marks = typed_input()
