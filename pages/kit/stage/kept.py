"""What the server keeps of one visitor's data between requests. It only saves work, and may be dropped at any time."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pages.kit.scene import Dataset
from pages.kit.scene.dataset import Bulk
from pages.kit.scratch import Scratch

from .wire import Message


class Kept:
    def __init__(self) -> None:
        self.drop_rows()

    def drop_rows(self) -> None:
        self.bulks: Mapping[str, Bulk] = {}
        self.drop_results()

    def drop_results(self) -> None:
        self.data: tuple[Any, Dataset] | None = None  # the latest, as it was sent and as it was parsed
        self.scratch = Scratch()

    @property
    def row_bytes(self) -> int:
        return sum(bulk.rows.nbytes for bulk in self.bulks.values())

    def take_rows(self, request: Message) -> None:
        """Hold the bulks that it names and no others. One that it brings is taken out of it, to free the text."""
        named, brought = large_data_in(request), request.get("bulks", {})
        self.hold({key: bulk for key, bulk in self.bulks.items() if key in named})
        for key in named.keys() & brought.keys() - self.bulks.keys():
            bulk = Bulk.unpack(brought.pop(key))
            self.hold({**self.bulks, bulk.key: bulk})

    def hold(self, bulks: Mapping[str, Bulk]) -> None:
        self.bulks, data = bulks, self.data
        if data and data[1].bulk and data[1].bulk.key not in bulks:
            self.data = None


def large_data_in(request: Message) -> dict[str, Message]:
    """The unchecked `data` of its scene and of its command's, by the key of their undrawn rows."""
    found = {}
    for holder in request, request.get("command", {}).get("args"):
        with suppress(KeyError, TypeError):  # a lesson will say what is wrong with it
            if (data := holder["scene"]["data"])["bulk"] is not None:
                found[str(data["bulk"])] = data
    return found
