"""The formulas that go with each view, with this moment's numbers."""

import numpy as np

from ... import core
from ...kit import panels
from ...kit.formulas import num, tex_sum
from ...kit.picture import Item, named
from ...kit.words import Text, by_notation, html, say, tex
from ...kit.worked import digits_to_check
from .data_view import Chosen
from .model import Model
from .scene import LogisticScene


def equations(scene: LogisticScene, model: Model | None, point: Chosen | None) -> list[Item]:
    if scene.beside == "sigmoid":
        own = _sigmoid(scene)
    else:
        own = _loss(point) if scene.beside == "loss" else _cost(scene, model)
    return [_formula("h", _hypothesis(scene, model)), *own]


def _formula(name: str, words: Text) -> Item:
    return named(name, panels.formula(words))[0]


def _hypothesis(scene: LogisticScene, model: Model | None) -> Text:
    terms = ("", "x") if scene.data.n == 1 else ("", "x_1", "x_2")
    z = tex("θ₀ + θ₁x" if scene.data.n == 1 else "θ₀ + θ₁x₁ + θ₂x₂")
    h = tex(r"\lights{curve shading}{h_θ(x)} = g(\lights{boundary}{#z})", z=z)
    if model is None:
        return h
    X = scene.data.drawn[:, : scene.data.n]
    digits = digits_to_check(lambda theta: np.sign(theta[0] + X @ theta[1:]), model.theta, least=3)
    return tex("#h = g(#z)", h=h, z=tex_sum(model.theta.tolist(), terms, digits))


def _sigmoid(scene: LogisticScene) -> list[Item]:
    g = num(float(core.sigmoid(scene.z)), 3)
    return [
        _formula("g", tex(r"\lights{sigmoid}{g(z)} = \frac{1}{1 + e^{-z}}")),
        panels.row(panels.slider(scene, "z"), _formula("g_value", tex(r"\lights{z}{g(#z)} = #g", z=num(scene.z), g=g))),
    ]


def _loss(point: Chosen | None) -> list[Item]:
    rules = [
        _formula("loss1", say("logistic_regression.rule_1")),
        _formula("loss0", say("logistic_regression.rule_0")),
    ]
    if point is None:
        return rules
    given = float(core.sigmoid(point.z if point.y else -point.z))
    worked = say("logistic_regression.worked_loss", given=num(given, 3), loss=num(point.loss, 3))
    return [*rules, _formula("loss", worked), panels.note(say("logistic_regression.choose"))]


def _cost(scene: LogisticScene, model: Model | None) -> list[Item]:
    cost = tex(
        r"\lights{J}{J(θ)} = -\frac{1}{m} \sum_{i=1}^m \big[ y^{(i)} \log h_θ(x^{(i)}) #other #value",
        other=tex(r"+ (1 - y^{(i)}) \log(1 - h_θ(x^{(i)})) \big]"),
        value=tex(r"= \lights{level theta}{\class{cost}{#J}}", J=num(model.cost)) if model else "",
    )
    error = r"\frac{1}{m} \sum_{i=1}^m (h_θ(x^{(i)}) - y^{(i)})"
    rule: Text = tex(rf"\lights{{path}}{{θ_j}} := θ_j - α {error} x_j^{{(i)}}")
    rule = by_notation(rule, html("{}<br>{}", rule, tex(rf"\lights{{path}}{{θ_0}} := θ_0 - α {error}")))
    if scene.method != "descent":
        return [_formula("cost", cost), panels.why(say("logistic_regression.why_log"))]
    return [_formula("rule", rule), panels.note(say("logistic_regression.same_rule"))]
