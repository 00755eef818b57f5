"""Links and files: whatever they hold, a scene or a named refusal."""

import base64
import hashlib
import json
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pages.kit.protocol import Request
from pages.kit.scene import Dataset, DataShape, codec, packing
from pages.kit.scene.dataset import LARGEST_UNDRAWN, UndrawnRows
from pages.kit.tables.limits import MAX_BYTES
from pages.kit.words import Locale, Refusal, say
from pages.lessons import COURSE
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


@pytest.mark.parametrize("name", COURSE.names)
@settings(max_examples=120)
@given(data=st.data())
def test_a_damaged_link_opens_a_picture(name, data):
    visitor = Visitor(name)
    reply = visitor.visit.answer(Request(token=token_of({"lesson": name, "scene": damaged(data, visitor.scene)})))
    assert "frame" in reply
    assert say("stage.failed").worded(Locale()) not in reply.get("notice", "")


@given(
    token=st.text(max_size=40) | st.binary(max_size=40).map(lambda raw: "1." + base64.urlsafe_b64encode(raw).decode())
)
def test_any_token_is_refused_by_name(token):
    with pytest.raises(Refusal):
        codec.from_token("svm", token)


def test_a_link_cut_anywhere_is_refused():
    token = codec.to_token("svm", COURSE.lesson("svm").default.dump())
    for length in range(0, len(token), 7):
        with pytest.raises(Refusal, match="damaged"):
            codec.from_token("svm", token[:length])


def test_a_link_that_inflates_without_end_is_refused():
    with pytest.raises(Refusal, match="damaged"):
        codec.from_token("svm", token_of({"lesson": "svm", "scene": {"data": {}, "padding": " " * 5_000_000}}))


@settings(max_examples=200)
@given(data=st.data())
def test_a_damaged_slide_is_shown_or_refused_by_name(data):
    visitor = Visitor("gradient_descent")
    reply = visitor.command("restore", **damaged(data, {"scene": visitor.scene}) or {"scene": None})
    assert "frame" in reply or reply["refusal"] != say("stage.failed").worded(Locale())


def test_an_upload_in_a_link_is_no_longer_private():
    lesson = COURSE.lesson("gradient_descent")
    scene = lesson.with_data(lesson.default, Dataset.of([0.1, 1 / 3], [1e-30, 2], "ab", origin="upload"))
    opened = lesson.parse(codec.from_token(lesson.name, codec.to_token(lesson.name, scene.dump())), {})
    assert opened.data.origin == "link"
    assert np.array_equal(opened.data.rows, scene.data.rows)


def test_thinned_data_keeps_every_row_in_order_and_draws_its_extremes():
    X = np.random.default_rng(0).normal(size=(5000, 2))
    data = Dataset.of(X, X.sum(axis=1), "abc")
    bulk = UndrawnRows.unpack(data.undrawn.packed())
    again = Dataset.parse(data.dump(), DataShape(labels=False, least_features=1, most_features=2), {bulk.key: bulk})
    assert len(again.drawn) < 700
    assert np.array_equal(again.X, X)
    assert np.array_equal(np.ptp(again.drawn[:, :2], axis=0), np.ptp(X, axis=0))


@pytest.mark.parametrize("rows", [np.zeros((200_000, 6)), np.random.default_rng(0).normal(size=(200_001, 6))[1:]])
def test_undrawn_rows_are_packed_as_the_format_says(rows):
    width, body = UndrawnRows(rows).packed().split(":")
    assert (width, zlib.decompress(base64.b64decode(body, validate=True))) == ("6", rows.tobytes())
    unpacked = UndrawnRows.unpack(b"6:" + base64.b64encode(zlib.compress(rows.tobytes())))
    assert unpacked.key == hashlib.sha256(rows.tobytes()).hexdigest()[:20]


def test_undrawn_rows_inflate_only_as_far_as_the_largest_table():
    endless = base64.b64encode(zlib.compress(bytes(2 * LARGEST_UNDRAWN), 1))
    assert len(packing.unpacked(memoryview(endless), LARGEST_UNDRAWN)) == LARGEST_UNDRAWN


@pytest.mark.parametrize("packed", ["", "3", "0:", "x:eJwDAAAAAAE=", "3:θ", "3:eJw", None, [1]])
def test_damaged_undrawn_rows_are_refused_by_name(packed):
    with pytest.raises(Refusal, match="bulk"):
        UndrawnRows.unpack(packed)


def test_each_role_of_thinned_data_has_its_rows_in_order():
    random = np.random.default_rng(0)
    X, roles = random.normal(size=(20_000, 2)), random.integers(0, 3, 20_000)
    data = Dataset.of(X, X[:, 0], "abc", roles)
    assert np.array_equal(data.roles, roles)
    for role in range(3):
        assert np.array_equal(data.examples(role)[0], X[roles == role])


def test_the_browser_is_told_the_limits_that_python_holds():
    limits = {"table": MAX_BYTES, "file": codec.LARGEST_FILE, "slides": codec.MOST_SLIDES}
    assert Visitor("svm").reply["setup"]["limits"] == limits
