"""A real server and a real browser, for benchmarks and browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run")
ON_LOOPBACK = "--server.address=127.0.0.1"
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_INSTALLED_CHROMES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_START_SECONDS = 60


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """`streamlit run` on loopback. `command` replaces that, up to the flags."""

    def __init__(self, *flags: str, command: tuple[str, ...] = (), folder: Path = ROOT, base: str = "") -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/{base}".rstrip("/")
        self._folder = folder
        self._command = [
            *(command or (*STREAMLIT_RUN, "streamlit_app.py", ON_LOOPBACK)),
            *("--server.headless=true", f"--server.port={self.port}", f"--server.baseUrlPath={base}", *flags),
        ]

    def __enter__(self) -> Self:
        self.process = subprocess.Popen(self._command, cwd=self._folder, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(OSError), urllib.request.urlopen(f"{self.url}/_stcore/health", timeout=2):
                return self
            time.sleep(0.1)
        self.__exit__()
        raise RuntimeError(f"the server did not start: {self._command}")

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()


def _present_browser() -> str | None:
    return next(filter(None, map(shutil.which, (*_BROWSERS, *_INSTALLED_CHROMES))), None)


def _browser_path() -> str | None:
    """A Chrome that is present, or else Debian's for root, or else None for Playwright's own."""
    if not _present_browser() and shutil.which("apt-get") and os.geteuid() == 0:
        with suppress(OSError, subprocess.CalledProcessError):
            subprocess.run(["apt-get", "update", "-qq"], check=True)
            subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
    if not _present_browser():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return _present_browser()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=_browser_path(), args=["--enable-unsafe-swiftshader"])
        yield browser
        browser.close()
