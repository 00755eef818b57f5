"""All that the user chooses in this lesson."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...kit.classification.classifying import ClassifierScene, prepared
from ...kit.predicting import typed_input
from ...kit.scene import Marks, Window, choice, marks, number, switch
from .similarity import KERNELS, Similarity

LAYOUTS = {
    "distance": ("data curve curve / data controls sums", (4.4, 3.9, 3.9), (33, 29)),
    "solid": ("data solid solid / curve controls sums", (1, 1, 1), (35, 27)),
    "widths": ("narrow middle wide / data controls sums", (1, 1, 1), (33, 29)),
    "cut": ("lifted data controls / lifted data sums", (5, 3.3, 4.1), (34, 28)),
}


@dataclass(frozen=True, kw_only=True)
class KernelScene(ClassifierScene):
    landmark: Marks = marks(((3.0, 5.0),), ("ℓ₁", "ℓ₂"), least=1, among_data=True, label="gaussian_kernel.landmark")
    probe: Marks = marks(((4.0, 6.0),), ("x₁", "x₂"), least=1, among_data=True, label="gaussian_kernel.probe")
    sigma: float = number(1.0, 1e-100, 1e100, label="σ")
    kernel: str = choice(*KERNELS)
    degree: int = number(2, 1, 6, step=1, label="frame.degree")
    shown: str = choice(*LAYOUTS)
    cut: float = number(0.5, 0.01, 0.99, step=0.01, label="gaussian_kernel.cut")  # the f from which y = 1 is predicted
    lift: float = number(1.0, 0, 1, step=0.02, label="gaussian_kernel.lift")
    side: bool = switch()  # the cut is seen from the side
    query: Marks = typed_input()

    @property
    def similarity(self) -> Similarity:
        return Similarity(self.kernel, np.array(self.landmark[0]), self.sigma, self.degree, prepared(self))

    def framed(self) -> Self:
        """Until there are points to set the scale, the view holds the whole bump."""
        if self.data.m > 1:
            return super().framed()
        foot = np.add(self.landmark, [[-3 * self.sigma], [3 * self.sigma]])
        return replace(self, view=Window.around(*np.vstack([foot, self.probe, self.data.drawn[:, :2]]).T))
