"""One visitor's time on one lesson: each request from the browser in, its reply out.

The browser owns the scene and sends it with every request.
"""

import logging
import time
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np
from msgspec import structs

from ... import core
from .. import tours
from ..course import Course
from ..frame import guided, lesson_setup, with_toolbar
from ..lesson import Args, Call
from ..picture import Picture
from ..protocol import PackedFrame, Place, Reply, Request, UploadLabel, malformed
from ..scene import Scene, codec
from ..scene.dataset import MissingRows, UndrawnRows
from ..words import Locale, Refusal, Text, say
from ..workspace import Workspace
from . import commands, reel
from .kept import Kept, large_data_in
from .wire import Parts, locale_of

_log = logging.getLogger(__name__)


class Visit:
    def __init__(self, course: Course, name: str, kept: Kept | None = None, worker: Executor | None = None) -> None:
        self.course, self.lesson = course, course.lesson(name)
        self._kept, self._worker = kept or Kept(), worker
        self._challenges: dict[int, Scene] = {}

    def answer(self, request: Request) -> Reply:
        """Never raises: a request that fails gets a `refusal`, and the browser keeps its last good scene."""
        started, locale = time.perf_counter(), locale_of(request, self.lesson.one_weight)
        if request.scene is None and request.place and request.place.index >= len(tours.guide(self.lesson.name)):
            request = structs.replace(request, place=None)  # an address may name any step
        with np.errstate(all="ignore"):
            reply = self._reply_or_refusal(request, locale)
            if "refusal" in reply and request.scene is None and not request.command:
                notice = say("stage.opened_default", cause=reply["refusal"])
                reply = self._reply_or_refusal(structs.replace(request, token=None), locale) | {"notice": notice}
        for key in "refusal", "notice":
            if isinstance(text := reply.get(key), Text):
                reply[key] = text.worded(locale)
        if request.setup:
            reply |= {
                "setup": lesson_setup(self.course, self.lesson, locale),
                "token": request.token,
                "place": request.place,
            }
        return reply | {"seconds": time.perf_counter() - started}

    def _reply_or_refusal(self, request: Request, locale: Locale) -> Reply:
        try:
            if (command := request.command) and command.name == "try_on":
                request = structs.replace(request, command=None)
                if "refusal" in (reply := self._try_on(command.args, request)):
                    return reply
            reply, new_rows = self._reply(request, locale)
            if new_rows:  # packed last, when the data that they replace has been freed
                reply["undrawn"] = {new_rows.key: new_rows.packed()}
            return reply
        except MissingRows:
            missing = [key for key in large_data_in(request) if key not in self._kept.undrawn_by_key]
            return {"refusal": say("stage.rows_lost"), "needs_undrawn": missing}
        except Refusal as refusal:
            return {"refusal": refusal.message()}
        except core.InputError as error:
            return {"refusal": say("stage.cannot_compute", cause=say(f"causes.{error.cause}"))}
        except Exception:
            _log.exception("%s could not answer", self.lesson.name)
            return {"refusal": say("stage.failed")}

    def _try_on(self, args: Args, request: Request) -> Reply:
        """Draw a scene in another lesson, so that a bad one is refused where the user is."""
        if args.get("lesson") not in self.course.names:
            raise malformed()
        # The two scenes may have the same rows, which then cross only once. Their results are not to mix.
        aside = Kept()
        aside.hold(self._kept.undrawn_by_key)
        there = structs.replace(request, scene=args["scene"], place=None, setup=False)
        reply = Visit(self.course, args["lesson"], aside).answer(there)
        self._kept.hold({**self._kept.undrawn_by_key, **aside.undrawn_by_key})
        return reply

    def _reply(self, request: Request, locale: Locale) -> tuple[Reply, UndrawnRows | None]:
        parts, new_rows = Parts(locale), None
        reply: Reply = {}
        scene = sent = self._scene_of(request)
        work = Workspace(kept=self._kept.results, idle=request.idle, worker=self._worker)

        def frame_of(shown: Scene) -> PackedFrame:
            return parts.frame(self._picture(shown, work, request.place, reply.get("upload", request.upload)))

        if not request.only_ahead:
            with reel.urgent(not request.idle):
                if command := request.command:
                    call = Call(self.lesson, scene, commands.GivenArgs(command.args), locale, work)
                    scene, reply = commands.run(command.name, call, self._kept.undrawn_by_key)
                plain = scene.dump()
                reply |= {"frame": frame_of(scene), "link": codec.to_token(self.lesson.name, plain)}
            if scene is not sent or request.scene is None:
                reply["scene"] = plain
            if (undrawn := scene.data.undrawn) and undrawn.key not in large_data_in(request):
                new_rows = undrawn
            self._kept.hold({undrawn.key: undrawn} if undrawn else {})
        if request.ahead:
            reply["ahead"] = reel.ahead(self.lesson, scene, request.ahead, frame_of)
        return reply | {"parts": parts.texts()}, new_rows

    def _scene_of(self, request: Request) -> Scene:
        kept, raw, token = self._kept, request.scene, request.token
        kept.take_rows(request)
        if raw is None and request.place:
            return commands.scene_at(self.lesson, request.place)
        if raw is None:
            return self.lesson.parse(codec.from_token(self.lesson.name, token), {}) if token else self.lesson.default
        # Handing back the same Dataset keeps what lessons have computed from it.
        known = kept.data[1] if kept.data and kept.data[0] == raw.get("data") else None
        scene: Scene = self.lesson.parse(raw, kept.undrawn_by_key, known)
        kept.data = raw["data"], scene.data
        return scene

    def _picture(self, scene: Scene, work: Workspace, place: Place | None, upload: UploadLabel | None) -> Picture:
        picture = self.lesson.draw(scene, work)
        if place is None:
            return with_toolbar(picture, self.lesson, scene, upload)
        if (step := commands.step_at(self.lesson.name, place)).goal:
            if place.index not in self._challenges:
                self._challenges[place.index] = tours.scene_of(self.lesson, step)
            won = tours.is_won(step, self._challenges[place.index], scene, picture.facts)
            picture = replace(picture, facts={**picture.facts, "won": won})
        return guided(with_toolbar(picture, self.lesson, scene, upload), step, place)
