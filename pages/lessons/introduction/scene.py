"""All that the user chooses in this lesson."""

from dataclasses import dataclass

from ...kit.predicting import typed_input
from ...kit.scene import Marks, Scene, choice, marks, number, switch
from ...kit.scene.dataset import MOST_DRAWN
from .learners import CLUSTER_COLOURS, MOST_HALF_STEPS

TASKS = ("regression", "classification", "clustering")


@dataclass(frozen=True, kw_only=True)
class IntroductionScene(Scene):
    task: str = choice(*TASKS)
    experience: int = number(100, 1, 100, step=1, label="introduction.experience")  # percent of the points
    starts: Marks = marks(
        ((0.0, 0.0),) * 3,
        ("x₁", "x₂"),
        least=1,
        most=len(CLUSTER_COLOURS),
        among_data=True,
        label="introduction.starts",
    )
    step: int = number(0, 0, MOST_HALF_STEPS, step=1, label="frame.step")
    chosen: int = number(0, 0, MOST_DRAWN, step=1)
    scaled: bool = switch()  # for clustering
    ones: bool = switch(True)  # the table has x₀
    query: Marks = typed_input()
