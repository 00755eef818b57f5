"""All that the user chooses in this lesson."""

from dataclasses import dataclass

from ...kit.regression.features import FeaturesScene, Pair
from ...kit.scene import Marks, choice, marks, number, switch
from ...kit.scene.dataset import MOST_FEATURES

LAST_STEP = 10**9  # raw features can need nearly this many


@dataclass(frozen=True, kw_only=True)
class ScalingScene(FeaturesScene):
    partner: int = number(2, 0, MOST_FEATURES, step=1)  # the j of the θⱼ that runs up the contour plots
    scaling: str = choice("std", "range")
    alpha: float = number(0.3, 1e-250, 1e6, label="α")
    raw_alpha: float = number(1e-7, 1e-250, 1e6, label="α")
    step: int = number(400, 0, LAST_STEP, step=1, label="frame.step")
    # The features that are not here are at their means.
    query: Marks = marks(((1.0, 1650.0), (2.0, 3.0)), ("j", "xⱼ"), most=MOST_FEATURES, label="feature_scaling.query")
    equal: bool = switch()

    @property
    def pair(self) -> Pair:
        return self.plotted[0] + 1, self.partner if self.partner in self.partners else self.partners[0]
