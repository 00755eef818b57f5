"""Links and files: whatever they hold, a scene or a named refusal."""

import base64
import json
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.lessons import lesson_named
from pages.kit.frame import LESSONS
from pages.kit.scene import Dataset, Need, codec
from pages.kit.scene.dataset import Bulk
from pages.kit.tables.limits import MAX_BYTES
from pages.kit.words import Refusal, say
from tests.lessons.visiting import Visitor

ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**62), 2**62)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)


def damaged(data, value):
    """A copy with one part, at any depth, removed or replaced."""
    whole = holder = json.loads(json.dumps(value))
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 4))):
            break
        holder = holder[key]
    if data.draw(st.integers(0, 5)):
        holder[key] = data.draw(st.floats(-1e6, 1e6) | ANY_JSON)
    else:
        del holder[key]
    return whole


def token_of(stored):
    return "1." + base64.urlsafe_b64encode(zlib.compress(json.dumps(stored).encode())).decode()


@pytest.mark.parametrize("name", LESSONS)
@settings(max_examples=120)
@given(data=st.data())
def test_a_damaged_link_opens_a_picture(name, data):
    visitor = Visitor(name)
    reply = visitor.visit.answer({"token": token_of({"lesson": name, "scene": damaged(data, visitor.scene)})})
    assert "frame" in reply
    assert say("stage.failed") not in reply.get("notice", "")


@given(
    token=st.text(max_size=40) | st.binary(max_size=40).map(lambda raw: "1." + base64.urlsafe_b64encode(raw).decode())
)
def test_any_token_is_refused_by_name(token):
    with pytest.raises(Refusal):
        codec.from_token("svm", token)


def test_a_link_cut_anywhere_is_refused():
    token = codec.to_token("svm", lesson_named("svm").default.dump())
    for length in range(0, len(token), 7):
        with pytest.raises(Refusal, match="damaged"):
            codec.from_token("svm", token[:length])


def test_a_link_that_inflates_without_end_is_refused():
    with pytest.raises(Refusal, match="damaged"):
        codec.from_token("svm", token_of({"lesson": "svm", "scene": {"data": {}, "padding": " " * 5_000_000}}))


@settings(max_examples=200)
@given(data=st.data())
def test_a_damaged_file_opens_or_is_refused_by_name(data):
    visitor = Visitor("gradient_descent")
    slides = [{"lesson": "gradient_descent", "caption": "a", "scene": visitor.scene}]
    stored = damaged(data, json.loads(codec.to_file("deck", slides, {})))
    file = {"name": "deck.json", "content": base64.b64encode(json.dumps(stored).encode()).decode()}
    reply = visitor.command("open", files=[file])
    if "opened" in reply:
        reply = visitor.command("restore", scene=reply["opened"]["slides"][0]["scene"])
    assert "frame" in reply or reply["refusal"] != say("stage.failed")


def test_an_upload_in_a_link_is_no_longer_private():
    lesson = lesson_named("gradient_descent")
    scene = lesson.with_data(lesson.default, Dataset.of([0.1, 1 / 3], [1e-30, 2], "ab", origin="upload"))
    opened = lesson.parse(codec.from_token(lesson.name, codec.to_token(lesson.name, scene.dump())), {})
    assert opened.data.origin == "link"
    assert np.array_equal(opened.data.rows, scene.data.rows)


def test_thinned_data_keeps_every_row_in_order_and_draws_its_extremes():
    X = np.random.default_rng(0).normal(size=(5000, 2))
    data = Dataset.of(X, X.sum(axis=1), "abc")
    bulk = Bulk.unpack(data.bulk.packed())
    again = Dataset.parse(data.dump(), Need(False, 1, 2), {bulk.key: bulk})
    assert len(again.drawn) < 700
    assert np.array_equal(again.X, X)
    assert np.array_equal(np.ptp(again.drawn[:, :2], axis=0), np.ptp(X, axis=0))


def slide_of(visitor, caption=""):
    return {"lesson": visitor.lesson.name, "caption": caption, "scene": visitor.scene}


def saved_and_opened(visitor, slides):
    """Through the standard library's JSON, as Streamlit reads a request."""
    command = {"name": "save", "args": {"kind": "deck", "slides": slides, "packed": {}}}
    reply = visitor.visit.answer({"scene": visitor.scene, "command": command})
    if "refusal" in reply:
        return reply["refusal"]
    return codec.from_file(reply["download"]["text"].encode(), LESSONS)[1]


def test_a_deck_of_501_slides_is_saved_and_opened():
    visitor = Visitor("cost_function")
    slides = [slide_of(visitor)] * 501
    assert saved_and_opened(visitor, slides) == slides


def test_values_that_the_browser_writes_as_long_integers_are_saved():
    visitor = Visitor("cost_function")
    visitor.scene["data"]["rows"][0][1] = 10**20
    assert saved_and_opened(visitor, [slide_of(visitor)])[0]["scene"]["data"]["rows"][0][1] == 1e20


def test_a_deck_that_could_not_be_opened_is_not_saved(monkeypatch):
    visitor = Visitor("cost_function")
    slide = slide_of(visitor)
    assert "at most 5,000 slides" in saved_and_opened(visitor, [slide] * 5001)
    lost = slide | {"scene": {"data": {"bulk": "gone"}}}
    assert "data of slide 2" in saved_and_opened(visitor, [slide, lost])
    monkeypatch.setattr(codec, "LARGEST_FILE", 2**20)
    assert "more than 1 MB" in saved_and_opened(visitor, [slide_of(visitor, "θ" * 2**19)])


def test_the_browser_is_told_the_limits_that_python_holds():
    assert Visitor("svm").reply["setup"]["limits"] == {"table": MAX_BYTES, "file": codec.LARGEST_FILE}
