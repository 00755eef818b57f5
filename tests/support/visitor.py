"""A visitor without a browser, over Streamlit's own WebSocket protocol. It sends what parcels.js would."""

import asyncio
import base64
import random
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import msgspec
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

Message = dict[str, Any]

LOST_AFTER = 10
# As in parcels.js. On loopback, its pacing goes from the first size straight to the largest.
FIRST, LARGEST, REPLY_FACTOR = 2**18, 2**21, 4


class Refused(Exception):
    pass


class Parcel:
    def __init__(self, content: bytes) -> None:
        self.content, self.name = content, uuid.uuid4().hex
        self.at = 0  # how much the server last said it held


class Visitor:
    def __init__(self, socket: ClientConnection | None, lesson: str) -> None:
        self.socket, self.lesson = socket, lesson
        self.scene: Message = {}
        self.resends = 0  # of rows that the server had dropped
        self._undrawn: dict[str, Parcel] = {}
        self._seq = 0
        self._widget = self._fragment = ""

    async def ask(self, **request: Any) -> Message:
        if self.scene:
            request["scene"] = self.scene
        reply = await self._carry(request)
        if keys := reply.get("needs_undrawn"):
            self.resends += 1
            reply = await self._carry(request | {"undrawn": {key: self._undrawn[key] for key in keys}})
        if "refusal" in reply:
            raise Refused(reply["refusal"])
        self._undrawn |= {key: Parcel(packed.encode()) for key, packed in reply.get("undrawn", {}).items()}
        self.scene = reply.get("scene", self.scene)
        return reply

    async def upload(self, name: str, content: bytes, **args: Any) -> Message:
        given = {"files": [{"name": name, "content": Parcel(content)}], "upload": {"id": "upload:1", "name": name}}
        reply = await self.ask(command={"name": "upload", "args": given | args})
        if "scene" not in reply:
            raise Refused(reply["notice"])
        return reply

    async def finish(self) -> None:
        """Until the picture's long work is done."""
        while (await self.ask(idle=True))["frame"]["unfinished"]:
            pass

    async def move(self) -> Message:
        rows = self.scene["data"]["rows"]
        if not rows:
            rows.append([1.0, 1.0, 0.0, 0.0])
        left, right = self.scene["view"][:2]
        random.choice(rows)[0] += random.uniform(-0.001, 0.001) * (right - left)
        return await self.ask()

    async def edit(self) -> float:
        """Move a point, and return the milliseconds until its picture arrives; infinity if it never does."""
        started = time.perf_counter()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.move(), LOST_AFTER)
            return 1000 * (time.perf_counter() - started)
        return float("inf")

    async def _carry(self, request: Message) -> Message:
        reply = await self._send(request)
        if long := reply.get("long"):
            whole = bytearray(reply["piece"])
            while len(whole) < long["size"] and "lost" not in reply:
                reply = await self.exchange({"more": {"id": long["id"], "at": len(whole)}, "room": LARGEST})
                whole += reply.get("piece", b"")
            return await self._carry(request) if "lost" in reply else msgspec.json.decode(whole)
        return reply

    async def _send(self, request: Message) -> Message:
        blobs: list[Parcel] = []

        def named(blob: Parcel) -> Message:
            blobs.append(blob)
            return {"parcel": blob.name}

        text = msgspec.json.encode(request, enc_hook=named)
        if not blobs and len(text) <= FIRST:
            while "waiting" in (reply := await self.exchange(request | {"room": REPLY_FACTOR * FIRST})):
                pass
            return reply
        parcels, room, waiting = [Parcel(text), *blobs], FIRST, False
        while True:
            pieces = _next_pieces(parcels, 0 if waiting else room)
            reply = await self.exchange({"parcels": pieces, "room": REPLY_FACTOR * room})
            for index, parcel in enumerate(parcels):
                parcel.at = reply["held"][index] if "held" in reply else len(parcel.content)
            if "held" not in reply:
                return reply
            room, waiting = LARGEST, "waiting" in reply

    async def exchange(self, request: Message) -> Message:
        """One message each way. The first opens the page."""
        assert self.socket
        message = BackMsg()
        state = message.rerun_script
        state.page_name = self.lesson
        if self._widget:
            self._seq += 1
            value = msgspec.json.encode({"request": {"seq": self._seq, **request}}).decode()
            state.fragment_id = self._fragment
            state.widget_states.widgets.add(id=self._widget, json_value=value)
        await self.socket.send(message.SerializeToString())
        while True:
            delta = ForwardMsg.FromString(await self.socket.recv(decode=False)).delta
            if (component := delta.new_element.bidi_component).id:
                self._widget, self._fragment = component.id, delta.fragment_id
                if (reply := decoded(component.bytes))["seq"] == self._seq:
                    return reply


def decoded(data: bytes) -> Message:
    head, _, piece = data.partition(b"\n")
    return msgspec.json.decode(head) | ({"piece": piece} if piece else {})


def _next_pieces(parcels: list[Parcel], room: int) -> list[Message]:
    pieces = []
    for parcel in parcels:
        piece = parcel.content[parcel.at : parcel.at + room]
        room -= len(piece)
        place = {"id": parcel.name, "at": parcel.at, "size": len(parcel.content)}
        pieces.append(place | {"piece": base64.b64encode(piece).decode()})
    return pieces


@asynccontextmanager
async def visiting(port: int, lesson: str) -> AsyncIterator[Visitor]:
    url, protocols = f"ws://127.0.0.1:{port}/_stcore/stream", [Subprotocol("streamlit")]
    async with connect(url, subprotocols=protocols, max_size=None, proxy=None, ping_interval=None) as socket:
        visitor = Visitor(socket, lesson)
        await visitor.ask()
        yield visitor
