"""All that the user chooses in this lesson."""

from dataclasses import dataclass

from ... import core
from ...kit.predicting import typed_input
from ...kit.scene import Marks, Scene, choice, number, point_count, several, validation_share
from .curves import HIGHEST_DEGREE

MODELS = ("polynomial", "terms")
CHARTS = ("degree", "lambda", "size", "features")


@dataclass(frozen=True, kw_only=True)
class PolynomialScene(Scene):
    size: int = point_count(40)
    held_out: float = validation_share(0.5)
    model: str = choice(*MODELS)
    degree: int = number(4, 1, HIGHEST_DEGREE, step=1, label="frame.degree")
    terms: tuple[str, ...] = several(("x", "sqrt"), core.TERMS)
    lam: float = number(0.0, 1e-6, 1000, zero=True, label="λ")
    chart: str = choice(*CHARTS)
    query: Marks = typed_input()
