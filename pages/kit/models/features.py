"""What the lessons on several features share: choosing columns, naming them, and plotting against one of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import log10

import numpy as np
from markupsafe import Markup

import core
from core.numerics.checks import Array
from pages.kit import panels
from pages.kit.figures import Layer, Plot, dots
from pages.kit.figures.points import data_plot, residuals
from pages.kit.formulas import shortened, sub
from pages.kit.picture import Item
from pages.kit.scene import Dataset, Scene, number
from pages.kit.scene.dataset import MOST_FEATURES
from pages.kit.words import math, say

_LONGEST_NAME = 20
_MOST_LISTED = 3


@dataclass(frozen=True, kw_only=True)
class SeveralFeatures(Scene):
    feature: int = number(1, 1, MOST_FEATURES, step=1)  # the j of the xⱼ that the points are plotted against

    @property
    def plotted(self) -> tuple[int, int]:
        return (self.feature - 1 if self.feature <= self.data.n else 0), self.data.n

    @property
    def partners(self) -> list[int]:
        """The parameters that can share a plot with this feature's: the other features', then θ₀."""
        return [j for j in (*range(1, self.data.n + 1), 0) if j != self.plotted[0] + 1]


def feature_name(data: Dataset, j: int) -> Markup:
    """xⱼ and, briefly, its column's name. Columns that a lesson adds, or a file left unnamed, have none."""
    name = data.label(j - 1).unescape() if 1 <= j <= data.n else ""
    if name in ("", f"x{j}", f"x{sub(j)}"):
        return Markup(f"x{sub(j)}")
    return math("x{j} {name}", j=sub(j), name=shortened(name, _LONGEST_NAME))


def listed(texts: Sequence[Markup]) -> Markup:
    more = say("features.and_more", count=len(texts) - _MOST_LISTED) if len(texts) > _MOST_LISTED else ""
    return say("features.comma").join(texts[:_MOST_LISTED]) + more


def feature_menu(scene: SeveralFeatures, path: str, label: Markup, choices: Iterable[int], then: str = "") -> Item:
    names = {j: feature_name(scene.data, j) if j else math("x₀ = 1") for j in choices}
    return panels.options(scene, path, label, names, then, menu=True)  # names are too long for buttons


def digits_for(bowl: core.Bowl) -> int:
    """Enough digits of θ to type it in and get the same fit, even where a huge θ₀ cancels years or timestamps."""
    terms = float(np.abs(bowl.A[0] * bowl.theta).sum())
    return min(17, 5 + int(log10(max(1, terms / np.sqrt(bowl.y_variance))))) if bowl.y_variance else 5


def fitted_plot(scene: SeveralFeatures, predict: Callable[[Array], Array], over: Sequence[Layer] = ()) -> Plot:
    """The points against one feature, each tied to its prediction from all of them."""
    rows = scene.data.drawn_training
    x, y = rows[:, scene.plotted].T
    predicted = predict(rows[:, :-2])
    seen = np.clip(predicted, scene.window.bottom - scene.window.height, scene.window.top + scene.window.height)
    under = [residuals(x, y, seen), dots(x, seen, "theta", 7, "diamond", math("h(x)"))]
    return data_plot(scene, say("features.data"), under, over)
