"""Typeset formulas, read back as a line of text."""

import re
from xml.etree.ElementTree import fromstring

from markupsafe import Markup, escape

_LOWERED = str.maketrans("0123456789ij=", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ₌")
_RAISED = str.maketrans("0123456789−()imnT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾ⁱᵐⁿᵀ")
_SPACED = ("=", ":=", "≈", "<", ">", "≤", "≥", "·")


def _script(text, table, mark):
    return text.translate(table) if all(ord(letter) in table for letter in text) else mark + _grouped(text)


def _grouped(text):
    return text if re.fullmatch(r"[\d.]+|.", text) else f"({text})"


def _read(node):
    parts, text = [_read(child) for child in node], "".join(node.itertext())
    match node.tag:
        case "mo":
            return f" {text} " if node.get("form") == "infix" or (text in _SPACED and not node.get("lspace")) else text
        case "mi" | "mn" | "mtext":
            return text
        case "mfrac":
            return f"({_grouped(parts[0])}/{_grouped(parts[1])})"
        case "msqrt":
            return "√" + _grouped("".join(parts))
        case "msub" | "munder":
            return parts[0] + _script(parts[1], _LOWERED, "_")
        case "msup":
            return parts[0] + _script(parts[1], _RAISED, "^")
        case "msubsup" | "munderover":
            return parts[0] + _script(parts[1], _LOWERED, "_") + _script(parts[2], _RAISED, "^")
    return {"mtr": ", ", "mtable": "; "}.get(node.tag, "").join(parts)


def plain(html):
    """Without tags, and with maths as in h_θ(x⁽ⁱ⁾) = (1/(2m)) · 3×10⁻⁹ + [1, 2; 3, 4]."""
    return Markup(re.sub(r"<math.*?</math>", lambda found: escape(_read(fromstring(found[0]))), str(html))).striptags()
