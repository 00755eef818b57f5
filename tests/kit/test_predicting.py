from dataclasses import dataclass

import numpy as np
import pytest

from pages.kit import predicting
from pages.kit.scene import Dataset, Marks, Scene
from tests.lessons.visiting import worded


@dataclass(frozen=True, kw_only=True)
class Asking(Scene):
    query: Marks = predicting.typed_input()


LINE = Asking(data=Dataset.of([1, 2, 3], [2, 4, 6], ("x", "y")))
CLASSES = Asking(data=Dataset.of([[1, 2], [3, 6]], [0, 1], ("a", "b", "y"), classes=("no", "<i>")))


def typing(scene, j, **value):
    return predicting.COMMANDS[f"x{j}"](scene, value)


def answer(prediction):
    return worded(prediction.row)["items"][-1]["html"]


def test_nothing_is_predicted_until_something_is_typed_or_once_it_is_deleted():
    for scene in LINE, typing(typing(LINE, 1, value=4), 1), LINE.with_values({"query": [[2, 4]]}):
        asked = predicting.for_number(scene, lambda X: 2 * X[:, 0])
        assert not asked.facts and not answer(asked) and not len(asked.marker["x"])
        assert asked.row["items"][1]["value"] is None


def test_a_number_is_marked_while_it_is_on_the_plot():
    near, far = (predicting.for_number(typing(LINE, 1, value=x), lambda X: 2 * X[:, 0]) for x in (4, 40))
    assert (near.facts, [*near.marker["x"], *near.marker["y"]]) == ({"prediction": 8}, [4, 8])
    assert far.facts == {"prediction": 80} and not len(far.marker["x"]) and "off the plot" in answer(far)


def test_an_input_that_the_model_cannot_take_is_said_to_have_no_value():
    asked = predicting.for_number(typing(LINE, 1, value=-1), lambda X: np.log(X[:, 0]))
    assert not asked.facts and "no value" in answer(asked)


def test_a_class_comes_with_its_probability_and_the_other_feature_is_at_its_mean():
    asked = predicting.for_class(typing(CLASSES, 1, value=5), lambda X: X[:, 0] - X[:, 1], logistic=True)
    assert asked.facts == {"prediction": 1, "probability": pytest.approx(1 / (1 + np.exp(-1)))}
    assert [*asked.marker["x"], *asked.marker["y"]] == [5, 4] and "&lt;i&gt;" in answer(asked)
