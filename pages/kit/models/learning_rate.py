"""The learning rate in every lesson that descends: its slider, a safe value, and the verdict on a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from markupsafe import Markup

import core
from pages.kit import panels
from pages.kit.formulas import num
from pages.kit.picture import Item
from pages.kit.scene import Scene
from pages.kit.words import math, say


def alpha_slider(scene: Scene, path: str, limit: float) -> Item:
    """Its range follows the data's stability limit, which it marks."""
    top = 10 ** (ceil(2 * log10(limit) + 0.6) / 2)
    mark = (limit, say("descent.limit", limit=num(limit, 3)))
    return panels.slider(scene, path, math("α"), "alpha", within=(top / 3200, top), limit=mark)


def safe_alpha(alpha: float, limit: float) -> float:
    """`alpha` if it suits data with this limit, or else 1 or 3 times a power of ten that does."""
    if limit / 30 <= alpha <= 0.95 * limit:
        return alpha
    power = floor(log10(limit / 2))
    return float(f"{3 if 3 * 10.0**power <= limit / 2 else 1}e{power}")


@dataclass(frozen=True)
class Ending:
    status: str  # "converged", "slow", "overshooting" or "diverged"
    tone: str
    words: Markup
    steps_needed: int | None
    last_step: int  # a diverged run is stopped early, while its numbers can still be read


def judge(bowl: core.Bowl, alpha: float, steps: int, start: Sequence[float] | None = None) -> Ending:
    needed = bowl.steps_to_converge(alpha, start)
    facts = {"alpha": num(alpha), "limit": num(bowl.alpha_limit, 3), "steps": f"{steps:,}"}
    if needed is None:
        last = len(bowl.descend(alpha, steps, start).costs) - 1
        words = say("descent.diverged", **facts)
        return Ending("diverged", "bad", words + say("descent.stopped", last=f"{last:,}") * (last < steps), None, last)
    facts["needed"] = f"{needed:,}" if needed < 1e7 else num(needed, 2)
    if bowl.descend(alpha, 0, start).overshoots:
        outcome = say("descent.settles", **facts) if needed <= steps else say("descent.needs_more", **facts)
        return Ending("overshooting", "warn", say("descent.overshooting", outcome=outcome, **facts), needed, steps)
    if needed <= steps:
        return Ending("converged", "good", say("descent.converged", **facts), needed, steps)
    return Ending("slow", "warn", say("descent.slow", **facts), needed, steps)
