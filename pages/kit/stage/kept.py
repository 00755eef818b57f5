"""What the server keeps of one visitor's data between requests. It only saves work, and may be dropped at any time."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..protocol import Request, Values
from ..scene import Dataset
from ..scene.dataset import UndrawnRows


class Kept:
    def __init__(self) -> None:
        self.drop_rows()

    def drop_rows(self) -> None:
        self.undrawn_by_key: Mapping[str, UndrawnRows] = {}
        self.drop_results()

    def drop_results(self) -> None:
        self.data: tuple[Any, Dataset] | None = None  # the latest, as it was sent and as it was parsed
        self.results: dict[str, Any] = {}  # what lessons keep in their workspace

    @property
    def row_bytes(self) -> int:
        return sum(undrawn.rows.nbytes for undrawn in self.undrawn_by_key.values())

    def take_rows(self, request: Request) -> None:
        """Hold the undrawn rows that it names and no others. Those that it brings are taken out, to free the text."""
        named, brought = large_data_in(request), request.undrawn
        self.hold({key: undrawn for key, undrawn in self.undrawn_by_key.items() if key in named})
        for key in named.keys() & brought.keys() - self.undrawn_by_key.keys():
            undrawn = UndrawnRows.unpack(brought.pop(key))
            self.hold({**self.undrawn_by_key, undrawn.key: undrawn})

    def hold(self, undrawn_by_key: Mapping[str, UndrawnRows]) -> None:
        self.undrawn_by_key, data = undrawn_by_key, self.data
        if data and data[1].undrawn and data[1].undrawn.key not in undrawn_by_key:
            self.data = None


def large_data_in(request: Request) -> dict[str, Values]:
    """The unchecked `data` of its scene and of its command's, by the key of their undrawn rows."""
    found = {}
    for scene in request.scene, request.command and request.command.args.get("scene"):
        with suppress(KeyError, TypeError):  # a lesson will say what is wrong with it
            if scene and (data := scene["data"])["bulk"] is not None:
                found[str(data["bulk"])] = data
    return found
