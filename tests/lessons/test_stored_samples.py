"""What users stored must open whole for ever. Add samples for a new format version; never rewrite these."""

import json
from pathlib import Path

import pytest

from pages.kit.scene.codec import VERSION

from .visiting import Visitor

STORED = Path(__file__).with_name("stored")

pytestmark = pytest.mark.parametrize("version", range(1, VERSION + 1))


def opened(name):
    """tests/browser/test_decks.py opens the same files in the stage, which is what reads them."""
    return json.loads((STORED / name).read_text(encoding="utf-8"))


def test_links_and_decks(version):
    links = json.loads((STORED / f"version_{version}.links.json").read_text(encoding="utf-8"))
    slides = opened(f"version_{version}.deck.json")["slides"]
    assert [slide["lesson"] for slide in slides] == list(links) != []
    for slide in slides:
        visitor = Visitor(slide["lesson"])
        for reply in visitor.command("restore", scene=slide["scene"]), visitor.ask({"token": links[slide["lesson"]]}):
            assert "notice" not in reply
            assert {name: reply["scene"][name] for name in slide["scene"]} == slide["scene"]


def test_a_scene_file_with_undrawn_rows(version):
    stored = opened(f"version_{version}.scene.json")
    visitor = Visitor("gradient_descent")
    visitor.ask({"scene": stored["slides"][0]["scene"], "undrawn": stored["bulks"]})
    assert visitor.readout("points") == 3
    assert visitor.readout("J") == pytest.approx((3**2 + 5**2 + 7**2) / 6)


def test_they_give_the_numbers_that_their_release_gave(version, subtests):
    links = json.loads((STORED / f"version_{version}.links.json").read_text(encoding="utf-8"))
    for sample in json.loads((STORED / f"version_{version}.readouts.json").read_text(encoding="utf-8")):
        with subtests.test(f"{sample['lesson']}: {sample['about']}"):
            visitor = Visitor(sample["lesson"])
            assert "notice" not in visitor.ask({"token": sample.get("link") or links[sample["lesson"]]})
            for name, value in sample["readouts"].items():
                assert visitor.readout(name) == pytest.approx(value, rel=1e-6, abs=1e-12), name
            if "own_points" in sample:
                assert (visitor.control("example")["value"] == "") == sample["own_points"]
