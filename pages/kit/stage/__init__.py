"""The stage: one component that draws pictures and reports gestures. This file is its Streamlit side."""

import hashlib
import json
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import plotly
import streamlit as st
from streamlit import runtime
from streamlit.components import v1, v2
from streamlit.runtime.scriptrunner import get_script_run_ctx
from threadpoolctl import threadpool_limits

from pages.kit.frame import LESSONS, home_setup, script_of
from pages.kit.lesson import Lesson

from . import heap
from .assets import PLOTLY, WEB
from .budget import Budget
from .guest import Guest
from .sweeper import Sweeper
from .trial import with_trials
from .visit import Visit
from .wire import Message, voice_of

_budget = Budget()


def show(lesson: Lesson[Any]) -> None:
    """Make the running page this lesson."""
    _page(lesson.name, Visit(lesson, _guest().turn_page()).answer)


def show_home() -> None:
    _guest().turn_page()
    _page("home", lambda request: {"setup": home_setup(voice_of(request))})


def _page(name: str, answer: Callable[[Message], Message]) -> None:
    st.set_page_config(page_title="ThetaLab", page_icon=_icon(), layout="wide")
    mount = v2.component("stage", js=_loader(), isolate_styles=False)
    key = f"stage-{name}"
    guest = _guest()
    if context := get_script_run_ctx():
        _sweeper().watch(context.session_id)

    def respond(request: Message) -> Message:
        if request.get("goto") in ("home", *LESSONS):
            st.session_state["voice"] = {part: request.get(part) for part in ("lang", "notation")}
            st.switch_page(script_of(request["goto"]))
        return with_trials(answer, guest.kept, request)

    @st.fragment
    def stage() -> None:
        message = st.session_state.get(key, {}).get("request")
        if not isinstance(message, dict):
            message = _opening_request()
        data = guest.answer(message, respond, head={"seq": message.get("seq"), "page": name})
        mount(key=key, data=data, on_request_change=lambda: None)

    stage()


def _guest() -> Guest:
    return st.session_state.setdefault("guest", Guest(_budget))


def _opening_request() -> Message:
    """What the browser would ask first, so that the first picture needs no extra round trip."""
    query = st.query_params
    voice = {"lang": query.get("lang") or (st.context.locale or "en")[:2], "notation": query.get("notation")}
    return {"seq": 0, "setup": True, "token": query.get("s"), **st.session_state.get("voice", voice)}


@cache
def _sweeper() -> Sweeper:
    return Sweeper(runtime.get_instance(), st.get_option("server.disconnectedSessionTTL"))


@cache
def _icon() -> str:
    return (WEB / "icon.svg").read_text(encoding="utf-8")


@cache
def _loader() -> str:
    """Set the process up once, and return the few lines that Streamlit sends with every picture."""
    heap.share_one_heap()
    sys.setswitchinterval(0.0005)  # a drag gives up the interpreter dozens of times, and waits this long for each
    # The matrices are small, and idle BLAS threads would spin on other visitors' time.
    with ThreadPoolExecutor() as aside:  # threadpoolctl keeps its caller's thread, and this one holds a visit
        aside.submit(threadpool_limits, 1).result()
    files = sorted(path for path in WEB.iterdir() if path.suffix in (".js", ".css"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
    # A v1 declaration is the one public way to have Streamlit serve a folder. Names change with the content.
    assets = {
        "web": v1.declare_component(f"web_{digest}", path=WEB).name,
        "plotly": v1.declare_component(f"plotly_{plotly.__version__}", path=PLOTLY.parent).name,
        "files": [path.name for path in files],
    }
    return f"const ASSETS = {json.dumps(assets)};\n{(WEB.parent / 'loader.js').read_text(encoding='utf-8')}"
