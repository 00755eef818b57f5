"""The browser's types are Python's, and a request that does not fit them is refused with no traceback."""

import base64
import json
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from markupsafe import Markup

from pages.kit.hosts.budget import Budget
from pages.kit.hosts.guest import Guest
from pages.kit.stage.visit import Visit
from pages.kit.stage.wire import encode
from pages.kit.words import Locale, say
from pages.lessons import COURSE

TABLE = [{"name": "a.csv", "content": base64.b64encode(b"a,b,y\n1,2,0\n2,1,1\n3,5,1\n4,1,0\n").decode()}]


def answer(message):
    guest, scene = Guest(Budget()), json.loads(encode(COURSE.lesson("svm").default.dump()))
    visit = Visit(COURSE, "svm", guest.kept)
    return json.loads(guest.answer({"scene": scene} | message, visit.answer, {"seq": 7}))


def command(name, **args):
    return {"command": {"name": name, "args": args}}


def in_a_parcel(text):
    return {"parcels": [{"id": "a", "at": 0, "size": len(text), "piece": base64.b64encode(text).decode()}]}


def test_the_browsers_types_are_up_to_date():
    subprocess.run([sys.executable, Path(__file__).parents[2] / ".ci" / "write_types.py", "--check"], check=True)


@pytest.mark.parametrize(
    "message",
    [
        {"scene": []},
        {"lang": ["zh"]},
        {"step": -1},
        {"step": 999},
        {"upload": {"id": 1}},
        {"command": "fit"},
        command("no such command"),
        command("step"),
        command("step", index=999),
        command("go_to", x=1),
        command("go_to", x=None, y=1),
        command("restore"),
        command("try_on", lesson="no such lesson", scene={}),
        command("share", address=1, controls=[]),
        command("upload", files=[{"name": "a.csv", "content": {"parcel": "unknown"}}]),
        command("upload", files=TABLE, pick=["feature9", "0"]),
        {"ahead": {"path": "C", "values": ["1"], "seconds": 1}},
        {"more": {"id": "a"}},
        {"parcels": [{"id": "a", "at": 0, "size": 3, "piece": "not base64"}]},
        in_a_parcel(b"{not JSON"),
        in_a_parcel(b"[]"),
    ],
    ids=str,
)
def test_a_malformed_request_is_refused(message):
    reply = answer(message)
    assert reply["seq"] == 7 and "did not understand" in reply["refusal"]


@pytest.mark.parametrize(
    "message",
    [
        {"scene": {}},
        command("carry", scene={}),
        command("upload", files=[]),
        *({"ahead": {"path": path, "values": [1], "seconds": 1}} for path in ("", "C.0.0", "view.0", "data.rows.0")),
    ],
    ids=str,
)
def test_a_well_typed_request_that_makes_no_sense_is_refused(message):
    assert "fault is ours" not in answer(message)["refusal"]


def test_a_link_that_is_nested_without_end_opens_the_default():
    token = "2." + base64.urlsafe_b64encode(zlib.compress(b"[" * 100_000)).decode()
    assert "own example" in answer({"scene": None, "token": token})["notice"]


def test_the_refusal_is_in_the_visitors_language():
    assert "无法理解" in answer({"lang": "zh", "step": "first"})["refusal"]


def test_a_shared_link_is_the_browsers_address_and_the_token():
    reply = answer(command("share", address="https://example.org/svm?lang=en&s=", controls=[]))
    assert f'value="https://example.org/svm?lang=en&amp;s={reply["link"]}"' in reply["drawer"]["html"]


def test_what_a_picture_may_hold_is_encoded():
    strided = np.array([[0.1, 1], [np.nan, 2], [np.inf, 3]])[:, 0]
    values = [strided, np.float64(0.5), np.int64(2), np.True_, Markup("<b>"), say("frame.undo")]
    assert json.loads(encode(values, Locale("zh"))) == [[0.1, None, None], 0.5, 2, True, "<b>", "撤销"]
