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
from pages.kit.words import say


def alpha_slider(scene: Scene, path: str, limit: float) -> Item:
    """Its range follows the data's stability limit, which it marks."""
    top = 10 ** (ceil(2 * log10(limit) + 0.6) / 2)
    mark = (limit, say("descent.limit", limit=num(limit, 3)))
    return panels.slider(scene, path, colour="alpha", within=(top / 3200, top), limit=mark)


def safe_alpha(alpha: float, limit: float) -> float:
    """`alpha` if it suits data with this limit, or else 1 or 3 times a power of ten that does."""
    if limit / 30 <= alpha <= 0.95 * limit:
        return alpha
    power = floor(log10(limit / 2))
    return float(f"{3 if 3 * 10.0**power <= limit / 2 else 1}e{power}")


def fewest_steps(bowl: core.Bowl, start: Sequence[float] | None = None) -> int:
    """About what the best α needs: the one that shrinks the steepest and the flattest direction alike."""
    steepest, flattest = bowl.curvatures[[0, bowl.rank - 1]]
    return bowl.steps_to_converge(2 / (steepest + max(flattest, 1e-12 * steepest)), start) or 0


def step_count(steps: int) -> str:
    return f"{steps:,}" if steps < 1e10 else num(float(steps), 2)


@dataclass(frozen=True)
class Ending:
    status: str  # of the whole run: "converged", "slow", "overshooting" or "diverged"
    tone: str
    words: Markup
    steps_needed: int | None


def judge(bowl: core.Bowl, alpha: float, step: int, steps: int, start: Sequence[float]) -> Ending:
    """A run of `steps` steps, as seen from `step`."""
    needed = bowl.steps_to_converge(alpha, start)
    facts = {"alpha": num(alpha), "limit": num(bowl.alpha_limit, 3), "steps": f"{steps:,}"}
    if needed is None:
        last = bowl.last_step(alpha, start)
        stopped = say("descent.stopped", last=f"{last:,.0f}") * (last < steps)
        return Ending("diverged", "bad", say("descent.diverged", **facts) + stopped, None)
    facts["needed"] = step_count(needed)
    if bowl.descend(alpha, 0, start).overshoots:
        outcome = say("descent.settles" if needed <= steps else "descent.needs_more", **facts)
        return Ending("overshooting", "warn", say("descent.overshooting", outcome=outcome, **facts), needed)
    if needed > steps:
        return Ending("slow", "warn", say("descent.slow", **facts), needed)
    if needed > step:
        return Ending("converged", "plain", say("descent.on_course", **facts), needed)
    return Ending("converged", "good", say("descent.converged", **facts), needed)
