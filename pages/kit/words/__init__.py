"""All of our own text, in English and Chinese, in either of the course's notations.

`say("frame.undo")` reads `undo.en` or `undo.zh` from frame.toml here, and `say("svm.title")` from that lesson's
words.toml. It gives a `Text`, which has no language until it is worded for a visitor, so a picture has none either.
Text is HTML. Templates are trusted; whatever fills their {fields} is escaped unless it is a Text or Markup.
Between dollar signs a template is TeX, as in `tex`, and a field there is written #name.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, NoReturn

from markupsafe import Markup, escape

from .. import folder_of
from . import typesetting
from .symbols import marks

LANGUAGES = ("en", "zh")

_SYMBOL = re.compile(
    r"\{[^}]*\}|<[^>]*>|θ[₀-₉ⱼᵢₙ]*|[ασλΣ∂∇ℓ]|:=|(?<![A-Za-z])(?:[JC](?![A-Za-z])|h(?![A-Za-z])|[xy]⁽ⁱ⁾)"
)
TEX = re.compile(r"(?<!\\)\$([^$]*[^$\s])\$(?!\d)")  # as in pandoc, so that two prices are no formula
_NUMBER = re.compile(r"(\(?−?[\d.,∞]+)(?:×10([⁻⁰¹²³⁴-⁹]+))?(\)?)")
_SPECIAL = re.compile("[<>&\"']")


class Locale(NamedTuple):
    language: str = "en"
    notation: str = "theta"  # or "wb", the newer course's b, w and f
    one_weight: bool = False  # a straight line has w, not w₁


class Text:
    """HTML for any locale. It adds to other text, and `text * condition` is empty where the condition is false."""

    def __init__(self, html: Callable[[Locale], str]) -> None:  # not a dataclass, or msgspec would encode its fields
        self.html = html

    def worded(self, locale: Locale) -> Markup:
        return Markup(self.html(locale))

    def join(self, parts: Iterable[object]) -> "Text":
        given = list(parts)
        return Text(lambda locale: self.html(locale).join([str(_html(part, locale)) for part in given]))

    def __add__(self, other: "Text | str") -> "Text":
        return NO_TEXT.join((self, other)) if other else self

    def __radd__(self, other: str) -> "Text":
        return NO_TEXT.join((other, self)) if other else self

    def __mul__(self, condition: bool) -> "Text":
        return self if condition else NO_TEXT

    def __bool__(self) -> bool:
        return self is not NO_TEXT

    def __str__(self) -> NoReturn:
        raise TypeError("a Text needs a locale: put it in a field of html() or math(), or call worded()")


class Formula(Text):
    """Typeset text. In a field of another formula it becomes a part of that one."""

    def __init__(self, mathml: Callable[[Locale], str]) -> None:
        super().__init__(lambda locale: typesetting.as_html(mathml(locale), display=True))
        self.mathml = mathml


NO_TEXT = Text(lambda _locale: "")


def _html(value: object, locale: Locale) -> object:
    if isinstance(value, Text):
        return value.html(locale)
    needs_no_escape = not _SPECIAL.search(value) if isinstance(value, str) else isinstance(value, int | float)
    return value if needs_no_escape else escape(value)


def mathml_of(value: object, locale: Locale) -> str:
    """A field of a formula: another formula, a number as `formulas.num` writes it, or else words."""
    if isinstance(value, Formula):
        return value.mathml(locale)
    if isinstance(value, Text) or not (number := _NUMBER.fullmatch(str(value).replace("-", "−"))):
        return f"<mtext>{words}</mtext>" if (words := _html(value, locale)) else ""
    digits, power, bracket = number.groups()
    if not power:
        return f"<mn>{digits}{bracket}</mn>"
    raised = f"<msup><mn>{digits}×10</mn><mn>{unicodedata.normalize('NFKC', power)}</mn></msup>"
    return raised + "<mn>)</mn>" * bool(bracket)


@cache
def namespace(name: str) -> dict[str, dict[str, str]]:
    shared = Path(__file__).with_name(f"{name}.toml")
    return tomllib.loads((shared if shared.exists() else folder_of(name) / "words.toml").read_text(encoding="utf-8"))


def say(key: str, /, **fields: object) -> Text:
    name, entry = key.split(".")
    return translated(namespace(name)[entry], **fields)


def math(template: str, /, **fields: object) -> Text:
    """A formula of ours, the same in every language. Never put a user's text in `template`."""
    return translated({"en": template}, **fields)


