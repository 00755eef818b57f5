"""Frees what ended visits leave behind. Streamlit does so only when another visit ends, so never on an idle server."""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from typing import Protocol

_SWEEPS_IN_TTL = 8
_SWEEPS_OF_GRACE = 3  # 30 to 45 s by default, in which a dropped connection can take up its upload again


class Sessions(Protocol):
    @property
    def stopped(self) -> Awaitable[None]: ...

    def is_active_session(self, session_id: str) -> bool: ...

    def close_session(self, session_id: str) -> None: ...


class Sweeper:
    """Closes sessions that stay disconnected. It must do so within `ttl` seconds, after which Streamlit hides them."""

    def __init__(self, runtime: Sessions, ttl: float, release: Callable[[], Awaitable[None]]) -> None:
        self._runtime, self._release = runtime, release
        # Sessions may be closed only on the server's own loop, and this future is the public way to it.
        self._loop = asyncio.ensure_future(runtime.stopped).get_loop()
        self._interval = max(ttl, 1) / _SWEEPS_IN_TTL
        self._absences: dict[str, int] = {}  # by session, the sweeps in a row that found it disconnected
        self._task = asyncio.run_coroutine_threadsafe(self._run(), self._loop)

    def watch(self, session: str) -> None:
        self._loop.call_soon_threadsafe(self._absences.setdefault, session, 0)

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(self._interval)
            if self._close_ended():
                await self._release()
                gc.collect()  # a session's state lies in cycles, and an idle process never collects

    def _close_ended(self) -> bool:
        for session, count in self._absences.items():
            self._absences[session] = 0 if self._runtime.is_active_session(session) else count + 1
        ended = [session for session, count in self._absences.items() if count >= _SWEEPS_OF_GRACE]
        for session in ended:
            del self._absences[session]
            self._runtime.close_session(session)
        return bool(ended)
