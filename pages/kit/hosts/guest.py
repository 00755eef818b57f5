"""One connection's dealings with the budget: each message waits its turn, and what it leaves behind is counted."""

import math
import threading
from collections.abc import Callable
from contextlib import nullcontext

from ..protocol import Message, Reply, Request, Values, read
from ..scene.codec import LARGEST_FILE
from ..stage.kept import Kept
from ..stage.parcels import LARGEST_REQUEST, Inbox, Outbox
from ..stage.wire import encode, locale_of
from ..words import Refusal
from . import heap
from .budget import Budget, Holding
from .weights import brings_data, bytes_needed, cached_bytes

PIECE_SECONDS = 30  # Streamlit drops a connection that is silent for longer

Respond = Callable[[Request], Reply]


class Guest:
    def __init__(self, budget: Budget) -> None:
        self.kept = Kept()
        self._budget, self._inbox, self._outbox = budget, Inbox(), Outbox()
        self._arriving = Holding(self._inbox.drop_arriving, budget.arrivals)
        self._blobs = Holding(self._inbox.drop_kept)
        self._rows = Holding(self.kept.drop_rows)
        self._work = Holding(self.kept.drop_results, budget.work)
        self._reply = Holding(self._outbox.drop, budget.work)
        self._answering = threading.Lock()  # after a reconnection, Streamlit starts a run beside the one before

    def turn_page(self) -> Kept:
        """What is kept for the next lesson, which starts with nothing."""
        with self._answering:
            self.kept.drop_rows()
        return self.kept

    def answer(self, raw: Values, respond: Respond, head: Reply) -> bytes:
        """The bytes that answer one message, each beginning with `head`. `respond` sees only whole requests."""
        with self._answering:
            try:
                message = read(raw, Message)
                if more := message.more:
                    self._budget.keep(self._reply, self._outbox.size, math.inf)
                    return self._outbox.piece(head, more.id, more.at, message.room)
                self._outbox.drop()
                self._budget.keep(self._reply, 0)
                if message.parcels:
                    return self._receive(message, respond, head)
                self._budget.keep(self._arriving, self._inbox.arriving_bytes)  # the browser has moved on
                if not self._has_turn(message):
                    return encode(head | {"waiting": True})
                return self._work_on(message, respond, head, message.room)
            except Refusal as refusal:
                return encode(head | {"refusal": refusal.message()}, locale_of(Request(lang=raw.get("lang"))))
            finally:
                self._budget.keep(self._reply, self._outbox.size, PIECE_SECONDS)
                self._make_room()

    def _receive(self, message: Message, respond: Respond, head: Reply) -> bytes:
        parcels, inbox, budget = message.parcels, self._inbox, self._budget
        size = sum(parcel.size for parcel in parcels)
        if size > LARGEST_REQUEST:
            return encode(head | {"too_large": LARGEST_FILE})
        # Room for the whole is taken at once, so a request that has begun can always finish.
        if not budget.take(self._arriving, size):
            return encode(head | {"held": inbox.held(parcels), "waiting": True})
        try:
            inbox.receive(parcels)
            budget.keep(self._blobs, inbox.kept_bytes)
            if (held := inbox.held(parcels)) != [parcel.size for parcel in parcels]:
                return encode(head | {"held": held})
            if not self._has_turn(request := inbox.request()):
                return encode(head | {"held": held, "waiting": True})
            inbox.put_away()
            parcels.clear()  # their pieces are in the request now
            size = 0
            return self._work_on(request, respond, head, message.room)
        finally:
            budget.keep(self._blobs, inbox.kept_bytes)
            budget.keep(self._arriving, size, PIECE_SECONDS)

    def _make_room(self) -> None:
        if self._budget.make_room():
            heap.give_back()

    def _has_turn(self, request: Request) -> bool:
        return self._budget.take(self._work, bytes_needed(request, self.kept.undrawn_by_key))

    def _work_on(self, request: Request, respond: Respond, head: Reply, room: int) -> bytes:
        kept, budget = self.kept, self._budget
        try:
            budget.keep(self._rows, kept.row_bytes, math.inf)
            self._make_room()
            if brings_data(request):
                kept.drop_results()
            is_alone = 2 * self._work.size > budget.work.room  # no other such request can be under way
            with heap.sparing() if is_alone else nullcontext():
                reply = encode(head | respond(request))
            return self._outbox.first_piece(head, reply, room or len(reply))
        finally:
            # The reply takes over its part of the lane before the next in line can.
            budget.keep(self._reply, self._outbox.size, PIECE_SECONDS)
            budget.keep(self._work, cached_bytes(kept))
            budget.keep(self._rows, kept.row_bytes)  # last, so that they outlast what can be computed from them
