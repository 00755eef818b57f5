"""A picture as a guided step shows it. What the step does not show is never sent, so no answer is in the page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..picture import Cell, Item, Picture
from ..plots import Plot, Solid, dots_at
from ..protocol import Guide, GuideChoice, Place
from ..tours import Step
from ..words import NO_TEXT, Text, html, say

PANEL = "tour"  # holds the controls and texts that a step shows


def guided(picture: Picture, asked: Step, place: Place) -> Picture:
    """`picture` has its toolbar's cells already."""
    step, guess = asked.after(place.guess), place.guess
    if step.layout:
        picture = _narrowed(picture, step, asked.click or step.point)
    cells: dict[str, Cell] = {**picture.cells, "guide": [_guide(asked, place)]}
    if step.reveal:  # a summary says in words what the plot is about to show
        cells |= {
            name: replace(cell, summary=cell.title) for name, cell in cells.items() if isinstance(cell, Plot | Solid)
        }
    if guess and len(guess) == 2 and isinstance(plot := cells.get(asked.click), Plot):
        cells[asked.click] = replace(
            plot, layers=[*plot.layers, dots_at(guess, "ink", 16, "x", say("frame.your_guess"))]
        )
    return replace(picture, cells=cells)


def _guide(asked: Step, place: Place) -> Guide:
    step, is_open = asked.after(place.guess), place.guess is None
    chosen = [choice for index, choice in enumerate(asked.choices) if place.guess == [index]]
    choices: list[GuideChoice] = [
        {
            "label": choice.words,
            "mark": "" if is_open else "right" if choice.right else "wrong" if choice in chosen else "other",
        }
        for choice in asked.choices
    ]
    return {
        "type": "guide",
        "caption": NO_TEXT.join(map(_judgement, (choice.right for choice in chosen))) + step.words,
        "choices": choices,
        "click": step.click,
        "point": step.point,
        "toolbar": "toolbar" in step.show,
        "plots": len(set(step.layout.partition("/")[0].split())),
    }


def _judgement(right: bool) -> Text:
    return html(
        '<b class="{}">{}</b> ', "good" if right else "warn", say("frame.right" if right else "frame.not_quite")
    )


def _narrowed(picture: Picture, step: Step, subject: str) -> Picture:
    names = step.layout.split()
    cells: dict[str, Cell] = {
        name: _with_shown_layers(cell, step)
        for name in names
        if isinstance(cell := picture.cells.get(name), Plot | Solid)
    }
    own = [item for name in dict.fromkeys(picture.layout.split()) for item in items_in(picture.cells.get(name, ()))]
    shown = [item for name in dict.fromkeys(step.show) for item in own if name in names_of(item)]
    if "limit" not in step.show:
        shown = [item | {"limit": None} if item["type"] == "slider" else item for item in shown]

    rows = [row.split() for row in step.layout.split("/")]
    layout, heights = step.layout, step.heights or [1] * len(rows)
    if shown and PANEL not in names:
        layout, heights = f"{layout} / {' '.join([PANEL] * len(rows[0]))}", [*heights, 0]
    readouts = [f"note readout-{name}" for name in ("points", "won", *step.readouts)]
    # A phone has room for one plot and the controls, so the plot that the step is about comes first.
    first = [subject] if subject in cells else list(cells)[-1:]
    cells = {
        **{name: cells[name] for name in first},
        **({PANEL: shown} if shown else {}),
        **cells,
        "readouts": [item for item in items_in(picture.cells["readouts"]) if item.get("kind") in readouts],
        **{name: picture.cells[name] if {"tools", "toolbar"} & {*step.show} else [] for name in ("tools", "computed")},
        "example": picture.cells["example"] if "toolbar" in step.show else [],
        "split": [],
    }
    return replace(picture, layout=layout, cells=cells, widths=step.widths, heights=heights)


def _with_shown_layers(plot: Any, step: Step) -> Plot | Solid:
    return replace(plot, layers=[layer for layer in plot.layers if layer.get("part", "") in ("", *step.show)])


def items_in(cell: Cell) -> Iterator[Item]:
    """A row that has no name of its own counts as its items."""
    for item in () if isinstance(cell, Plot | Solid) else cell:
        yield from item["items"] if item["type"] == "row" and "part" not in item else [item]


def names_of(item: Item) -> Sequence[object]:
    return [item.get(key) for key in ("part", "path", "control", "command")]
