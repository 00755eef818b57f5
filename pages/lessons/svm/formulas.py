"""The SVM's score and cost, typeset, with this moment's numbers."""

from ...kit import panels
from ...kit.classification.classifying import InDataUnits
from ...kit.formulas import num, tex_sum
from ...kit.picture import Facts, Item, named
from ...kit.predicting import typed_x
from ...kit.words import say, tex
from ...kit.worked import digits_to_check
from .scene import SvmScene

_SIMILARITIES = {
    "gaussian": r"f_i = \lights{circles}{\exp\left(-\tfrac{\|x - ℓ^{(i)}\|^2}{2\sigma^2}\right)}",
    "polynomial": r"f_i = (x \cdot ℓ^{(i)} + 1)^{#degree}",
}


def score(scene: SvmScene, facts: Facts) -> list[Item]:
    if scene.kernel == "linear":
        line = r"\lights{boundary margins}{z} = θ₀ + θ₁x₁ + θ₂x₂"
        numbers = {"line": tex_sum(facts["theta"], ["", "x_1", "x_2"], 3)} if "theta" in facts else {}
        return named("score", panels.formula(tex(line + " = #line" * bool(numbers), **numbers)))
    weighted = tex(r"\lights{boundary margins}{z} = θ₀ + \textstyle\lights{support}{\sum_{i=1}^m \theta_i f_i}")
    similarity = tex(_SIMILARITIES[scene.kernel], degree=str(scene.degree))
    return [*named("score", panels.formula(weighted)), *named("similarity", panels.formula(similarity))]


def typed_score(scene: SvmScene, model: InDataUnits | None) -> list[Item]:
    """The score behind the prediction for a typed x."""
    if model is None or (x := typed_x(scene)) is None:
        return []
    return named("typed_score", panels.note(say("svm.typed_score", z=num(model.decision(x)[0], 3))))


def objective(scene: SvmScene, facts: Facts) -> list[Item]:
    cost = r"J = C \lights{hinge support}{\sum_{i=1}^m #hinge^{(i)}}"
    size = r"\sum_{j=1}^n \theta_j^2" if scene.kernel == "linear" else r"\sum_{i,j} \theta_i \theta_j K_{ij}"
    cost += r" + \lights{margins}{\frac{1}{2} " + size + "}"
    lines = [tex(cost, hinge=say("svm.hinge")) + say("svm.scaled_weights") * scene.scaled]
    if "J" in facts:
        C, loss, norm = scene.C, facts["hinge"], facts["squared_norm"]
        digits = digits_to_check(lambda C, loss, norm: C * loss + norm / 2, C, loss, norm)
        worked = r"J = \class{lambda}{#C} \cdot #loss + \tfrac{1}{2} \cdot #norm = \class{cost}{#J}"
        lines.append(tex(worked, C=num(C, digits), loss=num(loss, digits), norm=num(norm, digits), J=num(facts["J"])))
    aside = (
        say(f"svm.{scene.kernel}_note")
        + say("svm.kernel_size") * (scene.kernel != "linear")
        + " "
        + say("svm.c_and_lambda")
    )
    return [*named("objective", *map(panels.formula, lines)), panels.why(aside)]


def hinge() -> list[Item]:
    """The course's two costs, of which y picks one."""
    lines = (
        tex(r"\lights{hinge}{#hinge} = y\,\mathrm{cost}_1(z) + (1 - y)\,\mathrm{cost}_0(z)", hinge=say("svm.hinge")),
        tex(r"\mathrm{cost}_1(z) = \mathrm{max}(0, 1 - z)"),
        tex(r"\mathrm{cost}_0(z) = \mathrm{max}(0, 1 + z)"),
    )
    return [*map(panels.formula, lines), panels.note(say("svm.loss_note"))]
