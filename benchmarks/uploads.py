"""Large files against the server's memory: `python -m benchmarks.uploads [alone] [together] [decks] [refusals]`.

Each row has a fresh server. With `--quick`, a file is loaded in two lessons and not in all.
"""

import asyncio
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from threading import Event

import numpy as np

from pages.lessons import COURSE
from tests.support.harness import Server, chromium
from tests.support.large_files import DECKS, PERMITTED, TOO_LARGE, File, digit_csv, float_csv
from tests.support.visitor import Parcel, Refused, visiting

from .footprint import Peak
from .stopwatch import new_stage
from .timing import print_table

AT_ONCE = len(COURSE.names)
DRAGGED = "gradient_descent"
FRAME_SECONDS = 1 / 60


async def load(port: int, lesson: str, file: File) -> tuple[float, int, int]:
    """Upload, finish the picture, and drag. Returns the seconds to the picture, the features and the resends."""
    async with visiting(port, lesson) as visitor:
        started = time.perf_counter()
        if (await visitor.upload(*file))["frame"]["unfinished"]:
            await visitor.finish()
        seconds = time.perf_counter() - started
        await visitor.move()
        await visitor.finish()
        return seconds, len(visitor.scene["data"]["names"]) - 1, visitor.resends


async def use(port: int, file: File) -> None:
    """What follows an upload, with the rows and results of the first reading still there."""
    async with visiting(port, "feature_scaling") as visitor:
        await visitor.upload(*file)
        visitor.scene["held_out"] = 0.2
        await visitor.ask(command={"name": "hold_out", "args": {}})
        await visitor.move()
        await visitor.ask(
            command={"name": "describe", "args": {"files": [{"name": file[0], "content": Parcel(file[1])}]}}
        )
        await visitor.upload(*file)
        await visitor.ask(command={"name": "csv", "args": {}})


def alone() -> None:
    lessons = ("feature_scaling", "svm") if "--quick" in sys.argv else COURSE.names
    rows = []
    for label, make in PERMITTED.items():
        file, runs = make(), []
        for lesson in lessons:
            with Server() as server, Peak(server) as peak:
                seconds, features, _ = asyncio.run(load(server.port, lesson, file))
            runs.append((peak.megabytes, f"{lesson}, n = {features}", seconds))
        (least, *_), (most, where, _), times = min(runs), max(runs), [seconds for *_, seconds in runs]
        size = f"{len(file[1]) / 1e6:.1f}"
        rows.append([label, size, f"{least:.0f}–{most:.0f}", where, f"{min(times):.1f}–{max(times):.1f}"])
    with Server() as server, Peak(server) as peak:
        asyncio.run(use(server.port, digit_csv(200_000, 50)))
    print(f"200,000 × 50, then split, described, read again and exported: {peak.megabytes:.0f} MB\n")
    print_table(["File", "MB", "Peak MB", "Highest in", "Seconds to the picture"], rows)


def drag(port: int, begun: Event, over: Event) -> tuple[list[float], list[float]]:
    """One move a display frame: first alone, then from `begun` until `over`. In milliseconds."""

    async def moves() -> tuple[list[float], list[float]]:
        async with visiting(port, DRAGGED) as visitor:

            async def move() -> float:
                ms = await visitor.edit()
                await asyncio.sleep(FRAME_SECONDS - ms / 1000 % FRAME_SECONDS if np.isfinite(ms) else 0)
                return ms

            lone, crowded = [await move() for _ in range(200)], []
            begun.set()
            while not over.is_set():
                crowded.append(await move())
            return lone, crowded

    return asyncio.run(moves())


