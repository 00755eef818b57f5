"""What a host lends a lesson for one picture. It decides when the picture is finished, and never what it shows."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Workspace:
    kept: dict[str, Any] = field(default_factory=dict)  # one visitor's warm starts and half-done work
    idle: bool = True  # no edit is waiting for this picture, so there is time for work that can wait
    seconds: float = 0.04  # long work stops this often, to let edits through
    worker: Executor | None = None  # for long work that cannot stop; without one, it is done in place
