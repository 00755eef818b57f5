"""What a lesson may keep between one visitor's pictures to save work. No picture may depend on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

SLICE_SECONDS = 0.04  # long work stops this often, to let edits through


@dataclass
class Scratch:
    kept: dict[str, Any] = field(default_factory=dict)  # warm starts and half-done work
    idle: bool = False  # no edit is waiting for this picture, so there is time for work that can wait


_scratch: ContextVar[Scratch] = ContextVar("scratch")


def scratch() -> Scratch:
    return _scratch.get(None) or Scratch()


@contextmanager
def using(pad: Scratch) -> Iterator[None]:
    token = _scratch.set(pad)
    try:
        yield
    finally:
        _scratch.reset(token)