def at_once(label: str, lessons: Sequence[str], files: Sequence[File]) -> list[str]:
    async def everyone(port: int) -> list[tuple[float, int, int]]:
        return await asyncio.gather(*(load(port, lessons[k % len(lessons)], file) for k, file in enumerate(files)))

    # The one who drags has a process of their own, so that the others' work as clients is not in their times.
    spawn = multiprocessing.get_context("spawn")
    with Server() as server, Peak(server) as peak, spawn.Manager() as manager, ProcessPoolExecutor(1, spawn) as aside:
        begun, over = manager.Event(), manager.Event()
        dragging = aside.submit(drag, server.port, begun, over)
        begun.wait(60)
        try:
            seconds, _, resends = zip(*asyncio.run(everyone(server.port)), strict=True)
        finally:
            over.set()
        lone, crowded = dragging.result()
    middle, slow, longest = np.percentile(crowded, [50, 95, 100], method="higher")
    waits = f"{np.median(lone):.1f}", f"{middle:.0f}", f"{slow:.0f} ({slow / np.median(lone):.1f}×)", f"{longest:.0f}"
    return [label, f"{peak.megabytes:.0f}", f"{min(seconds):.0f}–{max(seconds):.0f}", str(sum(resends)), *waits]


def together() -> None:
    wide, floats = [digit_csv(200_000, 50, k) for k in range(AT_ONCE)], [float_csv(200_000, 6)] * AT_ONCE
    rows = [
        at_once("200,000 × 50 digits, one in each lesson", COURSE.names, wide),
        at_once("200,000 × 50 digits, all columns in use", ("feature_scaling", "normal_equation"), wide),
        at_once("200,000 × 6 long floats, one in each lesson", COURSE.names, floats),
        at_once("two of each file above", ("feature_scaling", "svm"), [make() for make in PERMITTED.values()] * 2),
    ]
    waits = ["Lone drag, ms", "Median", "95th percentile", "Longest"]
    print_table([f"{AT_ONCE} at once", "Peak MB", "Seconds to a picture", "Rows sent again", *waits], rows)


def decks() -> None:
    """In Chromium, since it is the browser that reads and writes a deck."""
    rows = []
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for label, make in DECKS.items():
            (path := Path(folder, "deck.json")).write_bytes(make())
            with Server() as server, Peak(server) as peak, new_stage(browser) as stage:
                page = stage.page
                stage.open(f"{server.url}/gradient_descent")
                times = [time.perf_counter()]
                stage.upload(path)
                times.append(time.perf_counter())
                with page.expect_download() as download:
                    stage.act("save", "deck")
                assert abs(download.value.path().stat().st_size / path.stat().st_size - 1) < 0.01
                times.append(time.perf_counter())
                count = page.locator("[data-slides] li").count()
                stage.act("play_deck")
                for place in range(1, count + 1):
                    page.locator("[data-guide-place]").get_by_text(f"{place} / {count}", exact=True).wait_for()
                    stage.wait()
                    page.keyboard.press("PageDown")
                times.append(time.perf_counter())
            size = f"{path.stat().st_size / 1e6:.0f}"
            rows.append([label, size, f"{peak.megabytes:.0f}", *(f"{seconds:.1f}" for seconds in np.diff(times))])
    print_table(["Deck", "MB", "Peak MB", "Seconds to open", "To save", "To show all"], rows)


def refusals() -> None:
    async def refusal(port: int, file: File) -> float:
        async with visiting(port, "feature_scaling") as visitor:
            await visitor.upload(*digit_csv(20, 3))  # so that loading the reader is not in the time
            started = time.perf_counter()
            try:
                await visitor.upload(*file)
            except Refused:
                return time.perf_counter() - started
            raise RuntimeError(f"{file[0]} was not refused")

    rows = []
    for label, make in TOO_LARGE.items():
        file = make()
        with Server() as server, Peak(server) as peak:
            seconds = asyncio.run(refusal(server.port, file))
        rows.append([label, f"{len(file[1]) / 1e6:.1f}", f"{seconds:.2f}", f"{peak.megabytes:.0f}"])
    print_table(["Past a limit", "MB", "Seconds to the refusal", "Peak MB"], rows)


def main() -> None:
    parts: list[Callable[[], None]] = [alone, together, decks, refusals]
    for part in [part for part in parts if part.__name__ in sys.argv] or parts:
        part()


if __name__ == "__main__":
    main()
