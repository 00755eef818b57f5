"""Terms and weights that the user sets: the boundary is where their sum z crosses 0."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ... import Array, core
from ...kit import panels
from ...kit.classification.classifying import prepared, round_width
from ...kit.classification.scoring import Score, score
from ...kit.formulas import sub, tex_sum, theta
from ...kit.picture import Item, named
from ...kit.plots import Axis, Solid, SolidLayer, Surface, axes, plane, raised, raised_rows, relief
from ...kit.points import point_handles
from ...kit.scene.fields import linear_stops
from ...kit.scene.paths import cell_path
from ...kit.words import math, say, tex
from .scene import POWERS, BoundaryScene

_RELIEF_SAMPLES = 33
_FAR = 1e300  # z is held within this, where powers of huge features would overflow


@dataclass(frozen=True, eq=False)
class HandModel:
    scene: BoundaryScene

    @cached_property
    def places(self) -> list[int]:
        """Of θ₀ and the chosen terms' weights, in the scene's row."""
        return [0, *(place for place, term in enumerate(POWERS, start=1) if term in self.scene.terms)]

    @cached_property
    def theta(self) -> Array:
        return np.array(self.scene.theta[0], dtype=float)[self.places]

    def _z(self, x1: Array, x2: Array) -> Array:
        z = np.full(np.broadcast(x1, x2).shape, self.theta[0])
        with np.errstate(over="ignore", invalid="ignore"):
            for weight, (i, j) in zip(self.theta[1:], map(POWERS.__getitem__, self.scene.terms), strict=True):
                z += weight * (x1**i * x2**j)
        return np.nan_to_num(z).clip(-_FAR, _FAR)

    def decision(self, X: ArrayLike) -> Array:
        return self._z(*np.reshape(X, (-1, 2)).T)

    def decision_grid(self, xs: Array, ys: Array) -> Array:
        return self._z(xs, ys[:, None])

    def predict(self, X: ArrayLike) -> core.numerics.labels.Labels:
        return core.numerics.labels.predicted(self.decision(X))

    def judged(self) -> tuple[Score, float]:
        """The score, and J with no penalty."""
        examples = prepared(replace(self.scene, scaled=False))
        z = self.decision(examples.X)
        return score(self.decision, examples, z), float(core.logistic_loss(z * (2 * examples.y - 1)).mean())


def controls(model: HandModel) -> list[Item]:
    """A weight's reach follows the view, so that every term can matter about as much."""
    scene = model.scene
    sizes = np.abs(np.reshape(scene.view, (2, 2))).max(axis=1).clip(1e-30, 1e30) / 3
    sliders = []
    for j, (place, term) in enumerate(zip(model.places, ("", *scene.terms), strict=True)):
        reach = round_width(5 / float(np.prod(sizes ** POWERS[term]))) if term else 5
        stops, label = linear_stops(-reach, reach, reach / 100), theta(j) + (f" ({term})" if term else "")
        sliders.append(
            panels.slider(scene, cell_path("theta", 0, place), label, "theta", stops=stops, control=f"theta{j}")
        )
    names = {term: math(term) for term in POWERS}
    return [panels.options(scene, "terms", say("polynomial_boundary.choose"), names), *sliders]


def equations(model: HandModel) -> list[Item]:
    terms = model.scene.terms
    symbols = tex(" + ".join(["θ₀", *(f"θ{sub(j)}{term}" for j, term in enumerate(terms, start=1))]))
    z = tex(r"\lights{relief}{z} = #symbols = #sum", symbols=symbols, sum=tex_sum(model.theta, ("", *terms), 6))
    return named("z", panels.formula(z))


def landscape(model: HandModel, boundary: Surface) -> Solid:
    """z as a height over the plane, with the boundary as its shoreline."""
    scene, data = model.scene, model.scene.data
    heights = Surface.of(model.decision_grid, scene.window, _RELIEF_SAMPLES).values
    layers: list[SolidLayer] = [
        *named("relief", relief(heights, "class1", below="class0", opacity=0.75)),
        plane(0, "muted", 0.15),
        *raised_rows(point_handles(scene), data.drawn, model.decision(data.drawn[:, :2])),
        *named("boundary", raised(boundary.iso_lines([0], "ink", 2.5), 0)),
    ]
    title, names = say("polynomial_boundary.landscape"), (data.label(column, 12) for column in (0, 1))
    return Solid(title, *axes(scene.window, *names), Axis(math("z"), -4, 5), layers, title, tilt=16)
