"""A class on one server, over Streamlit's own WebSocket protocol on loopback: `python -m benchmarks.crowd`."""

import asyncio
import base64
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import numpy as np
import orjson
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from pages.kit.frame import LESSONS

from .harness import Server
from .lessons import csv_for
from .timing import print_table

VISITORS = 30
SECONDS = 20
LOST_AFTER = 10


class Visitor:
    def __init__(self, socket: ClientConnection, lesson: str) -> None:
        self.socket, self.lesson = socket, lesson
        self.scene: dict[str, Any] = {}
        self._seq = 0
        self._widget = self._fragment = ""

    async def ask(self, **request: Any) -> dict[str, Any]:
        message = BackMsg()
        state = message.rerun_script
        state.page_name = self.lesson
        if self._widget:
            self._seq += 1
            value = orjson.dumps({"request": {"seq": self._seq, "scene": self.scene, **request}}).decode()
            state.fragment_id = self._fragment
            state.widget_states.widgets.add(id=self._widget, json_value=value)
        await self.socket.send(message.SerializeToString())
        while True:
            delta = ForwardMsg.FromString(await self.socket.recv(decode=False)).delta
            if (component := delta.new_element.bidi_component).id:
                self._widget, self._fragment = component.id, delta.fragment_id
                reply: dict[str, Any] = orjson.loads(component.bytes)
                if "refusal" in reply:
                    raise RuntimeError(reply["refusal"])
                if reply["seq"] == self._seq:
                    self.scene = reply.get("scene", self.scene)
                    return reply

    async def edit(self) -> float:
        """Move a point, and return the milliseconds until its picture arrives; infinity if it never does."""
        rows = self.scene["data"]["rows"]
        if not rows:
            rows.append([1.0, 1.0, 0.0, 0.0])
        left, right = self.scene["view"][:2]
        random.choice(rows)[0] += random.uniform(-0.001, 0.001) * (right - left)
        started = time.perf_counter()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.ask(), LOST_AFTER)
            return 1000 * (time.perf_counter() - started)
        return float("inf")


@asynccontextmanager
async def visiting(server: Server, lesson: str) -> AsyncIterator[Visitor]:
    url = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    async with connect(url, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None) as socket:
        visitor = Visitor(socket, lesson)
        await visitor.ask()
        yield visitor


async def student(server: Server, lesson: str, seconds: float) -> list[float]:
    """Two edits a second, at random moments."""
    async with visiting(server, lesson) as visitor:
        start, times = time.monotonic() + 1, []
        for moment in sorted(random.uniform(0, seconds) for _ in range(round(2 * seconds))):
            await asyncio.sleep(start + moment - time.monotonic())
            times.append(await visitor.edit())
        return times


async def heavy(server: Server) -> None:
    """Fits 5,000 points from cold and fills their error map, for as long as the class lasts."""
    file = {"name": "data.csv", "content": base64.b64encode(csv_for("svm", 5_000)).decode()}
    async with visiting(server, "svm") as visitor:
        await visitor.ask(command={"name": "upload", "args": {"files": [file]}})
        visitor.scene |= {"held_out": 0.2, "side": "map"}
        await visitor.ask(command={"name": "hold_out", "args": {}})
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            if not (await visitor.ask(idle=True))["frame"]["unfinished"]:
                await visitor.edit()


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


async def classroom(server: Server) -> None:
    alone = [ms for lesson in LESSONS for ms in await student(server, lesson, 2.5)]
    rows = []
    for label, others in ("thirty visitors", []), ("and one with a 5,000-point SVM and map", [heavy]):
        students = asyncio.gather(*(student(server, LESSONS[k % len(LESSONS)], SECONDS) for k in range(VISITORS)))
        everyone = asyncio.gather(students, *(other(server) for other in others))
        peak = 0.0
        while not everyone.done():
            peak = max(peak, megabytes(server))
            await asyncio.sleep(0.1)
        await everyone
        times = np.concatenate(students.result())
        middle, slow = np.percentile(times, [50, 95], method="higher")
        lost = int(np.isinf(times).sum())
        rows.append(
            [
                label,
                f"{middle:.0f}",
                f"{slow:.0f} ({slow / np.median(alone):.1f}×)",
                f"{lost} of {len(times)}",
                f"{peak:.0f}",
            ]
        )
    print(f"A lone visitor's median: {np.median(alone):.1f} ms\n")
    print_table(["Load", "Median, ms", "95th percentile, ms", "Lost", "Peak MB"], rows)


async def long_drag(server: Server) -> None:
    async with visiting(server, "svm") as visitor:
        sizes = []
        for _ in range(5):
            for _ in range(2_000):
                await visitor.edit()
            sizes.append(f"{megabytes(server):.1f}")
    print_table(["Edits", *(f"{2_000 * k:,}" for k in range(1, 6))], [["MB", *sizes]])


def main() -> None:
    random.seed(0)
    for run in classroom, long_drag:
        with Server() as server:
            asyncio.run(run(server))


if __name__ == "__main__":
    main()
