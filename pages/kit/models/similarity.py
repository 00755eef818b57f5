"""One landmark's similarity to points given in the data's own units, with its arithmetic written out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from core import kernels
from core.checks import Array
from pages.kit.formulas import factor, fraction, num, sup, tinted
from pages.kit.models.classifying import Prepared
from pages.kit.words import math

KERNELS = ("gaussian", "laplacian", "polynomial", "linear")
THRESHOLD = 0.5  # the similarity from which a point counts as near

_FORMULAS = {
    "gaussian": "exp(− {inner})",
    "laplacian": "exp(− {inner})",
    "polynomial": "({inner} + 1){power}",
    "linear": "{inner}",
}


@dataclass(frozen=True, eq=False)
class Similarity:
    kernel: str
    landmark: Array
    sigma: float
    degree: int
    examples: Prepared  # gives the units in which σ and distances are measured

    @property
    def radial(self) -> bool:
        """Whether it depends on distance alone, and falls from 1 to 0."""
        return self.kernel in ("gaussian", "laplacian")

    @cached_property
    def centre(self) -> Array:
        return self.examples.to_model(self.landmark)

    def of(self, points: ArrayLike) -> Array:
        return self.of_prepared(self.examples.to_model(points))

    def of_prepared(self, X: Array) -> Array:
        match self.kernel:
            case "gaussian":
                return kernels.gaussian_kernel(self.centre, X, self.sigma)[0]
            case "laplacian":
                return kernels.laplacian_kernel(self.centre, X, self.sigma)[0]
            case "polynomial":
                return kernels.polynomial_kernel(self.centre, X, self.degree)[0]
        return kernels.linear_kernel(self.centre, X)[0]

    def grid(self, xs: Array, ys: Array) -> Array:
        scaling = self.examples.scaling
        nodes = np.meshgrid((xs - scaling.mu[0]) / scaling.s[0], (ys - scaling.mu[1]) / scaling.s[1])
        return self.of_prepared(np.reshape(nodes, (2, -1)).T).reshape(len(ys), len(xs))

    def distances(self, points: ArrayLike) -> Array:
        return np.hypot(*(self.examples.to_model(points) - self.centre).T)

    def towards(self, point: ArrayLike, distances: Array) -> Array:
        """The places at these distances from the landmark, on its ray through `point`."""
        length = self.distances(point).item()
        direction = (self.examples.to_model(point) - self.centre) / length if length else np.array([1.0, 0.0])
        return self.examples.to_data(self.centre + np.outer(distances, direction))

    def arithmetic(self, point: ArrayLike) -> list[Markup]:
        """The definition, the measure of x and l that goes into it, and the result."""
        x = self.examples.to_model(point)[0]
        pairs = list(zip(x, self.centre[0], strict=True))
        if self.radial:
            squared = self.distances(point).item() ** 2
            terms = " + ".join(f"({num(a)} − {factor(b)})²" for a, b in pairs)
            measure = f"‖x − ℓ‖² = {terms} = {num(squared)}"
            if self.kernel == "gaussian":
                symbols = fraction("‖x − ℓ‖²", math("2σ²"))
                numbers = fraction(num(squared), "2 · " + tinted("sigma", num(self.sigma**2)))
            else:
                symbols = fraction("‖x − ℓ‖", math("σ"))
                numbers = fraction(num(squared**0.5), tinted("sigma", num(self.sigma)))
        else:
            symbols, numbers = Markup("xᵀℓ"), Markup(num(x @ self.centre[0]))
            measure = f"xᵀℓ = {' + '.join(f'{factor(a)} · {factor(b)}' for a, b in pairs)} = {numbers}"
        definition, worked = (
            math(_FORMULAS[self.kernel], inner=part, power=sup(self.degree)) for part in (symbols, numbers)
        )
        result = Markup("<b>{}</b>").format(num(self.of(point).item()))
        return [
            math("f = K(x, ℓ) = {definition}", definition=definition),
            math("{measure}", measure=measure),
            math("f = {worked}", worked=result if self.kernel == "linear" else worked + " = " + result),
        ]
