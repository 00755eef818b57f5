"""Each step says what is true, shows what it names, and keeps its answer until the guess."""

import json

import numpy as np
import pytest
from markupsafe import Markup

from pages.kit import tours
from pages.kit.formulas import num
from pages.kit.frame.guiding import PANEL, items_in, names_of
from pages.kit.plots import Plot, Solid
from pages.lessons import COURSE

from .test_every_lesson import assert_drawn
from .visiting import Visitor, worded

pytestmark = pytest.mark.parametrize("name", [name for name in COURSE.names if tours.guide(name)])


def turns(name):
    """Each step, and each question again with its answer."""
    for index, step in enumerate(tours.guide(name)):
        for guess in (None, []) if step.reveal else (None,):
            yield {"index": index, "guess": guess}, step.after(guess)


def test_it_starts_with_one_plot_and_asks_questions_on_the_way_to_a_challenge(name):
    steps = [step for step in tours.guide(name) if not step.goal]
    assert 8 <= len(steps) <= 12 and 1 <= len(tours.guide(name)) - len(steps) <= 2
    assert len(set(steps[0].layout.split()) - {PANEL, "/"}) == 1
    assert sum(bool(step.reveal) for step in steps) >= 3
    for step in steps:
        assert bool(step.reveal) == bool(step.choices or step.click), step.en
        assert sum(choice.right for choice in step.choices) == bool(step.choices), step.en


def test_each_claim_is_true(name):
    lesson = COURSE.lesson(name)
    for place, step in turns(name):
        facts = lesson.finished(tours.scene_of(lesson, step)).facts
        assert step.claim or step.goal or step.reveal, place
        assert tours.holds(step.claim, facts), (place, {fact: facts.get(fact) for fact in step.claim})


def test_all_that_a_step_names_is_there(name):
    lesson = COURSE.lesson(name)
    for place, step in turns(name):
        picture = lesson.finished(tours.scene_of(lesson, step))
        plots = {key: cell for key, cell in picture.cells.items() if isinstance(cell, Plot | Solid)}
        assert set(step.layout.split()) - {PANEL, "/"} <= plots.keys(), place
        layers = [
            layer for key, plot in plots.items() if key in (step.layout.split() or plots) for layer in plot.layers
        ]
        names = {layer.get(key) for layer in layers for key in ("part", "handles")} | {"limit", "tools", "toolbar", ""}
        names |= {found for cell in picture.cells.values() for item in items_in(cell) for found in names_of(item)}
        assert set(step.show) <= names and {step.point, step.click} <= names | plots.keys(), place
        assert all(picture.facts.get(readout) is not None for readout in step.readouts), place


@pytest.mark.parametrize("locale", [{"lang": "en"}, {"lang": "zh", "notation": "wb"}], ids=["en", "zh"])
def test_each_step_opens_from_its_address_and_from_its_link(name, locale):
    for place, _ in turns(name):
        visitor = Visitor(name, **locale, place=place)
        assert_drawn(visitor)
        assert "notice" not in visitor.reply
        assert Visitor(name).ask({"token": visitor.reply["link"]})["scene"] == visitor.scene


def test_an_answer_is_nowhere_in_the_page_until_the_guess(name):
    lesson = COURSE.lesson(name)
    for index, step in enumerate(tours.guide(name)):
        if not step.reveal:
            continue
        asked, answered = (Visitor(name, place={"index": index, "guess": guess}) for guess in (None, []))
        why = Markup(worded(step.reveal.words)).striptags()
        assert why in answered.words() and why not in asked.words() + json.dumps(Visitor(name).reply["setup"])
        (before,), (after,) = asked.items("guide"), answered.items("guide")
        assert not any(choice["mark"] for choice in before["choices"]) and all(c["mark"] for c in after["choices"])

        offered = " ".join(Markup(choice["label"]).striptags() for choice in before["choices"])
        page = asked.words().replace(offered, "").lower()
        facts = lesson.finished(tours.scene_of(lesson, step.after([]))).facts
        assert step.conceals, index
        for value in (value for fact in step.conceals for value in np.ravel(facts[fact]).tolist()):
            spellings = [value] if isinstance(value, str) else [num(value, 3), num(value, 4), f"{100 * value:.1f} %"]
            assert not [text for text in spellings if len(text) > 2 and text in page], (index, value)


def test_each_challenge_starts_unsolved_can_be_solved_and_is_not_given_away(name):
    lesson = COURSE.lesson(name)
    shown = [tours.scene_of(lesson, step) for _, step in turns(name)]
    for challenge in (step for step in tours.guide(name) if step.goal):
        start = tours.scene_of(lesson, challenge)
        solved = tours.scene_of(lesson, challenge.solution, start)
        assert tours.is_won(challenge, start, solved, lesson.finished(solved).facts)
        assert not any(tours.is_won(challenge, start, scene, lesson.finished(scene).facts) for scene in shown)
