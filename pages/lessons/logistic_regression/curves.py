"""The two fixed curves behind the model: the sigmoid, and the loss of one example."""

import numpy as np

from ... import Array, core
from ...kit.formulas import num
from ...kit.picture import named
from ...kit.plots import Axis, Plot, Trace, dots, dots_at, line, trail
from ...kit.words import math, say
from .data_view import Chosen
from .model import Model, losses
from .scene import LogisticScene

_REACH, _HIGHEST_LOSS = 8, 6
_MOST_DOTS = 200
_Z = np.linspace(-_REACH, _REACH, 97)
_H = core.sigmoid(_Z)


def _examples(scene: LogisticScene, model: Model | None) -> tuple[Array, Array]:
    """z and y of some of the training examples."""
    rows = scene.data.drawn_training
    rows = rows[:: len(rows) // _MOST_DOTS + 1]
    return (model.decision(rows[:, :-2]), rows[:, -2]) if model else (np.empty(0), np.empty(0))


def _by_class(across: Array, up: Array, y: Array) -> list[Trace]:
    shapes = enumerate(("circle", "triangle-up"))
    return [dots(across[y == label], up[y == label], f"class{label}", 7 + 2 * label, shape) for label, shape in shapes]


def sigmoid_plot(scene: LogisticScene, model: Model | None) -> Plot:
    z, y = _examples(scene, model)
    z, g = z.clip(-_REACH, _REACH), float(core.sigmoid(scene.z))
    layers = [
        *named("sigmoid", line(_Z, _H, "theta", 3, name=math("g(z)"))),
        *named("examples", *_by_class(z, core.sigmoid(z), y)),
        *named(
            "z",
            line([scene.z, scene.z, -2 * _REACH], [-1, g, g], "ink", 1.2, dash="dot"),
            dots_at((scene.z, g), "ink", 13),
        ),
    ]
    x = Axis(math("z"), -_REACH - 0.4, _REACH + 0.4)
    up = Axis(math("g(z)"), -0.08, 1.08, ticks={0: "0", 0.5: "0.5", 1: "1"})
    return Plot(say("logistic_regression.sigmoid"), x, up, layers, math("g({z}) = {g}", z=num(scene.z), g=num(g, 3)))


def loss_plot(scene: LogisticScene, model: Model | None, point: Chosen | None) -> Plot:
    z, y = _examples(scene, model)
    place = (point.h, min(point.loss, _HIGHEST_LOSS)) if point else ()
    layers = [
        *named("loss1", line(_H, core.logistic_loss(_Z), "class1", name=say("logistic_regression.loss_of_1"))),
        *named("loss0", line(_H, core.logistic_loss(-_Z), "class0", name=say("logistic_regression.loss_of_0"))),
        *named("examples", *_by_class(core.sigmoid(z), losses(z, y).clip(0, _HIGHEST_LOSS), y)),
        *named(
            "chosen",
            trail(np.array([(place[0], 0), place] if place else []).reshape(-1, 2), "cost", 2),
            dots_at(place, "cost", 15),
        ),
    ]
    x = Axis(say("logistic_regression.chance"), -0.03, 1.03)
    up = Axis(say("logistic_regression.loss_axis"), -0.2, _HIGHEST_LOSS + 0.2)
    title = say("logistic_regression.loss")
    summary = say("logistic_regression.loss_summary", h=num(point.h, 3), loss=num(point.loss, 3)) if point else title
    return Plot(title, x, up, layers, summary)
