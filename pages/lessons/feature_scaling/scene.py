"""All that the user chooses in this lesson."""

from dataclasses import dataclass

from ...kit.predicting import typed_input
from ...kit.regression.features import FeaturesScene, Pair
from ...kit.scene import Marks, choice, number, switch
from ...kit.scene.dataset import MOST_FEATURES

LAST_STEP = 10**9  # raw features can need nearly this many
CHARTS = ("contours", "curves", "plane")


@dataclass(frozen=True, kw_only=True)
class ScalingScene(FeaturesScene):
    partner: int = number(2, 0, MOST_FEATURES, step=1)  # the j of the θⱼ that runs up the contour plots
    scaling: str = choice("std", "range")
    alpha: float = number(0.3, 1e-250, 1e6, label="feature_scaling.scaled_alpha")
    raw_alpha: float = number(1e-7, 1e-250, 1e6, label="feature_scaling.raw_alpha")
    step: int = number(400, 0, LAST_STEP, step=1, label="frame.step")
    query: Marks = typed_input(((1.0, 1650.0), (2.0, 3.0)))
    equal: bool = switch()
    chart: str = choice(*CHARTS)
    scaled_table: bool = switch()  # the table and the 3-D view are in scaled units

    @property
    def pair(self) -> Pair:
        return self.plotted[0] + 1, self.partner if self.partner in self.partners else self.partners[0]
