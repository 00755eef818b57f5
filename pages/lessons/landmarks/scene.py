"""All that the user chooses in this lesson."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ... import core
from ...kit.classification.classifying import SampledScene
from ...kit.predicting import typed_input
from ...kit.scene import Marks, Window, choice, marks, number, switch

LECTURE = ((3.5, 6.5, 1.0), (6.5, 7.0, 1.0), (5.0, 3.0, 0.0))
PROBES = ((3.3, 6.25, 1.0), (8.5, 2.0, 2.0))
VIEWS = ("features", "bumps", "land", "samples")
MOST_SAMPLES = 1500


@dataclass(frozen=True, kw_only=True)
class LandmarksScene(SampledScene):
    landmarks: Marks = marks(
        LECTURE, ("x₁", "x₂", "θᵢ"), most=core.MAX_LANDMARKS, among_data=True, label="landmarks.landmarks"
    )
    probes: Marks = marks(PROBES, ("x₁", "x₂", "#"), most=8, among_data=True, label="landmarks.probes")
    intercept: float = number(-0.5, step=0.1, label="θ₀")
    sigma: float = number(1.0, 1e-120, 1e120, label="σ")
    lam: float = number(0.1, 1e-4, 100, zero=True, label="λ")
    learn: bool = switch()
    every: bool = switch()  # the examples stand in for `landmarks`
    chosen: int = number(0, -1, core.MAX_LANDMARKS, step=1)
    probe: int = number(0, -1, 8, step=1)
    shown: str = choice(*VIEWS)
    samples: int = number(600, 1, MOST_SAMPLES, step=1, label="landmarks.samples")  # places that are tested
    query: Marks = typed_input()

    def framed(self) -> Self:
        """With no points to frame, the view holds the landmarks' bumps."""
        if len(self.data.drawn) or not self.landmarks:
            return super().framed()
        centres, reach = np.array(self.landmarks)[:, :2], min(1.5 * self.sigma, 1e90)
        points = np.vstack([centres - reach, centres + reach, np.reshape(self.probes, (-1, 3))[:, :2]])
        return replace(self, view=Window.around(points[:, 0], points[:, 1], margin=0.04))
