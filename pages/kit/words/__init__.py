"""All of our own text, in English and Chinese, in either of the course's notations.

`say("frame.undo")` reads `undo.en` or `undo.zh` from frame.toml here, and `say("svm.title")` from that lesson's
words.toml. It gives a `Text`, which has no language until it is worded for a visitor, so a picture has none either.
Text is HTML. Templates are trusted; whatever fills their {fields} is escaped unless it is a Text or Markup.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, NoReturn

from markupsafe import Markup, escape

from .. import folder_of

LANGUAGES = ("en", "zh")

_SYMBOL = re.compile(r"\{[^}]*\}|<[^>]*>|θ[₀-₉ⱼᵢₙ]*|[ασλ]|(?<![A-Za-z])[JC](?![A-Za-z])")
_SPECIAL = re.compile("[<>&\"']")
_COLOURS = {"θ": "theta", "α": "alpha", "σ": "sigma", "λ": "lambda", "C": "lambda", "J": "cost"}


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


NO_TEXT = Text(lambda _locale: "")


def _html(value: object, locale: Locale) -> object:
    if isinstance(value, Text):
        return value.html(locale)
    needs_no_escape = not _SPECIAL.search(value) if isinstance(value, str) else isinstance(value, int | float)
    return value if needs_no_escape else escape(value)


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


def translated(templates: Mapping[str, str], /, **fields: object) -> Text:
    """English stands in for a language that is missing."""

    def filled(locale: Locale) -> str:
        template = _styled(templates.get(locale.language) or templates["en"], locale)
        return (
            template.format_map({name: _html(value, locale) for name, value in fields.items()}) if fields else template
        )

    return Text(filled)


def html(template: str, /, *parts: object) -> Text:
    """Our own markup, with `parts` in place of each {}. Unlike `math`, it leaves symbols as they are."""
    return Text(lambda locale: template.format(*[_html(part, locale) for part in parts]))


@lru_cache(maxsize=4096)
def _styled(template: str, locale: Locale) -> str:
    """Give each symbol its colour and its name in the chosen notation."""
    if locale.notation == "wb":
        template = re.sub(r"(?<![A-Za-z{])h(?![A-Za-z}])", "f", template)
        template = template.replace("θᵀx", "w·x + θ₀").replace("θᵀf", "w·f + θ₀")

    def coloured(match: re.Match[str]) -> str:
        symbol = match[0]
        if symbol[0] in "{<":  # a field or a tag
            return symbol
        return f'<span class="{_COLOURS[symbol[0]]}">{_renamed(symbol, locale)}</span>'

    return _SYMBOL.sub(coloured, template)


def _renamed(symbol: str, locale: Locale) -> str:
    if locale.notation != "wb":
        return symbol
    special = {"θ": "(b, w)", "θ₀": "b", "θ₁": "w" if locale.one_weight else "w₁"}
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
