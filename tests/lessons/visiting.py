"""Talk to a lesson as the browser does, without one."""

import base64
import json
import re

import numpy as np
from markupsafe import Markup

from pages.kit.protocol import Request, read
from pages.kit.scene import Dataset
from pages.kit.stage.visit import Visit
from pages.kit.stage.wire import encode
from pages.kit.words import Refusal
from pages.lessons import COURSE


def worded(value):
    """Part of a picture as the browser gets it, in English."""
    return json.loads(encode(value))


class Visitor:
    def __init__(self, name, **voice):
        self.lesson = COURSE.lesson(name)
        self.visit = Visit(COURSE, name)
        self.voice = voice
        self.ask({"setup": True})

    def ask(self, request):
        try:
            reply = self.reply = worded(self.visit.answer(read(worded(self.voice | request), Request)))
        except Refusal as refusal:  # as its host would answer
            reply = self.reply = {"refusal": str(refusal)}
        self.scene = reply.get("scene", request.get("scene"))
        if reply.get("frame", {}).get("unfinished"):
            reply |= self.ask({"scene": self.scene, "idle": True})
        return reply

    def command(self, name, **args):
        return self.ask({"scene": self.scene, "command": {"name": name, "args": args}})

    def set(self, **values):
        return self.ask({"scene": self.scene | values})

    def upload(self, *paths, **args):
        files = [{"name": path.name, "content": base64.b64encode(path.read_bytes()).decode()} for path in paths]
        return self.command("upload", files=files, upload={"id": f"{paths[0]}/0", "name": paths[0].name}, **args)

    def choose(self, example):
        self.scene = self.scene | {"example": example}
        return self.command("example")

    def use(self, control, value):
        """Set a control as the stage does: its field, then its command if it has one."""
        name, *cell = control["path"].split(".")
        if cell:
            rows = [list(row) for row in self.scene[name]]
            rows[int(cell[0])][int(cell[1])] = value
            value = rows
        self.scene = self.scene | {name: value}
        return self.command(control["then"]) if control.get("then") else self.set()

    def items(self, cell=None):
        """The controls and texts of one cell, or of all."""
        cells = self.reply["frame"]["cells"]
        parts = (
            json.loads(self.reply["parts"][place]) for name in ([cell] if cell else cells) for place in cells[name]
        )
        return [item for part in parts for item in part.get("items", [part]) if "type" in item]

    def control(self, path):
        (found,) = (item for item in self.items() if item.get("path") == path and item["type"] != "tool")
        return found

    def parsed(self):
        return self.lesson.parse(self.scene, {})

    def words(self):
        return Markup(self.text()).striptags()

    def text(self):
        """All the HTML in the last picture."""
        return " ".join(_texts([json.loads(part) for part in self.reply["parts"]]))

    def readout(self, name):
        return json.loads(re.search(f'data-readout="{name}" data-value="(.*?)"', self.text())[1])


def picture_of(visitor):
    return visitor.lesson.finished(visitor.parsed())


def load(visitor, X, y, names=None):
    names = names or [f"c{j}" for j in range(np.shape(X)[1] + 1)]
    data = Dataset.of(X, y, names, origin="upload")
    visitor.command("carry", scene={"data": data.dump()})


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for part in value if isinstance(value, list) else (v for k, v in value.items() if k != "field"):
            yield from _texts(part)
