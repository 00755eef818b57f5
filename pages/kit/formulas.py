"""Numbers and formulas as HTML."""

from collections.abc import Iterable, Sequence
from math import isfinite

from markupsafe import Markup, escape

from .words import Text, html, math

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def sub(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def sup(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def theta(index: int) -> Text:
    return math(f"θ{sub(index)}")


def num(value: float, digits: int = 4) -> str:
    """`digits` significant digits, with a true minus sign and powers of ten written out."""
    if not isfinite(value):
        return {"inf": "∞", "-inf": "−∞"}.get(str(value), "—")
    if 10**digits - 0.5 <= abs(value) < 1e7:
        text = f"{value:.0f}"
    else:
        text, _, power = f"{value + 0.0:.{digits}g}".partition("e")
        text += f"×10{sup(int(power))}" if power else ""
    return text.replace("-", "−")


def factor(value: float, digits: int = 4) -> str:
    """A number to follow an operator: in brackets if it is negative."""
    return f"({num(value, digits)})" if value < 0 else num(value, digits)


def percent(share: float) -> str:
    return f"{100 * share:.1f} %"


def vector(values: Iterable[float], digits: int = 4, most: int = 4) -> str:
    texts = [num(value, digits) for value in values]
    return f"({', '.join(texts if len(texts) <= most else [*texts[: most - 1], '…'])})"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def fraction(above: object, below: object) -> Text:
    return html('<span class="fraction"><span>{}</span><span>{}</span></span>', above, below)


def tinted(colour: str, text: object) -> Text:
    return html('<span class="{}">{}</span>', colour, text)


def weighted_sum(weights: Iterable[float], terms: Iterable[str], digits: int = 4) -> Text:
    """1.5 − 2x + 0.3x², with the weights in θ's colour. Give "" as the intercept's term."""
    parts = []
    for index, (weight, term) in enumerate(zip(weights, terms, strict=True)):
        sign = ("− " if weight < 0 else "+ ") if index else ("−" if weight < 0 else "")
        size = num(abs(weight), digits)
        times = "·" if "×" in size and term else ""
        parts.append(f'<span class="term">{sign}<span class="theta">{size}</span>{times}{escape(term)}</span>')
    return html("{}", Markup(" ".join(parts)))


def grid(rows: Iterable[Sequence[object]], head: Sequence[object] = (), kind: str = "table") -> Text:
    """A "table" of figures, a bracketed "matrix", or "aligned" lines of a derivation."""
    lines = [("th", head)] * bool(head) + [("td", row) for row in rows]
    template = "".join(f"<tr>{f'<{tag}>{{}}</{tag}>' * len(cells)}</tr>" for tag, cells in lines)
    return html(f'<table class="{kind}">{template}</table>', *(cell for _, cells in lines for cell in cells))
