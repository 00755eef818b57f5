"""Long messages cross in short pieces, so a slow line stays alive. web/transport/parcels.js is the other side."""

import io
import json
import uuid
from collections.abc import Sequence

from ..protocol import Piece, Reply, Request, malformed, read
from ..scene.codec import LARGEST_FILE, LARGEST_TABLE
from .wire import encode

LARGEST_REQUEST = LARGEST_FILE + 10 * 2**20  # with the scene that goes along
KEPT_BYTES = 2 * LARGEST_TABLE


class Inbox:
    """One connection's parcels. The latest blobs are kept, so naming one again costs nothing."""

    def __init__(self) -> None:
        # A BytesIO grows in place, and hands over its bytes without a copy.
        self._arriving: dict[str, io.BytesIO] = {}
        self._kept: dict[str, io.BytesIO] = {}  # the most recently used is last

    @property
    def arriving_bytes(self) -> int:
        return sum(content.tell() for content in self._arriving.values())

    @property
    def kept_bytes(self) -> int:
        return sum(content.tell() for content in self._kept.values())

    def drop_arriving(self) -> None:
        self._arriving = {}

    def drop_kept(self) -> None:
        self._kept = {}

    def held(self, parcels: Sequence[Piece]) -> list[int]:
        known = self._kept | self._arriving
        return [known[parcel.id].tell() if parcel.id in known else 0 for parcel in parcels]

    def receive(self, parcels: Sequence[Piece]) -> None:
        """A piece that is repeated, or that follows one which never came, changes nothing."""
        known = self._kept | self._arriving
        self._arriving = {parcel.id: known.pop(parcel.id, io.BytesIO()) for parcel in parcels}
        self._keep(known)
        for parcel in parcels:
            content = self._arriving[parcel.id]
            if parcel.at == content.tell() and (lacking := parcel.size - content.tell()) > 0:
                content.write(parcel.piece[:lacking])

    def request(self) -> Request:
        """The request that has arrived whole, with the bytes of each blob in its place."""
        blobs = {key: content.getvalue() for key, content in self._arriving.items()}
        text = blobs.pop(next(iter(blobs)))
        try:
            return read(json.loads(text, object_hook=lambda value: blobs.get(str(value.get("parcel")), value)), Request)
        except (ValueError, RecursionError) as error:
            raise malformed() from error

    def put_away(self) -> None:
        """The request is being answered, and only its blobs can be named again."""
        self._keep(self._kept | dict(list(self._arriving.items())[1:]))
        self._arriving = {}

    def _keep(self, blobs: dict[str, io.BytesIO]) -> None:
        room = KEPT_BYTES
        for key, content in reversed(list(blobs.items())):
            if content.tell() <= room:
                room -= content.tell()
            else:
                del blobs[key]
        self._kept = blobs


class Outbox:
    """One connection's long reply, until its last piece has gone."""

    def __init__(self) -> None:
        self._replies: dict[str, bytes] = {}  # at most one

    @property
    def size(self) -> int:
        return sum(map(len, self._replies.values()))

    def drop(self) -> None:
        self._replies = {}

    def first_piece(self, head: Reply, reply: bytes, room: int) -> bytes:
        if len(reply) <= room:
            return reply
        key = uuid.uuid4().hex
        self._replies = {key: reply}
        return self.piece(head, key, 0, room)

    def piece(self, head: Reply, key: str, at: int, room: int) -> bytes:
        if (reply := self._replies.get(key)) is None:
            return encode(head | {"lost": True})
        if at + room >= len(reply):
            self.drop()
        return encode(head | {"long": {"id": key, "size": len(reply)}}) + b"\n" + reply[at : at + room]
