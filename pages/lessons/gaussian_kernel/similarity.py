"""One landmark's similarity to points given in the data's own units, with its arithmetic written out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ... import Array, core
from ...kit.classification.classifying import Prepared
from ...kit.formulas import factor, fraction, num, sup, tinted
from ...kit.words import Text, html, math
from ...kit.worked import digits_to_check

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
                return core.gaussian_kernel(self.centre, X, self.sigma)[0]
            case "laplacian":
                return core.laplacian_kernel(self.centre, X, self.sigma)[0]
            case "polynomial":
                return core.polynomial_kernel(self.centre, X, self.degree)[0]
        return core.linear_kernel(self.centre, X)[0]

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

    def arithmetic(self, point: ArrayLike) -> list[Text]:
        """The definition, the measure of x and l that goes into it, and the result."""
        x, landmark = self.examples.to_model(point)[0], self.centre[0]
        if self.radial:
            squared, gaussian = float(np.sum((x - landmark) ** 2)), self.kernel == "gaussian"
            above, below = (squared, self.sigma**2) if gaussian else (squared**0.5, self.sigma)
            digits = digits_to_check(lambda a, b: np.exp(-a / b / (1 + gaussian)), above, below)
            more = digits_to_check(lambda a, b: np.sum((a - b) ** 2), x, landmark, shown=digits)
            terms = " + ".join(f"({num(a, more)} − {factor(b, more)})²" for a, b in zip(x, landmark, strict=True))
            measure = f"‖x − ℓ‖² = {terms} = {num(squared, digits)}"
            symbols = fraction("‖x − ℓ‖²", math("2σ²")) if gaussian else fraction("‖x − ℓ‖", math("σ"))
            numbers = fraction(num(above, digits), "2 · " * gaussian + tinted("sigma", num(below, digits)))
        else:
            power = self.degree if self.kernel == "polynomial" else 0
            digits = digits_to_check(lambda product: (product + 1) ** power, x @ landmark)
            more = digits_to_check(np.dot, x, landmark, shown=digits)
            symbols, numbers = html("xᵀℓ"), html("{}", num(x @ landmark, digits))
            terms = " + ".join(f"{factor(a, more)} · {factor(b, more)}" for a, b in zip(x, landmark, strict=True))
            measure = f"xᵀℓ = {terms} = {num(x @ landmark, digits)}"
        definition, worked = (
            math(_FORMULAS[self.kernel], inner=part, power=sup(self.degree)) for part in (symbols, numbers)
        )
        result = html("<b>{}</b>", num(self.of(point).item()))
        return [
            math("f = K(x, ℓ) = {definition}", definition=definition),
            math("{measure}", measure=measure),
            math("f = {worked}", worked=result if self.kernel == "linear" else worked + " = " + result),
        ]
