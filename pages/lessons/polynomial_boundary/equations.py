"""The formulas of a learned boundary, with this moment's numbers."""

import numpy as np

from ... import core
from ...kit import panels
from ...kit.classification.classifying import prepared
from ...kit.formulas import num, tex_sum
from ...kit.picture import Item, named
from ...kit.words import say, tex
from ...kit.worked import digits_to_check
from .scene import BoundaryScene
from .terms_growth import term_names

_HIGHEST_LARGE = 4  # the degree up to which z is written in large type


def hypothesis() -> list[Item]:
    return named("h", panels.formula(say("polynomial_boundary.hypothesis")))


def learned(scene: BoundaryScene, fit: core.LogisticFit | None) -> list[Item]:
    cost = tex(
        r"J(θ) = -\frac{1}{m} \sum_{i=1}^m \big[ y^{(i)} \log h_θ(x^{(i)}) #other"
        r"+ \frac{λ}{2m} \sum_{j=1}^n θ_j^2 #value",
        other=tex(r"+ (1 - y^{(i)}) \log(1 - h_θ(x^{(i)})) \big]"),
        value=tex(r"= \class{cost}{#J}", J=num(fit.cost)) if fit else "",
    )
    lines = named("cost", panels.formula(cost))
    if fit:
        z = tex(r"\lights{shading}{z} = #sum", sum=tex_sum(fit.theta, term_names(scene.degree), _z_digits(scene, fit)))
        written = z + say("polynomial_boundary.scaled_terms") * scene.scaled
        lines += named("z", panels.formula(written) if scene.degree <= _HIGHEST_LARGE else panels.note(written))
    return lines


def _z_digits(scene: BoundaryScene, fit: core.LogisticFit) -> int:
    """Enough for the formula as written to put each drawn point on its own side of the boundary."""
    terms = core.polynomial_features(prepared(scene).to_model(scene.data.drawn[:, :2]), scene.degree)
    return digits_to_check(lambda theta: np.sign(terms @ theta), fit.theta, least=3)
