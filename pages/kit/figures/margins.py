"""An SVM's margins: the points that hold them in place, and the loss that each point pays."""

import numpy as np
from markupsafe import Markup

from core import SvmFit, hinge_loss, logistic_loss
from core.checks import Array
from pages.kit.models.classifying import Classifying, prepared
from pages.kit.words import say

from .layers import Layer, dots, dots_at, line
from .plot import Axis, Plot, swatch

_ON_MARGIN = 1e-5
_MOST_ON_HINGE = 150
_Z = np.linspace(-2, 3, 51)


def supporting(svm: SvmFit) -> np.ndarray:
    """Every example on or inside the margin. Unlike the set with α > 0, this does not depend on the solver's path."""
    return np.union1d(svm.support, np.flatnonzero(svm.margins <= 1 + _ON_MARGIN))


def _rings(on_margin: Array, violating: Array, size: float = 17) -> list[Layer]:
    return [dots_at(on_margin, "ink", size, "circle-open"), dots_at(violating, "bad", size - 1, "square-open")]


def marked_points(scene: Classifying, svm: SvmFit | None) -> list[Layer]:
    """Rings round the support vectors on the margin, and squares round those that violate it."""
    examples, drawn = prepared(scene), scene.data.drawn[:, :2]

    def visible(indices: np.ndarray) -> Array:
        points = examples.X[indices]
        if scene.data.bulk:
            points = points[np.isin(points @ [1, 1j], examples.to_model(drawn) @ [1, 1j])]
        return examples.to_data(points)

    size = 17 if len(drawn) <= 300 else 11
    if svm is None:
        return _rings(drawn[:0], drawn[:0], size)
    return _rings(visible(np.setdiff1d(supporting(svm), svm.violators)), visible(svm.violators), size)


def support_words(svm: SvmFit) -> Markup:
    ring, square = map(swatch, _rings(np.empty(0), np.empty(0)))
    count, inside = len(supporting(svm)), len(svm.violators)
    return say("svm.support", count=count, on=count - inside, inside=inside, ring=ring, square=square)


def loss_plot(svm: SvmFit | None) -> Plot:
    margins = np.empty(0) if svm is None else svm.margins[:: len(svm.margins) // _MOST_ON_HINGE + 1]
    margins = margins[(margins >= _Z[0]) & (margins <= _Z[-1])]
    margins = np.unique(np.where(margins < 1, margins.round(2), margins.round(1)))  # the flat part is crowded
    layers = [
        line(_Z, logistic_loss(_Z), "muted", 2, dash="dash", name=say("svm.logistic")),
        line(_Z, hinge_loss(_Z), "cost", 3, name=say("svm.hinge")),
        dots(margins, hinge_loss(margins), "ink", 7, name=say("svm.your_points")),
    ]
    x = Axis(say("svm.margin_axis"), _Z[0], _Z[-1])
    return Plot(say("svm.loss_title"), x, Axis(say("svm.loss_axis"), -0.2, 3), layers, say("svm.loss_summary"))
