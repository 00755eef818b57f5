"""One visitor's time on one lesson: each request from the browser in, its reply out.

The browser owns the scene and sends it with every request.
"""

import logging
import time
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np

from ... import core
from .. import tours
from ..course import Course
from ..frame import lesson_setup, with_toolbar
from ..lesson import Call
from ..picture import Picture
from ..scene import Scene, codec
from ..scene.dataset import MissingRows
from ..words import Locale, Refusal, Text, say
from ..workspace import Workspace
from . import commands, reel
from .kept import Kept, large_data_in
from .wire import Message, Parts, locale_of

_log = logging.getLogger(__name__)


class Visit:
    def __init__(self, course: Course, name: str, kept: Kept | None = None, worker: Executor | None = None) -> None:
        self.course, self.lesson = course, course.lesson(name)
        self._kept, self._worker = kept or Kept(), worker
        self._challenges: dict[int, Scene] = {}

    def answer(self, request: Message) -> Message:
        """Never raises: a request that fails gets a `refusal`, and the browser keeps its last good scene."""
        started, locale = time.perf_counter(), locale_of(request, self.lesson.one_weight)
        with np.errstate(all="ignore"):
            reply = self._reply_or_refusal(request, locale)
            if "refusal" in reply and "scene" not in request:
                notice = say("stage.opened_default", cause=reply["refusal"])
                reply = self._reply_or_refusal({**request, "token": None}, locale) | {"notice": notice}
        if request.get("setup"):
            reply |= {"setup": lesson_setup(self.course, self.lesson, locale), "token": request.get("token")}
        reply |= {key: text.worded(locale) for key, text in reply.items() if isinstance(text, Text)}
        return reply | {"seconds": time.perf_counter() - started}

    def _reply_or_refusal(self, request: Message, locale: Locale) -> Message:
        try:
            reply = self._reply(request, locale)
            if undrawn := reply.pop("new_rows", None):  # packed last, when the data that it replaces has been freed
                reply["bulks"] = {undrawn.key: undrawn.packed()}
            return reply
        except MissingRows:
            missing = [key for key in large_data_in(request) if key not in self._kept.undrawn_by_key]
            return {"refusal": say("stage.rows_lost"), "needs_bulks": missing}
        except Refusal as refusal:
            return {"refusal": refusal.message()}
        except core.InputError as error:
            return {"refusal": say("stage.cannot_compute", cause=say(f"causes.{error.cause}"))}
        except Exception:
            _log.exception("%s could not answer", self.lesson.name)
            return {"refusal": say("stage.failed")}

    def _reply(self, request: Message, locale: Locale) -> Message:
        parts = Parts(locale)
        reply: Message = {}
        scene = sent = self._scene_of(request)
        work = Workspace(kept=self._kept.results, idle=bool(request.get("idle")), worker=self._worker)

        def frame_of(shown: Scene) -> Message:
            upload = reply.get("upload", request.get("upload"))
            return parts.frame(
                with_toolbar(self._picture(shown, work, request.get("step")), self.lesson, shown, upload)
            )

        if not request.get("only_ahead"):
            with reel.urgent(not request.get("idle")):
                if "command" in request:
                    call = Call(self.lesson, scene, request["command"]["args"], locale, work)
                    reply = commands.run(request["command"]["name"], call, self._kept.undrawn_by_key)
                    scene = reply.pop("scene", scene)
                plain = scene.dump()
                reply |= {"frame": frame_of(scene), "link": codec.to_token(self.lesson.name, plain)}
            if scene is not sent or "scene" not in request:
                reply["scene"] = plain
            if (undrawn := scene.data.undrawn) and undrawn.key not in large_data_in(request):
                reply["new_rows"] = undrawn
            self._kept.hold({undrawn.key: undrawn} if undrawn else {})
        if "ahead" in request:
            reply["ahead"] = reel.ahead(self.lesson, scene, request["ahead"], frame_of)
        return reply | {"parts": parts.texts()}

    def _scene_of(self, request: Message) -> Scene:
        kept = self._kept
        kept.take_rows(request)
        if "scene" not in request:
            token = request.get("token")
            return self.lesson.parse(codec.from_token(self.lesson.name, token), {}) if token else self.lesson.default
        raw = request["scene"]
        # Handing back the same Dataset keeps what lessons have computed from it.
        known = kept.data[1] if kept.data and kept.data[0] == raw["data"] else None
        scene: Scene = self.lesson.parse(raw, kept.undrawn_by_key, known)
        kept.data = raw["data"], scene.data
        return scene

    def _picture(self, scene: Scene, work: Workspace, step: int | None) -> Picture:
        picture = self.lesson.draw(scene, work)
        if step is not None and "goal" in (challenge := tours.guide(self.lesson.name)[step]):
            if step not in self._challenges:
                self._challenges[step] = tours.scene_of(self.lesson, challenge)
            won = tours.is_won(challenge, self._challenges[step], scene, picture.facts)
            picture = replace(picture, facts={**picture.facts, "won": won})
        return picture
