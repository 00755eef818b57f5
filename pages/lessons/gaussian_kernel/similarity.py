"""One landmark's similarity to points given in the data's own units, with its arithmetic written out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ... import Array, core
from ...kit.classification.classifying import Prepared
from ...kit.formulas import factor, num
from ...kit.words import Text, tex
from ...kit.worked import digits_to_check

KERNELS = ("gaussian", "laplacian", "polynomial", "linear")

_SQUARED = r"\lights{distance}{‖x − ℓ‖^2}"
_FORMULAS = {  # in symbols, and in numbers
    "gaussian": (
        rf"\exp\left(−\frac{{{_SQUARED}}}{{2\lights{{width}}{{σ^2}}}}\right)",
        r"\exp\left(−\frac{#a}{2 \cdot \class{sigma}{#b}}\right) = ",
    ),
    "laplacian": (
        r"\exp\left(−\frac{\lights{distance}{‖x − ℓ‖}}{\lights{width}{σ}}\right)",
        r"\exp\left(−\frac{#a}{\class{sigma}{#b}}\right) = ",
    ),
    "polynomial": ("(x^T ℓ + 1)^{#b}", "(#a + 1)^{#b} = "),
    "linear": ("x^T ℓ", ""),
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
            measure = _SQUARED + " = (#p − #q)^2 + (#r − #s)^2 = #total"
            total, a, b = (num(value, digits) for value in (squared, above, below))
            write = num
        else:
            power = self.degree if self.kernel == "polynomial" else 0
            digits = digits_to_check(lambda product: (product + 1) ** power, x @ landmark)
            more = digits_to_check(np.dot, x, landmark, shown=digits)
            measure = r"x^T ℓ = #p \cdot #q + #r \cdot #s = #total"
            total, a, b = num(x @ landmark, digits), num(x @ landmark, digits), num(self.degree)
            write = factor
        (p, r), (q, s) = (write(value, more) for value in x), (factor(value, more) for value in landmark)
        symbols, numbers = _FORMULAS[self.kernel]
        return [
            tex(rf"\lights{{field}}{{f}} = K(\lights{{probe}}{{x}}, \lights{{landmark}}{{ℓ}}) = {symbols}", b=b),
            tex(measure, p=p, q=q, r=r, s=s, total=total),
            tex(rf"f = {numbers}\class{{pink}}{{#f}}", a=a, b=b, f=num(self.of(point).item())),
        ]
