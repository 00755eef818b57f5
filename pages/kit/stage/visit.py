"""One visitor's time on one lesson: each request from the browser in, its reply out.

The browser owns the scene and sends it with every request.
"""

import logging
import time
from dataclasses import replace
from typing import Any

import numpy as np

from core import InputError
from pages.kit import tours
from pages.kit.frame import lesson_setup, with_toolbar
from pages.kit.lesson import Lesson
from pages.kit.picture import Picture
from pages.kit.scene import Scene, codec
from pages.kit.scene.dataset import MissingBulk
from pages.kit.scratch import using
from pages.kit.words import Refusal, say, speaking

from . import commands, reel
from .kept import Kept, large_data_in
from .wire import Message, Parts, voice_of

_log = logging.getLogger(__name__)


class Visit:
    def __init__(self, lesson: Lesson[Any], kept: Kept | None = None) -> None:
        self.lesson = lesson
        self._kept = kept or Kept()
        self._challenges: dict[int, Scene] = {}

    def answer(self, request: Message) -> Message:
        """Never raises: a request that fails gets a `refusal`, and the browser keeps its last good scene."""
        started = time.perf_counter()
        scratch = self._kept.scratch
        scratch.idle = bool(request.get("idle"))
        with (
            speaking(voice_of(request, self.lesson.one_weight)),
            using(scratch),
            np.errstate(all="ignore"),
        ):
            reply = self._reply_or_refusal(request)
            if "refusal" in reply and "scene" not in request:
                notice = say("stage.opened_default", cause=reply["refusal"])
                reply = self._reply_or_refusal({**request, "token": None}) | {"notice": notice}
            if request.get("setup"):
                reply |= {"setup": lesson_setup(self.lesson), "token": request.get("token")}
        return reply | {"seconds": time.perf_counter() - started}

    def _reply_or_refusal(self, request: Message) -> Message:
        try:
            reply = self._reply(request)
            if bulk := reply.pop("new_bulk", None):  # packed last, when the data that it replaces has been freed
                reply["bulks"] = {bulk.key: bulk.packed()}
            return reply
        except MissingBulk:
            missing = [key for key in large_data_in(request) if key not in self._kept.bulks]
            return {"refusal": say("stage.rows_lost"), "needs_bulks": missing}
        except Refusal as refusal:
            return {"refusal": refusal.message()}
        except InputError as error:
            return {"refusal": say("stage.cannot_compute", cause=say(f"causes.{error.cause}"))}
        except Exception:
            _log.exception("%s could not answer", self.lesson.name)
            return {"refusal": say("stage.failed")}

    def _reply(self, request: Message) -> Message:
        parts = Parts()
        reply: Message = {}
        scene = sent = self._scene_of(request)

        def frame_of(shown: Scene) -> Message:
            upload = reply.get("upload", request.get("upload"))
            return parts.frame(with_toolbar(self._picture(shown, request.get("step")), self.lesson, shown, upload))

        if not request.get("only_ahead"):
            with reel.urgent(not request.get("idle")):
                if "command" in request:
                    reply = commands.run(self.lesson, scene, request["command"], self._kept.bulks)
                    scene = reply.pop("scene", scene)
                plain = scene.dump()
                reply |= {"frame": frame_of(scene), "link": codec.to_token(self.lesson.name, plain)}
            if scene is not sent or "scene" not in request:
                reply["scene"] = plain
            if (bulk := scene.data.bulk) and bulk.key not in large_data_in(request):
                reply["new_bulk"] = bulk
            self._kept.hold({bulk.key: bulk} if bulk else {})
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
        scene: Scene = self.lesson.parse(raw, kept.bulks, known)
        kept.data = raw["data"], scene.data
        return scene

    def _picture(self, scene: Scene, step: int | None) -> Picture:
        picture = self.lesson.draw(scene)
        if step is not None and "goal" in (challenge := tours.guide(self.lesson.name)[step]):
            if step not in self._challenges:
                self._challenges[step] = tours.scene_of(self.lesson, challenge)
            won = tours.is_won(challenge, self._challenges[step], scene, picture.facts)
            picture = replace(picture, facts={**picture.facts, "won": won})
        return picture
