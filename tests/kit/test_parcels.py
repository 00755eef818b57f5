"""Long messages in pieces, as the server puts them together and takes them apart."""

import base64
import json

from pages.kit.hosts.budget import Budget
from pages.kit.hosts.guest import Guest
from pages.kit.scene.codec import LARGEST_FILE
from pages.kit.stage import parcels


def piece(key, content, start=0, end=None):
    return {"id": key, "size": len(content), "at": start, "piece": base64.b64encode(content[start:end]).decode()}


def naming(key):
    return piece(f"naming {key}", json.dumps({"undrawn": {"key": {"parcel": key}}}).encode())


def send(guest, *pieces):
    return json.loads(guest.answer({"parcels": pieces}, lambda request: {"got": repr(request.undrawn["key"])}, {}))


def test_repeated_and_early_pieces_change_nothing():
    guest = Guest(Budget())
    for start, end, held in (0, 2, 2), (0, 2, 2), (4, 6, 2), (2, 4, 4):
        assert send(guest, naming("a"), piece("a", b"abcdef", start, end))["held"][1] == held
    assert send(guest, naming("a"), piece("a", b"abcdef", 4)) == {"got": "b'abcdef'"}


def test_a_look_alike_of_a_blob_is_left_alone():
    assert send(Guest(Budget()), naming("other")) == {"got": "{'parcel': 'other'}"}


def test_the_latest_blobs_are_kept_within_a_bound(monkeypatch):
    monkeypatch.setattr(parcels, "KEPT_BYTES", 10)
    guest, blobs = Guest(Budget()), {"old": b"1234", "middle": b"1234", "new": b"1234", "huge": b"12345678901"}
    for key, content in blobs.items():
        assert "got" in send(guest, naming(key), piece(key, content))
    named = {key: send(guest, naming(key), piece(key, content, len(content))) for key, content in blobs.items()}
    assert [key for key, reply in named.items() if "got" in reply] == ["middle", "new"]


def test_the_largest_file_is_taken_and_much_more_is_refused_at_its_first_piece():
    assert "held" in send(Guest(Budget()), naming("a"), piece("a", b"1") | {"size": LARGEST_FILE})
    assert "too_large" in send(Guest(Budget()), naming("a"), piece("a", b"1") | {"size": 2 * LARGEST_FILE})


def test_a_long_reply_is_fetched_in_pieces_and_then_forgotten():
    guest, reply, whole = Guest(Budget()), {"text": "θ\n" * 50}, b""
    message = {"room": 33}
    while True:
        head, _, part = guest.answer(message, lambda _: reply, {}).partition(b"\n")
        if not part:
            break
        assert len(part) <= 33
        whole += part
        message = {"room": 33, "more": {"id": json.loads(head)["long"]["id"], "at": len(whole)}}
    assert json.loads(whole) == reply and json.loads(head) == {"lost": True}
