"""The memory of a server and all its child processes."""

import re
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from tests.support.harness import Server


def megabytes(server: Server) -> float:
    """Resident now."""
    process, total = psutil.Process(server.process.pid), 0
    for one in process, *process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += one.memory_info().rss
    return total / 1e6


class Peak:
    """The most since the server started: by samples, and on Linux by the kernel's own mark, which misses nothing."""

    def __init__(self, server: Server) -> None:
        self._server, self.megabytes = server, 0.0
        self._over = threading.Event()
        self._sampler = threading.Thread(target=self._sample)

    def __enter__(self) -> Self:
        self._sampler.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._sampler.join()
        with suppress(OSError):
            status = Path(f"/proc/{self._server.process.pid}/status").read_text(encoding="utf-8")
            self.megabytes = max(self.megabytes, int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6)

    def _sample(self) -> None:
        while not self._over.wait(0.05):
            self.megabytes = max(self.megabytes, megabytes(self._server))
