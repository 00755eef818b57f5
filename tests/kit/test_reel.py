from pages.kit.stage import reel
from tests.lessons.visiting import Visitor

VALUES = [0.01, 0.02, 0.03]


def ahead(visitor):
    wanted = {"path": "alpha", "values": VALUES, "seconds": 60}
    return visitor.ask({"scene": visitor.scene, "only_ahead": True, "ahead": wanted})


def unpacked(frame, reply):
    return {name: [reply["parts"][place] for place in places] for name, places in frame["cells"].items()}


def test_frames_ahead_are_the_pictures_that_edits_would_bring(monkeypatch):
    monkeypatch.setattr(reel, "LONGEST_SECONDS", 60)
    visitor = Visitor("gradient_descent")
    reply = ahead(visitor)
    for stop, value in zip(reply["ahead"], VALUES, strict=True):
        direct = visitor.set(alpha=value)
        assert unpacked(stop["frame"], reply) == unpacked(direct["frame"], direct)


def test_work_ahead_gives_way_to_anyone_s_edit(monkeypatch):
    monkeypatch.setattr(reel, "LONGEST_SECONDS", 60)
    visitor = Visitor("gradient_descent")
    with reel.urgent(True):
        assert len(ahead(visitor)["ahead"]) == 1
