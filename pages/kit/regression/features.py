"""What the lessons on several features share: choosing columns, naming them, and plotting against one of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import log10

import numpy as np

from ... import Array, core
from .. import panels
from ..formulas import sub
from ..picture import Item, named
from ..plots import Layer, Plot, dots, line
from ..points import data_plot, residuals
from ..scene import Dataset, Scene, Window, number
from ..scene.dataset import MOST_FEATURES
from ..words import Text, math, say

_LONGEST_NAME = 20
_MOST_LISTED = 3


@dataclass(frozen=True, kw_only=True)
class FeaturesScene(Scene):
    feature: int = number(1, 1, MOST_FEATURES, step=1)  # the j of the xⱼ that the points are plotted against

    @property
    def plotted(self) -> tuple[int, int]:
        return (self.feature - 1 if self.feature <= self.data.n else 0), self.data.n

    @property
    def partners(self) -> list[int]:
        """The parameters that can share a plot with this feature's: the other features', then θ₀."""
        return [j for j in (*range(1, self.data.n + 1), 0) if j != self.plotted[0] + 1]


def feature_name(data: Dataset, j: int) -> Text:
    """xⱼ and, briefly, its column's name. Columns that a lesson adds, or a file left unnamed, have none."""
    name = data.names[j - 1] if 1 <= j <= data.n else ""
    if name in ("", f"x{j}", f"x{sub(j)}"):
        return math(f"x{sub(j)}")
    return math("x{j} {name}", j=sub(j), name=data.label(j - 1, _LONGEST_NAME))


def listed(texts: Sequence[Text]) -> Text:
    more = say("features.and_more", count=len(texts) - _MOST_LISTED) if len(texts) > _MOST_LISTED else ""
    return say("features.comma").join(texts[:_MOST_LISTED]) + more


def feature_menu(scene: FeaturesScene, path: str, label: Text, choices: Iterable[int], then: str = "") -> Item:
    names = {j: feature_name(scene.data, j) if j else math("x₀ = 1") for j in choices}
    return panels.options(scene, path, label, names, then, menu=True)  # names are too long for buttons


def digits_for(bowl: core.Bowl) -> int:
    """Enough digits of θ to type it in and get the same fit, even where a huge θ₀ cancels years or timestamps."""
    terms = float(np.abs(bowl.A[0] * bowl.theta).sum())
    return min(17, 5 + int(log10(max(1, terms / np.sqrt(bowl.y_variance))))) if bowl.y_variance else 5


def prediction_plot(
    scene: FeaturesScene, predict: Callable[[Array], Array], over: Sequence[Layer] = (), title: Text | None = None
) -> Plot:
    """The points against one feature, each tied to its prediction from all of them. With only one, h is a line."""
    rows = scene.data.drawn_training
    x, y = rows[:, scene.plotted].T
    predicted = predict(rows[:, :-2])
    seen = np.clip(predicted, scene.window.bottom - scene.window.height, scene.window.top + scene.window.height)
    if scene.data.n == 1:
        ends = scene.window.xs(2)
        h = line(ends, predict(ends[:, None]), "theta", 3, name=math("h(x)"))
    else:
        h = dots(x, seen, "theta", 7, "diamond", math("h(x)"))
    return data_plot(scene, title or say("features.data"), named("h", residuals(x, y, seen), h), over)


Pair = tuple[int, int]


def pair_window(bowl: core.Bowl, pair: Pair, square: bool = False, include: Array | None = None) -> Window:
    """A window with the origin, the minimum and the θ to `include` well inside. It follows the data and no slider."""
    y_spread = np.sqrt(bowl.y_variance) or abs(bowl.b[0]) or 1.0
    spreads = np.array([core.numerics.floats.lengths(bowl.A[1:, [j]]).item() or abs(bowl.A[0, j]) or 1.0 for j in pair])
    best = bowl.theta[list(pair)]
    # How far each parameter must move to change the predictions by about the spread of y.
    reach = np.maximum(np.abs(best), y_spread / spreads)
    overshot = bowl.step(np.zeros_like(bowl.theta), bowl.alpha_limit)[list(pair)]
    corners = np.array([best - 0.8 * reach, best + 0.8 * reach, -0.2 * reach, 0.2 * reach, overshot])
    if include is not None:
        corners = np.vstack([corners, 1.2 * include[list(pair)]])
    if square:
        low, high = corners.min(axis=0), corners.max(axis=0)
        corners = (low + high) / 2 + np.array([[-0.5], [0.5]]) * (high - low).max()
    return Window.around(corners[:, 0], corners[:, 1], margin=0.02)
