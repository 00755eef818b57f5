"""Exported code, put together from source that is linted, type-checked and tested.

A step is a function whose body is pasted at the top level: its parameters are names that exist by then, and its
`return` is dropped. What it calls in a taught file, as `core.descent.descend`, or in its own file, is pasted above it.
"""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numpy as np

from .. import core
from .words import Locale, Text

Step = Callable[..., Any] | Text  # a Text becomes a comment

_WIDTH = 100
_TAUGHT = re.compile(r"\bcore\.(\w+)\.(\w+)")


@dataclass(frozen=True)
class Script:
    """The steps find X, y and m, and `held_out`: X and y by role, for "validation" and "test" where there are any."""

    settings: Mapping[str, object]  # numbers, text, arrays or functions
    numpy: Sequence[Step]
    sklearn: Sequence[Step]

    def cells(self, locale: Locale) -> tuple[str, str]:
        pasted: set[str] = set()
        functions = [value for value in self.settings.values() if isinstance(value, FunctionType)]
        above = [source for function in functions for source in _definitions(function.__name__, function, pasted)]
        settings = "\n".join(f"{name} = {literal(value)}" for name, value in self.settings.items())
        return _cell(self.numpy, locale, pasted, above, settings), _cell(self.sklearn, locale, pasted, [], "")


def literal(value: object) -> str:
    if isinstance(value, FunctionType):
        return value.__name__
    if not isinstance(value, np.ndarray):
        return repr(value.item() if isinstance(value, np.generic) else value)
    if not value.size:
        return f"np.empty({value.shape})"
    items = ", ".join(repr(item).replace(" ", "") for item in value.tolist())
    lines = textwrap.fill(items, _WIDTH, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)
    return f"np.array([\n{lines}\n])" if "\n" in lines else f"np.array({value.tolist()})"


def comment(text: Text, locale: Locale) -> str:
    return textwrap.fill(text.worded(locale).striptags(), _WIDTH, initial_indent="# ", subsequent_indent="# ")


def _cell(steps: Sequence[Step], locale: Locale, pasted: set[str], above: list[str], settings: str) -> str:
    lines = f"{settings}\n\n"
    for step in steps:
        if isinstance(step, Text):
            lines += f"{comment(step, locale)}\n" if step else ""
        else:
            above += _needed_by(step, pasted)
            lines += f"{_body(step)}\n\n"
    code = _TAUGHT.sub(r"\2", "\n\n\n".join([*above, lines.strip()]))
    return re.sub(r"\bArray\b", "np.ndarray", code)


def _body(step: Callable[..., Any]) -> str:
    source = inspect.getsource(step)
    (definition,), lines = ast.parse(source).body, source.splitlines()
    assert isinstance(definition, ast.FunctionDef)
    statements = definition.body[bool(step.__doc__) :]
    first, last = statements[0].lineno - 1, statements[-1]
    while lines[first - 1].lstrip().startswith("#"):
        first -= 1
    return textwrap.dedent("\n".join(lines[first : last.lineno - 1 if isinstance(last, ast.Return) else None])).strip()


def _needed_by(function: Callable[..., Any], pasted: set[str]) -> Iterator[str]:
    source = inspect.getsource(function)
    for module, name in _TAUGHT.findall(source):
        yield from _definitions(name, getattr(getattr(core, module), name), pasted)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Name) and node.id not in function.__code__.co_varnames + function.__code__.co_cellvars:
            yield from _definitions(node.id, function.__globals__.get(node.id), pasted)


def _definitions(name: str, value: object, pasted: set[str]) -> Iterator[str]:
    """Of a function or a constant, after those that it needs."""
    if name in pasted or not isinstance(value, FunctionType | int | float):
        return
    pasted.add(name)
    if isinstance(value, FunctionType):
        yield from _needed_by(value, pasted)
        yield inspect.getsource(value).rstrip()
    else:
        yield f"{name} = {value!r}"
