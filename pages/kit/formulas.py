"""Numbers as text, and the sums, matrices and aligned lines that go with `words.tex`."""

import re
from collections.abc import Iterable, Sequence
from math import isfinite

from .words import Formula, Locale, Text, html, math, mathml_of, tex
from .words.typesetting import AT_SIGN, THIN_SPACE, unbroken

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


def tinted(colour: str, text: object) -> Text:
    return html('<span class="{}">{}</span>', colour, text)


def grid(rows: Iterable[Sequence[object]], head: Sequence[object] = (), kind: str = "table") -> Text:
    """A "table" of figures, a bracketed "matrix", or "aligned" lines of a derivation."""
    lines = [("th", head)] * bool(head) + [("td", row) for row in rows]
    template = "".join(f"<tr>{f'<{tag}>{{}}</{tag}>' * len(cells)}</tr>" for tag, cells in lines)
    return html(f'<table class="{kind}">{template}</table>', *(cell for _, cells in lines for cell in cells))


def lights(parts: str, text: object) -> Text:
    r"""Pointing at `text` lights up the layers with these names. Inside TeX, write \lights{parts}{…}."""
    return html('<span data-lights="{}">{}</span>', parts, text)


def tex_sum(weights: Iterable[float], terms: Iterable[str | Text], digits: int = 4) -> Formula:
    """1.5 − 2x + 0.3x², with the weights in θ's colour. A term that is a string is TeX; the intercept's is ""."""
    sized = [(bool(weight < 0), num(abs(weight), digits), term) for weight, term in zip(weights, terms, strict=True)]

    def mathml(locale: Locale) -> str:
        parts = []
        for index, (negative, size, term) in enumerate(sized):
            sign = f'<mo form="infix">{"−" if negative else "+"}</mo>' if index else "<mn>−</mn>" * negative
            times = "<mo>·</mo>" if term and ("×" in size or not isinstance(term, str | Formula)) else ""
            written = unbroken(mathml_of(tex(term) if isinstance(term, str) else term, locale)) if term else ""
            times = times or THIN_SPACE * bool(re.match("<mi[^>]*>[a-z]{2}", written))  # as before sin x
            parts.append(f'{sign}<mrow class="theta">{mathml_of(size, locale)}</mrow>{times}{written}')
        return AT_SIGN.join(parts)

    return Formula(mathml)


def tex_matrix(rows: Iterable[Iterable[object]], colour: str = "ink") -> Formula:
    """A cell is whatever a field of `tex` may be."""
    cells = [list(row) for row in rows]

    def mathml(locale: Locale) -> str:
        lines = ("".join(f"<mtd>{unbroken(mathml_of(cell, locale))}</mtd>" for cell in row) for row in cells)
        table = "".join(f"<mtr>{line}</mtr>" for line in lines)
        return f'<mrow><mo>[</mo><mtable class="figures {colour}">{table}</mtable><mo>]</mo></mrow>'

    return Formula(mathml)


def tex_lines(*lines: str, **fields: object) -> Text:
    """Lines of TeX that are aligned at each &. Unlike TeX's own, they wrap in a narrow panel."""
    cells = [[tex(cell, **fields) if cell.strip() else "" for cell in line.split("&")] for line in lines]
    return grid(cells, kind="aligned")
