"""The hypothesis, the cost and the update rule, with this step's numbers in them."""

from ...kit import panels
from ...kit.formulas import factor, num, tex_lines, tex_sum
from ...kit.picture import Item, named
from ...kit.points import line_digits
from ...kit.words import Text, say, tex
from ...kit.worked import digits_to_check
from .scene import DescentScene
from .walk import Walk

_COST = r"J(\theta) = \tfrac{1}{2m} \textstyle\sum_{i=1}^m \lights{residuals}{(h_\theta(x^{(i)}) - y^{(i)})^2}"
_ONE = r"\lights{ball}{\theta_1} := \theta_1 - \lights{stride}{\alpha} \lights{tangent}{\frac{dJ}{d\theta_1}}"
_BOTH = (
    r"\lights{ball}{\theta_j} := \theta_j - \lights{stride}{\alpha \frac{\partial J}{\partial \theta_j}}"
    r"\wb w := w - \lights{stride}{\alpha \frac{\partial J}{\partial w}}, \quad"
    r" b := b - \lights{stride}{\alpha \frac{\partial J}{\partial b}}"
)
_SLOPE = (
    r"\tfrac{\partial J}{\partial \theta_j} = \tfrac{1}{m} \textstyle\sum_{i=1}^m"
    r" \lights{residuals}{(h_\theta(x^{(i)}) - y^{(i)})} #x_j^{(i)}"
    r"\wb \tfrac{\partial J}{\partial w} = \tfrac{1}{m} \textstyle\sum_{i=1}^m"
    r" \lights{residuals}{(f(x^{(i)}) - y^{(i)})} #x^{(i)}"
)


def update(scene: DescentScene, walk: Walk) -> list[Item]:
    return [
        *named("hypothesis", panels.formula(_hypothesis(scene, walk))),
        *named("cost", panels.formula(tex(_COST))),
        *named(
            "rule",
            panels.formula(tex(_ONE) if scene.one_parameter else say("gradient_descent.repeat", rule=tex(_BOTH))),
        ),
        *named("worked", panels.formula(_worked(scene, walk))),
    ]


def _hypothesis(scene: DescentScene, walk: Walk) -> Text:
    x, plain = "x'" if scene.scaled else "x", line_digits(scene.window)
    if scene.one_parameter and not walk.theta[0]:
        line = tex(f"h_θ(x) = θ₁{x} = \\lights{{line}}{{#line}}", line=tex_sum(walk.theta[1:], [x]))
    else:
        total = tex_sum(walk.theta, ["", x], 4 if scene.scaled else plain)
        line = tex(f"h_θ(x) = θ₀ + θ₁{x} = \\lights{{line}}{{#line}}", line=total)
    mu, s = factor(walk.scaler.mu[0], plain), num(walk.scaler.s[0])
    return line + tex(r", \quad x' = \tfrac{x - #mu}{#s}", mu=mu, s=s) * scene.scaled


def _worked(scene: DescentScene, walk: Walk) -> Text:
    now, slopes, after = walk.theta, walk.slopes, walk.bowl.step(walk.theta, scene.alpha)
    digits = digits_to_check(lambda old, alpha, slope: old - alpha * slope, now, scene.alpha, slopes)
    moving = (1,) if scene.one_parameter else (0, 1)
    lines, fields = [], {"alpha": num(scene.alpha, digits)}
    for j, name in ((j, "ab"[j]) for j in moving):
        stride = rf"\lights{{stride}}{{\class{{alpha}}{{#alpha}}}} \cdot \lights{{tangent stride}}{{#slope{name}}}"
        lines.append(rf"\theta_{j} &:= \class{{theta}}{{#old{name}}} - {stride} &= \class{{theta}}{{#new{name}}}")
        fields |= {
            f"old{name}": num(now[j], digits),
            f"slope{name}": factor(slopes[j], digits),
            f"new{name}": num(after[j]),
        }
    return tex_lines(*lines, **fields)


def slope_aside(scene: DescentScene) -> Item:
    formula = tex(_SLOPE.replace("#x", "{x'}" if scene.scaled else "x"))
    return panels.why(say("gradient_descent.slope_is", formula=formula))
