"""Each task's answer for a typed x."""

from dataclasses import replace

import numpy as np

from ...kit import panels, predicting
from ...kit.formulas import tinted
from ...kit.picture import named
from ...kit.plots import Layer, dots_at, line
from ...kit.predicting import Prediction
from ...kit.scene import Dataset
from ...kit.words import NO_TEXT, say
from .learners import CLUSTER_COLOURS, Learnt
from .scene import IntroductionScene


def _height_as_target(data: Dataset) -> Dataset:
    return Dataset.of(data.X[:, 0], data.X[:, 1], data.names[:2])


def prediction(scene: IntroductionScene, learnt: Learnt) -> Prediction:
    if scene.task == "regression":
        one_feature = replace(scene, data=scene.data.once(_height_as_target), view=scene.window)
        found = predicting.for_number(one_feature, learnt.predict)
        if "mode" in found.marker and found.marker["name"]:
            found.marker["name"] = say("introduction.predicted")
        return found
    if scene.task == "classification":
        return predicting.for_class(scene, lambda X: np.asarray(learnt.predict(X)) - 0.5)
    found = predicting.for_number(scene, learnt.predict)
    group = int(found.facts.get("prediction", 0))
    answer = tinted(CLUSTER_COLOURS[group - 1], say("introduction.joins")) if group else NO_TEXT
    assert found.row["type"] == "row"
    return replace(found, row=found.row | {"items": [*found.row["items"][:-1], panels.text("prediction", answer)]})


def question(scene: IntroductionScene) -> list[Layer]:
    """Where the typed x is, which gives no answer away."""
    x, window = predicting.typed_x(scene), scene.window
    if scene.task != "regression":
        return named("asked", dots_at(() if x is None else x, "alpha", 24, "circle-open") | {"silent": True})
    across, up = ((), ()) if x is None else ((x[0], x[0]), (window.bottom, window.top))
    return named("asked", line(across, up, "alpha", 1.5, dash="dash") | {"silent": True})
