"""One model in two systems of units: its parameters, and its prediction worked out in each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.formulas import factor, grid, num, theta, tinted
from ...kit.picture import Item, named
from ...kit.regression.features import digits_for
from ...kit.regression.runs import Run
from ...kit.words import Text, math, say
from ...kit.worked import as_written, digits_to_check

_MOST_TERMS = 2  # written out in numbers
_ANSWER_DIGITS, _MOST_DIGITS_SPELLED = 5, 9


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
        own, normal = self._without_dust(self.theta), self._without_dust(self.raw_bowl.theta)
        columns = (self.run.theta, 5), (own, self._digits), (normal, self._digits)
        rows = [
            (
                theta(j),
                *((num(self.scaler.mu[j - 1]), num(self.scaler.s[j - 1])) if j else ("", "")),
                *(tinted("theta", num(weights[j], digits)) for weights, digits in columns),
            )
            for j in (0, *features)
        ]
        head = ("", "μ", "s", *(say(f"feature_scaling.{key}") for key in ("scaled_units", "own_units", "normal")))
        if np.array_equal(as_written(own, self._digits), as_written(normal, self._digits)):
            remark = "agree"
        elif self.run.status != "converged":
            remark = "not_yet"
        else:
            remark = "nearly" if self.raw_bowl.rank == len(self.theta) else "many_minima"
        return [panels.formula(grid(rows, head)), panels.note(say(f"feature_scaling.{remark}"))]

    def _without_dust(self, weights: Array) -> Array:
        """A weight that is 0 but for rounding would show as digits that mean nothing."""
        effects = np.abs(weights) * np.append(1, np.hypot(self.scaler.mu, self.scaler.s))
        return np.where(effects < 1e-13 * effects.sum(), 0, weights)

    def prediction_panel(self, x: Array | None, answers: Mapping[str, float], features: Sequence[int]) -> list[Item]:
        """The working behind the prediction for a typed x."""
        if x is None or not answers:
            return []
        lines = {
            "prediction": ("scaled_units", self._worked(self.run.theta, self.scaler.apply(x[None])[0]), "ink"),
            "raw_prediction": ("own_units", self._worked(self.theta, x), "ink"),
            "normal_prediction": ("normal", "", "ink"),
            "mixed_up_prediction": ("mistake", say("feature_scaling.mixed_up"), "bad"),
        }
        rows = [
            (say(f"feature_scaling.{label}"), working, tinted(colour, num(answers[name], _ANSWER_DIGITS)))
            for name, (label, working, colour) in lines.items()
        ]
        panel = named("working", panels.formula(grid(rows)))
        return panel + [panels.note(say("feature_scaling.other_inputs"))] * (len(features) < len(x))

    def _worked(self, weights: Array, x: Array) -> Text:
        """θ₀ + θ₁·x₁ + … in numbers, or in symbols where they would be too long to read."""
        if len(x) > _MOST_TERMS:
            return math("θᵀx")
        digits = digits_to_check(lambda weights, x: weights[0] + weights[1:] @ x, weights, x, shown=_ANSWER_DIGITS)
        if digits > _MOST_DIGITS_SPELLED:
            return math("θᵀx")
        text = tinted("theta", num(weights[0], digits))
        for weight, value in zip(weights[1:], x, strict=True):
            text += (
                (" −\xa0" if weight < 0 else " +\xa0")
                + tinted("theta", num(abs(weight), digits))
                + f"·{factor(value, digits)}"
            )
        return text
