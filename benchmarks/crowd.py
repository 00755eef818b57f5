"""A class on one server, over Streamlit's own WebSocket protocol on loopback: `python -m benchmarks.crowd`."""

import asyncio
import random
import time

import numpy as np

from pages.lessons import COURSE
from tests.support.harness import Server
from tests.support.visitor import visiting

from .footprint import megabytes
from .lessons import csv_for
from .timing import print_table

VISITORS = 30
SECONDS = 20


async def student(server: Server, lesson: str, seconds: float) -> list[float]:
    """Two edits a second, at random moments."""
    async with visiting(server.port, lesson) as visitor:
        start, times = time.monotonic() + 1, []
        for moment in sorted(random.uniform(0, seconds) for _ in range(round(2 * seconds))):
            await asyncio.sleep(start + moment - time.monotonic())
            times.append(await visitor.edit())
        return times


async def heavy(server: Server) -> None:
    """Fits 5,000 points from cold and fills their error map, for as long as the class lasts."""
    async with visiting(server.port, "svm") as visitor:
        await visitor.upload("data.csv", csv_for("svm", 5_000))
        visitor.scene |= {"held_out": 0.2, "side": "map"}
        await visitor.ask(command={"name": "hold_out", "args": {}})
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            if not (await visitor.ask(idle=True))["frame"]["unfinished"]:
                await visitor.edit()


async def classroom(server: Server) -> None:
    alone = [ms for lesson in COURSE.names for ms in await student(server, lesson, 2.5)]
    rows = []
    for label, others in ("thirty visitors", []), ("and one with a 5,000-point SVM and map", [heavy]):
        students = asyncio.gather(
            *(student(server, COURSE.names[k % len(COURSE.names)], SECONDS) for k in range(VISITORS))
        )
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
    async with visiting(server.port, "svm") as visitor:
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
