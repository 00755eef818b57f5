"""What holds for every lesson."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from pages.kit.scene import Dataset
from pages.kit.scene.fields import Options
from pages.lessons import COURSE

from .visiting import Visitor

pytestmark = pytest.mark.parametrize("name", COURSE.names)


def assert_drawn(visitor):
    assert "refusal" not in visitor.reply
    assert not re.search(r"\bnan\b|\binf\b|\bNone\b|data-value=\"[^\"]*null|\{\w+\}", visitor.text())
    for part in map(json.loads, visitor.reply["parts"]):
        for axis in (part.get("scene") or part).values():
            if isinstance(axis, dict) and "range" in axis:
                assert axis["range"][0] < axis["range"][1]


def awkward_data(lesson):
    n = lesson.default.data.n
    random = np.random.default_rng(3)
    X, y = random.normal(size=(12, n)), np.arange(12.0) % 2
    target = y if lesson.takes.labels else y + X.sum(axis=1)
    return {
        "no points": (X[:0], y[:0]),
        "one point": (X[:1], y[:1]),
        "two points": (X[:2], y[:2]),
        "one place": (X * 0 + 5, y),
        "all zero": (X * 0, y * 0),
        "one class or one y": (X, y * 0 + 1),
        "years": (X.round(1) * 10 + 2000, target),
        "timestamps": (X * 1e6 + 1.7e9, target),
        "micrometres": (X * 1e-6, target),
        "unlike spreads": (X * 1000.0 ** np.arange(n), target),
    }


def variations(scene):
    """The scene, then the scene with each of its choices and switches changed in turn."""
    yield scene
    for field, spec in scene.specs().items():
        for option in spec.options if isinstance(spec, Options) else ():
            yield replace(scene, **{field: (option,) if spec.many else option})


@pytest.mark.parametrize("voice", [{"lang": "en"}, {"lang": "zh", "notation": "wb"}], ids=["en", "zh"])
def test_every_example_is_drawn(name, voice):
    visitor = Visitor(name, **voice)
    assert "notice" not in visitor.reply
    for example in visitor.lesson.examples:
        visitor.scene["example"] = example
        visitor.command("example")
        assert_drawn(visitor)
        assert visitor.readout("points") == len(visitor.scene["data"]["rows"])


def test_awkward_data_gets_a_picture(name, subtests):
    visitor = Visitor(name)
    lesson = visitor.lesson
    for case, (X, y) in awkward_data(lesson).items():
        data = Dataset.of(X, y, lesson.default.data.names, classes=lesson.default.data.classes, origin="upload")
        with subtests.test(case):
            for scene in (replace(lesson.default, data=data), lesson.with_data(lesson.default, data)):
                for varied in variations(scene):
                    visitor.ask({"scene": varied.dump()})
                    assert_drawn(visitor)


def test_every_slider_can_go_to_both_ends(name):
    visitor = Visitor(name)
    opening = visitor.scene
    items = [item for part in map(json.loads, visitor.reply["parts"]) for item in part.get("items", [part])]
    for slider in (item for item in items if "stops" in item):
        for value in slider["stops"][0], slider["stops"][-1]:
            wanted = {
                "path": slider["path"],
                "values": [value],
                "seconds": 0,
                "points": slider["then"] == "points",
            }
            reply = visitor.ask({"scene": opening, "only_ahead": True, "ahead": wanted})
            assert_drawn(visitor)
            assert reply["ahead"][0]["value"] == value


def test_column_names_stay_text(name, tmp_path):
    visitor = Visitor(name)
    if "task" in visitor.scene:
        visitor.set(task="classification")  # the one that exports every column
    names = ["<b>x</b>", "$a*b*c$", "=1+1"][-visitor.lesson.default.data.n - 1 :]
    names[0] = "<b>x</b>"
    rows = np.column_stack([np.random.default_rng(0).normal(size=(20, len(names) - 1)), np.arange(20) % 2])
    np.savetxt(tmp_path / "names.csv", rows, delimiter=",", header=",".join(names), comments="")
    reply = visitor.upload(tmp_path / "names.csv")
    assert_drawn(visitor)
    assert visitor.scene["data"]["origin"] == "upload"  # which keeps it out of the address
    shown = visitor.text() + reply["notice"] + reply["drawer"]["html"]
    assert "&lt;b&gt;x&lt;/b&gt;" in visitor.text() and "<b>x</b>" not in shown
    header = visitor.command("csv")["download"]["text"].splitlines()[0]
    assert '"<b>x</b>"' in header and '"\'=1+1"' in header
    if visitor.lesson.script:
        assert "<b>x</b>" not in visitor.command("code")["drawer"]["html"]
        variables = {}
        exec(visitor.command("script")["download"]["text"], variables)
        assert variables["names"][0] == "<b>x</b>" and "=1+1" in variables["names"]


def test_j_says_whether_it_holds_the_penalty(name):
    visitor = Visitor(name)
    if name == "landmarks":
        visitor.choose("moons")
    for lam in (0, 2) if "lam" in visitor.scene else ():
        visitor.set(lam=lam)
        (readout,) = (item["html"] for item in visitor.items("readouts") if 'data-readout="J"' in item["html"])
        expected = "without penalty" if name == "polynomial_regression" else "with penalty"
        assert (expected in readout) == bool(lam)
    assert "lam" in visitor.scene or "penalty =" not in visitor.words()
