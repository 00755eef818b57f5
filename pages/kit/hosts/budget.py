"""One budget for all that the server holds of its visitors' data, in bytes. docs/architecture.md gives the reasons.

What is in use is pinned, and waits its turn in a lane if it is large. All else is dropped when room is short.
"""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary, WeakSet

MB = 10**6
SMALL = 4 * MB  # up to here nothing waits, and nothing is dropped while something larger can be
PLACE_SECONDS = 5  # a place in line is kept this long for a browser that has to ask again


@dataclass(eq=False)
class Lane:
    """What it has pinned fits in `room`, except that one holding of any size may have it alone."""

    room: int
    # In order of arrival: what each wants, and when its place lapses.
    line: WeakKeyDictionary["Holding", tuple[int, float]] = field(default_factory=WeakKeyDictionary)


@dataclass(eq=False)
class Holding:
    """Something of one visitor's. It leaves the budget when its owner is freed."""

    drop: Callable[[], None]  # any visitor's thread may call it
    lane: Lane | None = None
    size: int = 0
    pinned_until: float = -math.inf  # once past, this is when it was last used


class Budget:
    def __init__(
        self,
        total: int = 400 * MB,
        idle: int = 200 * MB,  # one largest dataset with its results and its file
        arrivals: int = 45 * MB,
        work: int = 110 * MB,
        patience: float = 0.5,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.total, self.idle, self.arrivals, self.work = total, idle, Lane(arrivals), Lane(work)
        self._patience, self._clock = patience, clock
        self._holdings: WeakSet[Holding] = WeakSet()
        self._changed = threading.Condition()

    @property
    def used(self) -> int:
        with self._changed:
            return sum(holding.size for holding in self._holdings)

    def take(self, holding: Holding, size: int) -> bool:
        """Pin `size` bytes if their turn comes within a moment. If not, ask again soon to keep the place in line."""
        with self._changed:
            if not self._changed.wait_for(lambda: self._has_turn(holding, size), self._patience):
                return False
            self.keep(holding, size, math.inf)
            return True

    def keep(self, holding: Holding, size: int, seconds: float = 0) -> None:
        """Count what is there already, and pin it for `seconds`. It gives up any place in line."""
        with self._changed:
            holding.size, holding.pinned_until = size, self._clock() + seconds
            (self._holdings.add if size else self._holdings.discard)(holding)
            if holding.lane:
                holding.lane.line.pop(holding, None)
            self._changed.notify_all()

    def make_room(self) -> bool:
        """Drop what has been idle longest until the rest fits. Returns whether anything went."""
        with self._changed:
            idle = [holding for holding in self._holdings if holding.pinned_until <= self._clock()]
            excess = max(self.used - self.total, sum(holding.size for holding in idle) - self.idle)
            if excess <= 0:
                return False
            for holding in sorted(idle, key=lambda it: (it.size <= SMALL, it.pinned_until)):
                if excess > 0:
                    excess -= holding.size
                    holding.size = 0
                    self._holdings.discard(holding)
                    holding.drop()
            return bool(idle)

    def _has_turn(self, holding: Holding, size: int) -> bool:
        lane, now = holding.lane, self._clock()
        if lane is None or size <= SMALL or (holding.pinned_until > now and size <= holding.size):
            return True
        holding.pinned_until = min(holding.pinned_until, now)  # or two that wait to grow would wait for each other
        lane.line[holding] = size, now + PLACE_SECONDS
        ahead = [other.size for other in self._holdings if other.lane is lane and other.pinned_until > now]
        for other, (wanted, lapses) in list(lane.line.items()):
            if other is holding:
                break
            if lapses > now:
                ahead.append(wanted)
            else:
                del lane.line[other]
        return sum(ahead) + size <= lane.room or max(ahead, default=0) <= SMALL
