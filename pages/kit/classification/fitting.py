"""Fit a classifier without keeping the visitor waiting: warm starts, slices, and a worker for large fits.

A picture gets a converged model or none. `settings` must name everything but the data that a fit depends on.
"""

import weakref
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from ... import core
from .. import panels
from ..picture import Item
from ..points import class_name
from ..words import NO_TEXT, Text, say
from ..workspace import Workspace
from .classifying import ClassifierScene, Model, Prepared, obstacle, out_of_reach, prepared
from .scoring import Score, score

# Newton's method takes about m · terms² operations a step. Up to here, a whole fit is about as long as a slice.
_MOST_WORK_AT_ONCE = 4e7


class Fit(Model, Protocol):
    @property
    def converged(self) -> bool: ...


F = TypeVar("F", bound=Fit)


@dataclass(frozen=True)
class Outcome(Generic[F]):
    """A fit with its score, or the progress towards one. With neither, there is no fit to be had."""

    fit: F | None = None
    score: Score | None = None
    progress: float | None = None


@dataclass
class _Job:
    key: Hashable
    future: Future[Outcome[Any]]
    waited: float = 0  # seconds


def is_large(m: int, terms: int) -> bool:
    return m * (terms + 20) ** 2 > _MOST_WORK_AT_ONCE


def fitted(
    scene: ClassifierScene, work: Workspace, settings: Hashable, fit: Callable[[F | None], F], large: bool = False
) -> Outcome[F]:
    """`fit` takes an earlier fit to start from. A `large` one waits until the visitor pauses, and runs aside."""
    examples = prepared(scene)

    def attempt(start: F | None) -> Outcome[F]:
        if large:
            return _aside(work, (examples, settings), lambda: _whole(examples, fit, start))
        return _whole(examples, fit, start)

    return _remembered(scene, work, settings, attempt)


def fitted_in_slices(
    scene: ClassifierScene, work: Workspace, settings: Hashable, fit: Callable[..., core.SvmFit]
) -> Outcome[core.SvmFit]:
    """`fit` takes `start` and `seconds`, as `fit_svm` does."""
    examples = prepared(scene)

    def attempt(start: core.SvmFit | None) -> Outcome[core.SvmFit]:
        try:
            svm = work.kept["start"] = fit(start=start, seconds=work.seconds)
        except core.NumericalError:
            return Outcome()
        if not svm.converged:
            return Outcome(progress=svm.progress)
        return Outcome(svm, score(svm.decision, examples, svm.margins * (2 * examples.y - 1)))

    return _remembered(scene, work, settings, attempt)


def report(scene: ClassifierScene, outcome: Outcome[Any]) -> list[Item]:
    """The score, or why there is none yet."""
    if outcome.score:
        fault = _fault(scene, outcome.score, outcome.fit)
        tone = "warn" if fault else "plain" if outcome.score.facts["wrong"] else "good"
        return [panels.verdict(tone, fault + outcome.score.words)]
    if outcome.progress is not None:
        return [panels.progress_bar(say("classifying.fitting", count=f"{len(prepared(scene).y):,}"), outcome.progress)]
    return obstacle(scene) or out_of_reach(scene)


def _fault(scene: ClassifierScene, found: Score, fit: Fit | None) -> Text:
    fault = NO_TEXT
    if fit and (found.overfits or found.underfits):
        fault = say("classifying.overfitting" if found.overfits else "classifying.underfitting")
    elif fit and not isinstance(fit, core.SvmFit) and found.is_flattened:
        fault = say("classifying.flattened")
    if found.only_class is not None:
        fault += say("classifying.only_class", name=class_name(scene.data, found.only_class))
    return fault


def _remembered(
    scene: ClassifierScene, work: Workspace, settings: Hashable, attempt: Callable[[F | None], Outcome[F]]
) -> Outcome[F]:
    if obstacle(scene):
        return Outcome()
    kept, key = work.kept, (prepared(scene), settings)
    if kept.get("key") == key:
        return kept["outcome"]
    outcome = attempt(kept.get("start"))
    if outcome.progress is None:
        kept.update(key=key, outcome=outcome, start=outcome.fit)
    return outcome


def _whole(examples: Prepared, fit: Callable[[F | None], F], start: F | None) -> Outcome[F]:
    try:
        with np.errstate(all="ignore"):
            model = fit(start)
            return Outcome(model, score(model.decision, examples)) if model.converged else Outcome()
    except core.NumericalError:
        return Outcome()


def _aside(work: Workspace, key: Hashable, fit: Callable[[], Outcome[F]]) -> Outcome[F]:
    job: _Job | None = work.kept.get("job")
    if job is None or job.key != key:
        if not work.idle:
            return Outcome(progress=0.0)
        if work.worker is None:
            return fit()
        job = work.kept["job"] = _Job(key, work.worker.submit(fit))
        weakref.finalize(job, job.future.cancel)  # replaced or dropped, it leaves the queue
    seconds = work.seconds if work.idle else 0
    if wait([job.future], seconds).done:
        return job.future.result()
    job.waited += seconds
    # The number of Newton steps is not known ahead, so the bar slows as it fills.
    return Outcome(progress=job.waited / (job.waited + 0.5))
