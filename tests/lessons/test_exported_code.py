"""Exported code prints the screen's numbers. THETALAB_ALL_EXPORTS=1 runs every case, in place of a seeded sample."""

import os
import random
import subprocess
import sys

import nbformat
import numpy as np
import pytest

from pages.kit import tours
from pages.kit.scene import Dataset
from pages.kit.scene.fields import Options
from pages.lessons import COURSE

from .exporting import assert_prints_the_screens_numbers
from .visiting import Visitor

pytestmark = pytest.mark.parametrize("name", [name for name in COURSE.names if COURSE.lesson(name).script])
SAMPLE = 25


def cases(name):
    """Each example as it opens, and with each choice made; and in each of those, every slider at both ends."""
    visitor = Visitor(name)
    for example in visitor.lesson.examples:
        visitor.command("reset")
        visitor.choose(example)
        opening, seen = visitor.scene, set()
        choices = [
            {field: value}
            for field, spec in visitor.lesson.scene.specs().items()
            if isinstance(spec, Options)
            for value in (*([option] for option in spec.options), list(spec.options)) * spec.many or spec.options
            if value != opening[field]
        ]
        for choice in {}, *choices:
            scene = opening | choice
            visitor.ask({"scene": scene})
            yield f"{example} {choice}", scene, None, None
            for slider in (item for item in visitor.items() if "stops" in item and not item["locked"]):
                if slider["path"] not in seen or slider["then"] == "":
                    seen.add(slider["path"])
                    for end in slider["stops"][0], slider["stops"][-1]:
                        yield f"{example} {choice} {slider['path']}={end}", scene, slider, end


def test_each_example_at_each_sliders_ends(name, subtests):
    every, visitor = list(cases(name)), Visitor(name)
    if not os.environ.get("THETALAB_ALL_EXPORTS"):
        every = random.Random(0).sample(every, min(SAMPLE, len(every)))
    for label, visitor.scene, slider, end in every:
        with subtests.test(label):
            reply = visitor.use(slider, end) if slider else visitor.set()
            assert "refusal" not in reply
            if visitor.lesson.finished(visitor.parsed()).facts:
                assert_prints_the_screens_numbers(visitor.lesson, visitor.parsed())


def test_the_default_and_each_guided_step(name, subtests):
    lesson = COURSE.lesson(name)
    for place, scene in enumerate([lesson.default, *(tours.scene_of(lesson, step) for step in tours.guide(name))]):
        with subtests.test(place):
            assert_prints_the_screens_numbers(lesson, scene)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_notebook_is_the_script(name, language):
    visitor = Visitor(name, lang=language)
    notebook = nbformat.reads(visitor.command("notebook")["download"]["text"], 4)
    nbformat.validate(notebook)
    script = visitor.command("script")["download"]["text"]
    assert script.strip() == "\n\n\n".join(cell.source for cell in notebook.cells)
    assert "core." not in script and "Array" not in script
    exec(script, {})


def test_a_large_script_reads_its_own_table_and_no_other(name, tmp_path):
    visitor = Visitor(name)
    shape = visitor.lesson.default.data

    def export(seed, *commands):
        X = np.random.default_rng(seed).normal(size=(1200, shape.n))
        y = X.sum(axis=1) + np.random.default_rng(9).normal(size=1200)
        data = Dataset.of(X, y > 0 if shape.classes else y, shape.names, classes=shape.classes, origin="upload")
        scene = visitor.lesson.with_data(visitor.lesson.default, data).dump()
        visitor.ask({"scene": scene, "undrawn": {data.undrawn.key: data.undrawn.packed()}})
        for command in commands:
            file = visitor.command(command)["download"]
            (tmp_path / file["name"]).write_text(file["text"], encoding="utf-8", newline="")
        return subprocess.run([sys.executable, f"{name}.py"], cwd=tmp_path, capture_output=True, text=True)

    own = export(0, "script", "csv")
    assert (own.returncode, own.stderr) == (0, "") and " = " in own.stdout
    other = export(1, "csv")
    assert other.returncode and not other.stdout and f"{name}.csv does not hold the data" in other.stderr
