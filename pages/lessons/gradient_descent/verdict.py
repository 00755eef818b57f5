"""How a run ends, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from ... import core
from ...kit import panels
from ...kit.formulas import num
from ...kit.picture import Item
from ...kit.regression.learning_rate import step_count
from ...kit.words import Text, say
from .scene import DescentScene
from .units import z_scored


def fewest_steps(bowl: core.Bowl, start: Sequence[float] | None = None) -> int:
    """About what the best α needs: the one that shrinks the steepest and the flattest direction alike."""
    steepest, flattest = bowl.curvatures[[0, bowl.rank - 1]]
    return bowl.steps_to_converge(2 / (steepest + max(flattest, 1e-12 * steepest)), start) or 0


@dataclass(frozen=True)
class Ending:
    status: str  # of the whole run: "converged", "slow", "overshooting" or "diverged"
    tone: str
    words: Text
    steps_needed: int | None


def judge(bowl: core.Bowl, alpha: float, step: int, steps: int, start: Sequence[float]) -> Ending:
    """A run of `steps` steps, as seen from `step`."""
    verdict = bowl.verdict(alpha, steps, start)
    needed, last = verdict.steps_needed, verdict.last_step
    facts = {"alpha": num(alpha), "limit": num(bowl.alpha_limit, 3), "steps": f"{steps:,}"}
    if needed is None:
        stopped = say("descent.stopped", last=f"{last:,.0f}") * (last < steps)
        return Ending("diverged", "bad", say("descent.diverged", **facts) + stopped, None)
    facts["needed"] = step_count(needed)
    if verdict.overshoots:
        outcome = say("descent.settles" if verdict.status == "converged" else "descent.needs_more", **facts)
        return Ending("overshooting", "warn", say("descent.overshooting", outcome=outcome, **facts), needed)
    if verdict.status == "running":
        return Ending("slow", "warn", say("descent.slow", **facts), needed)
    if needed > step:
        return Ending("converged", "plain", say("descent.on_course", **facts), needed)
    return Ending("converged", "good", say("descent.converged", **facts), needed)


FEW_STEPS = 100  # a scaled x needs no more


def verdicts(scene: DescentScene, bowl: core.Bowl, ending: Ending) -> list[Item]:
    arrives = ending.steps_needed is not None and ending.steps_needed <= scene.steps
    fewest = 0 if arrives or scene.scaled or scene.one_parameter else fewest_steps(bowl, scene.start[0])
    if fewest <= max(scene.steps, FEW_STEPS):
        return [panels.verdict(ending.tone, ending.words)]
    scaler, _ = scene.data.once(z_scored)
    facts = {"mean": num(scaler.mu[0], 3), "spread": num(scaler.s[0], 3), "fewest": step_count(fewest)}
    needed = step_count(ending.steps_needed or 0)
    words = say("gradient_descent.too_slow", needed=needed) if ending.status == "slow" else ending.words
    return [panels.verdict(ending.tone, words), panels.note(say("gradient_descent.scale_is_cause", **facts))]
