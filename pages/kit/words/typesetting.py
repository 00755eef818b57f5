r"""TeX to MathML. latex2mathml converts it; this colours and names the symbols, and marks where a line may break.

Beyond TeX, `#name` is a field, `\lights{part}{…}` ties a term to a part of the picture, and θ₀ or x⁽ⁱ⁾ may be typed.
"""

import re
import unicodedata
from collections.abc import Iterator
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from .symbols import marks

FIELD = re.compile(r"#([A-Za-z][A-Za-z0-9]*(?:_[a-z]{2,})*)")  # so #x_1 is the field x, with a subscript
# Browsers never break MathML, so a formula is cut at these marks into pieces that wrap like words.
AT_RELATION, AT_SIGN = "<relation>", "<sign>"

THIN_SPACE = '<mspace width="0.17em"></mspace>'
_RELATIONS = {"=", ":=", "≈", "≠", "<", ">", "≤", "≥", "→", "⇒", "⟹"}
_SIGNS = {"+", "−"}
_OPENING, _CLOSING = {"(", "[", "{"}, {")", "]", "}"}
_SCRIPTED = ("msub", "msup", "msubsup")
_LIMITS = {"msub": "munder", "msubsup": "munderover"}
_SCRIPTS = {"_": re.compile("[₀-₉ᵢⱼₖₘₙ₊₋₌]+"), "^": re.compile("[⁰¹²³⁴-⁹ⁱʲᵐⁿˣᶻᵀ⁺⁻⁽⁾]+")}
_WORDS = r"\\(?:text|mathrm|operatorname|class|lights|begin|end)\{[^}]*\}|\\[A-Za-z]+|" + FIELD.pattern
_NEWER = re.compile(rf"{_WORDS}|(?<=\()θ_0, *θ_1(?=\))|(?<=\{{)θ_0, *θ_1(?=\}})|(?<=[(_])θ(?![_^])|θ\^T *[xf]|θ(?:_.)?")


def mathml(source: str, newer: bool, one_weight: bool) -> str:
    """What goes inside <math>, as a format string. A field that may not break is named with a leading _."""
    source = _spelt_out(source.split(r"\wb ")[-1 if newer else 0])
    if newer:
        source = _NEWER.sub(lambda found: _renamed(found, one_weight), source)
    source = FIELD.sub(r"\\class{field \1}{0}", source).replace(r"\lights{", r"\class{lights ")
    row = convert_to_element(source.replace(":=", "≔"))[0]
    return "".join(_Writer(newer, one_weight).row(row, outermost=True))


def unbroken(inside: str) -> str:
    return inside.replace(AT_RELATION, "").replace(AT_SIGN, "")


def as_html(inside: str, display: bool) -> str:
    """A line breaks before a relation if it can, and else before a sign."""
    start = '<math displaystyle="true">' if display else "<math>"
    pieces = inside.replace(AT_SIGN, f"</math>{start}").replace(AT_RELATION, f"</math></span><span>{start}")
    return f'<span class="tex"><span>{start}{pieces}</math></span></span>'


def _spelt_out(source: str) -> str:
    """One spelling for each thing that the notations differ in."""
    for mark, run in _SCRIPTS.items():
        for found in sorted(set(run.findall(source)), key=len, reverse=True):
            source = source.replace(found, f"{mark}{{{unicodedata.normalize('NFKC', found)}}}")
    source = re.sub(r"\\theta(?![A-Za-z]) *", "θ", source).replace(r"^\top", "^T").replace("Σ", r"\sum ")
    return re.sub(r"(?<=[_^])\{([0-9A-Za-zθ])\}(?![0-9.])", r"\1", source)


def _renamed(found: re.Match[str], one_weight: bool) -> str:
    symbol = found[0]
    if symbol[0] != "θ":
        return symbol
    if "," in symbol or (symbol == "θ" and found.string[: found.start()].endswith(("(", "_"))):
        return "{w,b}"
    if "^" in symbol:
        return rf" w \cdot {symbol[-1]} + b "
    return {"θ": "(b,w)", "θ_0": " b", "θ_1": " w" if one_weight else " w_1"}.get(symbol, f" w{symbol[1:]}")


def _text(node: Element) -> str:
    return unescape("".join(node.itertext())).replace("≔", ":=").replace("-", "-" if node.tag == "mtext" else "−")


def _is_operator(node: Element) -> bool:
    text = _text(node)
    if node.tag not in ("mi", "mo") or text in ("", "∂", "∇", "∞", "′"):
        return False
    return not text.isalpha() and unicodedata.category(text[0])[0] in "SP"