def tex(template: str, /, **fields: object) -> Formula:
    r"""A typeset formula of ours. `#name` is a field, and what follows `\wb` is its form in the newer notation.

    A template is converted once, so numbers that change belong in fields. Never put a user's text in `template`.
    """
    return Formula(lambda locale: _typeset(template, fields, locale))


def by_notation(theta: Text, wb: Text) -> Text:
    return Text(lambda locale: (wb if locale.notation == "wb" else theta).html(locale))


def translated(templates: Mapping[str, str], /, **fields: object) -> Text:
    """English stands in for a language that is missing."""

    def filled(locale: Locale) -> str:
        pieces = list(_styled(templates.get(locale.language) or templates["en"], locale))
        if fields:
            values = {name: _html(value, locale) for name, value in fields.items()}
            pieces[::2] = [prose.format_map(values) for prose in pieces[::2]]
        pieces[1::2] = [typesetting.as_html(_typeset(source, fields, locale), display=False) for source in pieces[1::2]]
        return "".join(pieces)

    return Text(filled)


def html(template: str, /, *parts: object) -> Text:
    """Our own markup, with `parts` in place of each {}. Unlike `math`, it leaves symbols as they are."""
    return Text(lambda locale: template.format(*[_html(part, locale) for part in parts]))


_converted = lru_cache(maxsize=4096)(typesetting.mathml)


def _typeset(template: str, fields: Mapping[str, object], locale: Locale) -> str:
    values = {name: mathml_of(value, locale) for name, value in fields.items()}
    values |= {f"_{name}": typesetting.unbroken(value) for name, value in values.items()}
    return _converted(template, locale.notation == "wb", locale.one_weight).format_map(values)


@lru_cache(maxsize=4096)
def _styled(template: str, locale: Locale) -> tuple[str, ...]:
    """Prose and TeX by turns. Each symbol in the prose has its colour, and its name in the chosen notation."""
    newer = locale.notation == "wb"

    def marked(match: re.Match[str]) -> str:
        symbol = match[0]
        if symbol[0] in "{<":  # a field or a tag
            return symbol
        letter, script = (symbol, "") if symbol == ":=" else (symbol[0], unicodedata.normalize("NFKC", symbol[1:]))
        below, above = (script, "") if letter == "θ" else ("", script)
        return f"<span{marks(letter, below, above, newer, locale.one_weight)}>{_renamed(symbol, locale)}</span>"

    def styled(prose: str) -> str:
        if newer:
            prose = prose.replace("θᵀx", "w·x + θ₀").replace("θᵀf", "w·f + θ₀")
            prose = re.sub(r"J\((θ|θ₀, θ₁)\)", "J(θ₁, θ₀)" if locale.one_weight else r"\g<0>", prose)
        return _SYMBOL.sub(marked, prose.replace("\\$", "$"))

    return tuple(piece if place % 2 else styled(piece) for place, piece in enumerate(TEX.split(template)))


def _renamed(symbol: str, locale: Locale) -> str:
    if locale.notation != "wb":
        return symbol
    special = {"h": "f", "θ": "(b, w)", "θ₀": "b", "θ₁": "w" if locale.one_weight else "w₁"}
    return special.get(symbol, symbol.replace("θ", "w"))


class Refusal(ValueError):
    """Bad input, with a cause that can be told to the visitor in their language."""

    def __init__(self, key: str, /, **fields: object) -> None:
        super().__init__(key)
        self.key = key
        self.fields = fields

    def message(self) -> Text:
        return say(self.key, **self.fields)

    def __str__(self) -> str:
        return self.message().worded(Locale()).striptags()
