"""The hypothesis, the cost and the update rule, with this step's numbers in them."""

import numpy as np

from ... import Array, core
from ...kit import panels
from ...kit.formulas import factor, fraction, grid, num, theta, tinted, weighted_sum
from ...kit.picture import Item
from ...kit.points import line_digits
from ...kit.words import math, say
from ...kit.worked import digits_to_check
from .scene import DescentScene


def update(scene: DescentScene, bowl: core.Bowl, scaler: core.Scaling, now: Array, step: int) -> list[Item]:
    slopes, after = bowl.gradient(now), bowl.step(now, scene.alpha)
    rounding = 1e-14 * core.numerics.floats.lengths(bowl.A) * (np.abs(bowl.A) @ np.abs(now) + np.abs(bowl.b)).max()
    slopes[np.abs(slopes) < rounding] = 0
    digits = digits_to_check(lambda old, alpha, slope: old - alpha * slope, now, scene.alpha, slopes)
    alpha = tinted("alpha", num(scene.alpha, digits))
    lines = [
        (theta(j), ":=", tinted("theta", num(old, digits)), "−", alpha, "·", factor(slope, digits), "=", new)
        for j, (old, slope, new) in enumerate(zip(now, slopes, (tinted("theta", num(t)) for t in after), strict=True))
    ]
    x, plain = "x′" if scene.scaled else "x", line_digits(scene.window)
    hypothesis = math("h(x) = θ₀ + θ₁{x} = {line}", x=x, line=weighted_sum(now, ["", x], 4 if scene.scaled else plain))
    if scene.scaled:
        scaled = fraction(f"x − {factor(scaler.mu[0], plain)}", num(scaler.s[0]))
        hypothesis += math(", &ensp;x′ = {scaled}", scaled=scaled)
    return [
        panels.formula(hypothesis),
        panels.formula(
            math(
                "J = {mean} Σ (h(x) − y)² = {J}",
                mean=fraction(1, "2m"),
                J=tinted("cost", num(bowl.cost(now).item())),
            )
        ),
        panels.formula(math("θⱼ := θⱼ − α · {mean} Σ (h(x) − y) {x}ⱼ", mean=fraction(1, "m"), x=x)),
        panels.note(say("gradient_descent.together", step=f"{step:,}", next=f"{step + 1:,}")),
        panels.formula(grid(lines, kind="aligned")),
    ]