def _is_function(node: Element) -> bool:
    name = node[0] if node.tag in _SCRIPTED else node
    return name.tag in ("mi", "mo") and bool(re.match("[a-z]{2}", _text(name)))


class _Writer:
    def __init__(self, newer: bool, one_weight: bool) -> None:
        self.newer, self.one_weight = newer, one_weight

    def row(self, nodes: Element, outermost: bool = False) -> Iterator[str]:
        depth, after_operand, related = 0, False, False
        for place, node in enumerate(nodes):
            operator = _text(node) if _is_operator(node) else ""
            joins = operator in _RELATIONS or (operator in _SIGNS and (after_operand or (operator, place) == ("+", 0)))
            if joins and outermost and place and not depth:
                yield AT_RELATION if operator in _RELATIONS and related else AT_SIGN  # no left side is left alone
            if operator in _SIGNS:
                node.set("form", "infix" if joins else "prefix")
            if place and after_operand and (_is_function(node) or (_is_function(nodes[place - 1]) and not operator)):
                yield THIN_SPACE
            yield self.element(node, breakable=outermost and not depth)
            depth += (operator in _OPENING) - (operator in _CLOSING)
            after_operand = not operator or operator in _CLOSING or operator in "|‖…⋯"
            related |= operator in _RELATIONS

    def element(self, node: Element, breakable: bool = False, named: bool = False) -> str:
        """`named` says that a symbol around this one speaks for it."""
        tag, text, attributes = node.tag, _text(node), dict(node.attrib)
        kind, _, name = attributes.get("class", "").partition(" ")
        if kind == "field":
            return f"{{{name}}}" if breakable else f"<mrow>{{_{name}}}</mrow>"
        if kind == "lights":
            attributes = {"data-lights": name}
        if tag == "msup" and _text(node[1]) == "′":  # the font's prime is raised already
            return f"<mrow>{self.element(node[0])}<mn>′</mn></mrow>"
        if tag == "mrow" and len(node) == 1 and not attributes:
            return self.element(node[0], named=named)

        mark = "" if named else self._marks(node)
        if tag in _SCRIPTED:
            base = self.element(node[0], named=named or bool(mark))
            inside = base + "".join(self._script(script, named or bool(mark)) for script in node[1:])
            tag = _LIMITS.get(tag, tag) if _text(node[0]) in ("∑", "min", "max") else tag
        elif tag in ("mrow", "mstyle", "mtd", "msqrt"):
            inside = "".join(self.row(node))
        elif len(node):
            inside = "".join(self.element(child) for child in node)
        else:
            if text.startswith("\\") and tag == "mi":
                raise ValueError(f"unknown TeX command {text}")
            if tag in ("mi", "mo"):
                tag, attributes = self._token(node)
            shown = "f" if self.newer and (tag, text) == ("mi", "h") else text
            inside = escape(shown, quote=False).replace("{", "{{").replace("}", "}}")
        written = "".join(f' {key}="{value}"' for key, value in attributes.items())
        return f"<{tag}{written}{mark}>{inside}</{tag}>"

    def _script(self, node: Element, named: bool) -> str:
        written = re.sub('<mo( form="infix")?>(?=[=+−])', '<mo lspace="0" rspace="0">', self.element(node))
        return re.sub(' data-symbol="[^"]*"', "", written) if named else written

    def _token(self, node: Element) -> tuple[str, dict[str, str]]:
        text, attributes = _text(node), {key: value for key, value in node.attrib.items() if key != "fence"}
        if text in ("min", "max"):
            return "mo", {"movablelimits": "true", "lspace": "0", "rspace": "0"}
        if not _is_operator(node):
            return "mi", {"mathvariant": "normal"} if text == "∇" or "mathvariant" in attributes else {}
        if text in "|‖/":
            attributes = {"stretchy": "false"} | attributes | {"lspace": "0", "rspace": "0"}
        return "mo", attributes

    def _marks(self, node: Element) -> str:
        """A symbol's scripts are part of it, unless they are a power or limits."""
        if node.tag in ("mi", "mo"):
            return marks(_text(node), "", "", self.newer, self.one_weight)
        if node.tag not in _SCRIPTED or node[0].tag != "mi":
            return ""
        below = "" if node.tag == "msup" else _text(node[1])
        below = "j" if below and "field" in "".join(part.get("class", "") for part in node[1].iter()) else below
        above = "" if node.tag == "msub" else _text(node[-1])
        return marks(_text(node[0]), below, above, self.newer, self.one_weight)
