"""Time a job and print the figures as Markdown."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence


def median_seconds(job: Callable[[], object], budget: float = 0.3) -> float:
    """The median of as many runs as fit in `budget` seconds: at least three, so one cold run cannot count."""
    durations: list[float] = []
    deadline = time.perf_counter() + budget
    while len(durations) < 3 or time.perf_counter() < deadline:
        start = time.perf_counter()
        job()
        durations.append(time.perf_counter() - start)
    return statistics.median(durations)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (headers, ["---"] * len(headers), *rows):
        print("| " + " | ".join(str(cell) for cell in row) + " |")
    print()
