"""Frees what ended visits leave behind. Streamlit does so only when another visit ends, so never on an idle server."""

import asyncio
import gc

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime, SessionClient

_SWEEPS_IN_TTL = 8
_SWEEPS_OF_GRACE = 3  # 30 to 45 s by default, in which a dropped connection can take up its upload again


class Sweeper:
    """Closes sessions that stay disconnected. It must do so within `ttl` seconds, after which Streamlit hides them."""

    def __init__(self, runtime: Runtime, ttl: float) -> None:
        self._runtime = runtime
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
                await self._displace_last_served()
                gc.collect()  # a session's state lies in cycles, and an idle process never collects

    def _close_ended(self) -> bool:
        for session, count in self._absences.items():
            self._absences[session] = 0 if self._runtime.is_active_session(session) else count + 1
        ended = [session for session, count in self._absences.items() if count >= _SWEEPS_OF_GRACE]
        for session in ended:
            del self._absences[session]
            self._runtime.close_session(session)
        return bool(ended)

    async def _displace_last_served(self) -> None:
        """Streamlit's sending loop holds the last session and reply that it served, so have it serve an empty one."""
        nobody = _Nobody()
        session = self._runtime.connect_session(nobody, user_info={})
        self._runtime.handle_backmsg(session, BackMsg(app_heartbeat=True))
        await asyncio.wait([nobody.served], timeout=self._interval)
        self._runtime.close_session(session)


class _Nobody(SessionClient):
    def __init__(self) -> None:
        self.served = asyncio.get_running_loop().create_future()

    def write_forward_msg(self, msg: ForwardMsg) -> None:
        if not self.served.done():
            self.served.set_result(None)
