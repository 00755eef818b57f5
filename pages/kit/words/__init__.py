"""All of our own text, in English and Chinese, in either of the course's notations.

Each TOML file here is a namespace: `say("frame.undo")` reads `undo.en` or `undo.zh` from frame.toml.
Text is HTML. Templates are trusted; whatever fills their {fields} is escaped unless it is Markup.
"""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from markupsafe import Markup, escape

LANGUAGES = ("en", "zh")


@dataclass(frozen=True)
class Voice:
    language: str = "en"
    notation: str = "theta"  # or "wb", the newer course's b, w and f
    one_weight: bool = False  # a straight line has w, not w₁


_DEFAULT_VOICE = Voice()
_voice = ContextVar("voice", default=_DEFAULT_VOICE)

_SYMBOL = re.compile(r"\{[^}]*\}|<[^>]*>|θ[₀-₉ⱼᵢₙ]*|[ασλ]|(?<![A-Za-z])[JC](?![A-Za-z])")
_COLOURS = {"θ": "theta", "α": "alpha", "σ": "sigma", "λ": "lambda", "C": "lambda", "J": "cost"}


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    token = _voice.set(voice)
    try:
        yield
    finally:
        _voice.reset(token)


def current_voice() -> Voice:
    return _voice.get()


@cache
def namespace(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def say(key: str, /, **fields: object) -> Markup:
    """The text under `key` in the visitor's language."""
    name, entry = key.split(".")
    return math(namespace(name)[entry][_voice.get().language], **fields)


def math(template: str, /, **fields: object) -> Markup:
    """A formula of ours, the same in every language. Never put a user's text in `template`."""
    text = _styled(template, _voice.get())
    if not fields:
        return text
    # As Markup.format does, several times faster.
    safe = {name: value if isinstance(value, int | float) else escape(value) for name, value in fields.items()}
    return Markup(str.format_map(text, safe))


@lru_cache(maxsize=4096)
def _styled(template: str, voice: Voice) -> Markup:
    """Give each symbol its colour and its name in the chosen notation."""
    if voice.notation == "wb":
        template = re.sub(r"(?<![A-Za-z{])h(?![A-Za-z}])", "f", template)
        template = template.replace("θᵀx", "w·x + θ₀").replace("θᵀf", "w·f + θ₀")

    def coloured(match: re.Match[str]) -> str:
        symbol = match[0]
        if symbol[0] in "{<":  # a field or a tag
            return symbol
        return f'<span class="{_COLOURS[symbol[0]]}">{_renamed(symbol, voice)}</span>'

    return Markup(_SYMBOL.sub(coloured, template))


def _renamed(symbol: str, voice: Voice) -> str:
    if voice.notation != "wb":
        return symbol
    special = {"θ": "(b, w)", "θ₀": "b", "θ₁": "w" if voice.one_weight else "w₁"}
    return special.get(symbol, symbol.replace("θ", "w"))


class Refusal(ValueError):
    """Bad input, with a cause that can be told to the visitor in their language."""

    def __init__(self, key: str, /, **fields: object) -> None:
        super().__init__(key)
        self.key = key
        self.fields = fields

    def message(self) -> Markup:
        return say(self.key, **self.fields)

    def __str__(self) -> str:
        return self.message().striptags()
