"""Bad input is named in the visitor's own words, and a bug is never passed off as bad input."""

import re
from typing import get_args

import numpy as np
import pytest

import core
from core.errors import Cause
from pages.kit.words import namespace
from pages.lessons import COURSE

from .visiting import Visitor


@pytest.mark.parametrize(("name", "function"), [("svm", "fit_svm"), ("polynomial_boundary", "fit_logistic")])
def test_a_bug_is_logged_and_owned(monkeypatch, caplog, name, function):
    visitor = Visitor(name)
    monkeypatch.setattr(core, function, lambda *_, **__: np.ones(2) @ np.ones(3))
    assert "The fault is ours" in visitor.set(scaled=True)["refusal"]
    assert "matmul" in caplog.text
    caplog.clear()


def test_a_cause_from_core_is_translated(monkeypatch):
    assert set(namespace("causes")) == set(get_args(Cause))
    visitor = Visitor("svm", lang="zh")
    fit_svm = core.fit_svm
    monkeypatch.setattr(core, "fit_svm", lambda *_, **__: fit_svm([[0], [1]], [1, 1], 1))
    assert visitor.set(scaled=True)["refusal"] == "无法计算：两个类别的点都必须有。场景保持不变。"


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("name", COURSE.names)
def test_a_number_out_of_range_is_named_by_its_label_with_usable_limits(name, lang):
    visitor = Visitor(name, lang=lang)
    opening = visitor.scene
    for box in visitor.items():
        if box["type"] in ("slider", "player", "typed") and box["path"] in opening:
            for value in -1e300, 1e300:
                visitor.scene = opening
                refusal = visitor.use(box, value)["refusal"]
                assert f"“{box['label']}”" in refusal and not re.search(r"×10|\d{12}|(,\d{3}){4}", refusal)


@pytest.mark.parametrize("seed", [0, 3])
def test_a_hopeless_fit_is_given_up_after_little_work(seed):
    visitor, random = Visitor("svm"), np.random.default_rng(seed)
    visitor.choose("iris")
    more = np.column_stack([random.uniform([1, 0], [7, 2.5], (3, 2)).round(2), random.integers(0, 2, 3), np.zeros(3)])
    rows = np.vstack([visitor.scene["data"]["rows"], more])
    fit = None
    with pytest.raises(core.NumericalError, match="rounding"):
        for _ in range(6000):  # steps of the solver
            fit = core.fit_svm(rows[:, :2], rows[:, 2], 1, degree=10, start=fit, seconds=0)
    visitor.set(data=visitor.scene["data"] | {"rows": rows.tolist()}, kernel="polynomial", degree=10)
    assert "No reliable fit" in visitor.words()
