"""An SVM's margins: the points that hold them in place, and the loss that each point pays."""

import numpy as np

from ... import Array, core
from ...kit.classification.classifying import ClassifierScene, prepared
from ...kit.plots import Axis, Plot, Trace, dots, dots_at, line, swatch
from ...kit.scene.window import round_range
from ...kit.words import Text, say

_ON_MARGIN = 1e-5
_MOST_WRONG = 300  # about one for each pixel
_LEFT, _RIGHT = -2, 3


def supporting(svm: core.SvmFit) -> np.ndarray:
    """Every example on or inside the margin. Unlike the set with α > 0, this does not depend on the solver's path."""
    return np.union1d(svm.support, np.flatnonzero(svm.margins <= 1 + _ON_MARGIN))


def _rings(on_margin: Array, violating: Array, size: float = 17) -> list[Trace]:
    return [dots_at(on_margin, "ink", size, "circle-open"), dots_at(violating, "bad", size - 1, "square-open")]


def marked_points(scene: ClassifierScene, svm: core.SvmFit | None) -> list[Trace]:
    """Rings round the support vectors on the margin, and squares round those that violate it."""
    examples, drawn = prepared(scene), scene.data.drawn[:, :2]

    def visible(indices: np.ndarray) -> Array:
        points = examples.X[indices]
        if scene.data.undrawn:
            points = points[np.isin(points @ [1, 1j], examples.to_model(drawn) @ [1, 1j])]
        return examples.to_data(points)

    size = 17 if len(drawn) <= 300 else 11
    if svm is None or svm.flat:
        return _rings(drawn[:0], drawn[:0], size)
    return _rings(visible(np.setdiff1d(supporting(svm), svm.violators)), visible(svm.violators), size)


def support_words(svm: core.SvmFit) -> Text:
    if svm.flat:
        return say("svm.flat")
    ring, square = map(swatch, _rings(np.empty(0), np.empty(0)))
    count, inside = len(supporting(svm)), len(svm.violators)
    return say("svm.support", count=count, on=count - inside, inside=inside, ring=ring, square=square)


def loss_plot(svm: core.SvmFit | None) -> Plot:
    """Every point on the wrong side is drawn, however far. The rest merge where they would hide each other."""
    margins = np.empty(0) if svm is None else svm.margins
    wrong, right = margins[margins < 0], margins[(margins >= 0) & (margins <= _RIGHT)]
    left = min(_LEFT, round_range([0, wrong.min(initial=-1)], margin=0.02)[0])
    if len(wrong) > _MOST_WRONG:
        wrong = np.unique(np.ceil(wrong / left * _MOST_WRONG)) * left / _MOST_WRONG
    right = np.unique(np.where(right < 1, right.round(2), right.round(1)))
    z = np.union1d(left, np.linspace(-6, _RIGHT, 91))  # further left, both losses are straight
    layers = [
        line(z, core.logistic_loss(z), "muted", 2, dash="dash", name=say("svm.logistic")),
        line(z, core.hinge_loss(z), "cost", 3, name=say("svm.hinge")),
        dots(right, core.hinge_loss(right), "ink", 7, name=say("svm.right_side")),
        dots(wrong, core.hinge_loss(wrong), "bad", 8, "square", say("svm.wrong_side")),
    ]
    x, y = Axis(say("svm.margin_axis"), left, _RIGHT), Axis(say("svm.loss_axis"), (left - 1) / 15, 1 - left)
    return Plot(say("svm.loss_title"), x, y, layers, say("svm.loss_summary"))
