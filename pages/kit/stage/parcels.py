"""Long messages cross in short pieces, so that a slow line stays alive. web/parcels.js is the other side.

A long request comes as `parcels`: first its JSON, then each blob that the JSON names as {"parcel": id}.
The answer is `held`, the bytes received of each, until all are whole.
A reply longer than the request's `room` goes as a `long` head, a newline and a piece; `more` asks for the next.
"""

import base64
import json
import uuid
from collections.abc import Callable, Collection
from typing import Any

from pages.kit.scene.codec import LARGEST_FILE, LARGEST_TABLE

from .wire import Message, encode

LARGEST_REQUEST = LARGEST_FILE + 10 * 2**20  # with the scene that goes along
KEPT_BYTES = 2 * LARGEST_TABLE


class Parcels:
    """One connection's parcels. The latest blobs are kept, so naming one again costs nothing."""

    def __init__(self) -> None:
        self._held: dict[str, bytearray] = {}  # the most recently used is last
        self._replies: dict[str, bytes] = {}  # at most one

    def answer(self, message: Message, respond: Callable[[Message], Message], head: Message) -> bytes:
        """The bytes that answer one message, each beginning with `head`. `respond` sees only whole requests."""
        if "more" in message:
            return self._piece(head, message["more"]["id"], message["more"]["at"], message["room"])
        request = message
        if parcels := message.get("parcels"):
            if sum(max(parcel["size"], 0) for parcel in parcels) > LARGEST_REQUEST:
                return encode(head | {"too_large": LARGEST_FILE})
            held = [self._receive(parcel) for parcel in parcels]
            self._trim(spare={parcel["id"] for parcel in parcels})
            if held != [parcel["size"] for parcel in parcels]:
                return encode(head | {"held": held})
            request = self._put_together(*parcels)
            self._trim()
        reply = encode(head | respond(request))
        self._replies = {}
        if len(reply) <= message.get("room", len(reply)):
            return reply
        key = uuid.uuid4().hex
        self._replies[key] = reply
        return self._piece(head, key, 0, message["room"])

    def _receive(self, parcel: Message) -> int:
        """A piece that is repeated, or that follows one which never came, changes nothing."""
        content = self._held[parcel["id"]] = self._held.pop(parcel["id"], bytearray())
        if parcel["at"] == len(content):
            content += base64.b64decode(parcel["piece"])
        del content[max(parcel["size"], 0) :]
        return len(content)

    def _put_together(self, request: Message, *blobs: Message) -> Message:
        named = {blob["id"]: blob for blob in blobs}

        def filled(value: dict[str, Any]) -> Any:
            if not (blob := named.get(str(value.get("parcel")))):
                return value
            content = self._held[blob["id"]]
            return content.decode() if blob.get("text") else bytes(content)

        return json.loads(self._held.pop(request["id"]), object_hook=filled)

    def _trim(self, spare: Collection[str] = ()) -> None:
        room = KEPT_BYTES
        for key, content in reversed(list(self._held.items())):
            if key in spare:
                continue
            if len(content) <= room:
                room -= len(content)
            else:
                del self._held[key]

    def _piece(self, head: Message, key: str, at: int, room: int) -> bytes:
        if key not in self._replies:
            return encode(head | {"lost": True})
        reply = self._replies[key]
        if at + room >= len(reply):
            del self._replies[key]
        return encode(head | {"long": {"id": key, "size": len(reply)}}) + b"\n" + reply[at : at + room]
