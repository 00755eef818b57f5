"""One model in two systems of units: its parameters, and its prediction worked out in each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

import core
from core.checks import Array
from pages.kit import panels
from pages.kit.formulas import factor, grid, num, sub, theta, tinted
from pages.kit.models.features import digits_for
from pages.kit.models.runs import Run
from pages.kit.picture import Item
from pages.kit.words import math, say

_MOST_TERMS = 2  # written out in numbers
_MOST_DIGITS_SPELLED = 6


@dataclass(frozen=True, eq=False)
class TwoUnits:
    """A run on scaled features, beside the minimum of the raw bowl."""

    scaler: core.Scaling
    run: Run
    raw_bowl: core.Bowl

    @cached_property
    def theta(self) -> Array:
        """The run's θ in the data's own units."""
        return self.scaler.to_raw(self.run.theta)

    @cached_property
    def _digits(self) -> int:
        return digits_for(self.raw_bowl)

    def predict(self, X: Array) -> Array:
        return core.hypothesis(self.scaler.apply(X), self.run.theta)

    def answers(self, x: Array) -> dict[str, float]:
        """h(x) in three right ways and one wrong one."""
        unscaled = {"raw": self.theta, "normal": self.raw_bowl.theta, "mixed_up": self.run.theta}
        others = {f"{name}_prediction": core.hypothesis(x[None], weights).item() for name, weights in unscaled.items()}
        return {"prediction": self.predict(x[None]).item(), **others}

    def parameter_panel(self, features: Sequence[int]) -> list[Item]:
        """θ₀ and these features' θⱼ: as descent has them, converted, and from the normal equation."""
        columns = (self.run.theta, 5), (self.theta, self._digits), (self.raw_bowl.theta, self._digits)
        rows = [
            (
                theta(j),
                *((num(self.scaler.mu[j - 1]), num(self.scaler.s[j - 1])) if j else ("", "")),
                *(tinted("theta", num(weights[j], digits)) for weights, digits in columns),
            )
            for j in (0, *features)
        ]
        head = ("", "μ", "s", *(say(f"feature_scaling.{key}") for key in ("scaled_units", "own_units", "normal")))
        if self.run.status != "converged":
            remark = "not_yet"
        else:
            remark = "agree" if self.raw_bowl.rank == len(self.theta) else "many_minima"
        return [panels.formula(grid(rows, head)), panels.note(say(f"feature_scaling.{remark}"))]

    def prediction_panel(self, x: Array, answers: Mapping[str, float], features: Sequence[int]) -> list[Item]:
        """Typing xⱼ sends the command "xj"."""
        lines = {
            "prediction": ("scaled_units", self._worked(self.run.theta, self.scaler.apply(x[None])[0]), "ink"),
            "raw_prediction": ("own_units", self._worked(self.theta, x), "ink"),
            "normal_prediction": ("normal", "", "ink"),
            "mixed_up_prediction": ("mistake", say("feature_scaling.mixed_up"), "bad"),
        }
        rows = [
            (say(f"feature_scaling.{label}"), working, tinted(colour, num(answers[name], 6)))
            for name, (label, working, colour) in lines.items()
        ]
        boxes = [
            panels.typed_command(f"x{j}", math(f"x{sub(j)}"), float(f"{x[j - 1]:.{self._digits + 1}g}"))
            for j in features
        ]
        panel = [panels.row(panels.heading(say("feature_scaling.predict")), *boxes), panels.formula(grid(rows))]
        return panel + [panels.note(say("feature_scaling.other_inputs"))] * (len(features) < len(x))

    def _worked(self, weights: Array, x: Array) -> Markup:
        """θ₀ + θ₁·x₁ + … in numbers, or in symbols where they would be too long to read."""
        if len(x) > _MOST_TERMS or self._digits > _MOST_DIGITS_SPELLED:
            return math("θᵀx")
        text = tinted("theta", num(weights[0]))
        for weight, value in zip(weights[1:], x, strict=True):
            text += (" − " if weight < 0 else " + ") + tinted("theta", num(abs(weight))) + f"·{factor(value)}"
        return text
