"""Streamlit as the host: the stage is one component, and requests are its state. No other file imports Streamlit."""

import asyncio
import hashlib
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import plotly
import streamlit as st
from streamlit import runtime
from streamlit.components import v1, v2
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx
from threadpoolctl import threadpool_limits

from ..course import Course
from ..frame import home_setup
from ..protocol import Reply, Request, Values
from ..stage.assets import PLOTLY, WEB
from ..stage.visit import Visit
from ..stage.wire import locale_of
from . import heap
from .budget import Budget
from .guest import Guest
from .sweeper import Sweeper

_budget = Budget()
# One for all visitors, so that large fits never take more than one processor. NumPy frees the interpreter meanwhile.
_worker = ThreadPoolExecutor(max_workers=1)


def show(course: Course, name: str) -> None:
    """Make the running page the lesson of this name, or "home"."""
    st.set_page_config(page_title="ThetaLab", page_icon=_icon(), layout="wide")
    mount = v2.component("stage", js=_loader(), isolate_styles=False)
    key = f"stage-{name}"
    guest = st.session_state.setdefault("guest", Guest(_budget))
    kept = guest.turn_page()
    visit = None if name == "home" else Visit(course, name, kept, _worker)
    if context := get_script_run_ctx():
        _sweeper().watch(context.session_id)

    def respond(request: Request) -> Reply:
        if (page := request.goto) in ("home", *course.names):
            st.session_state["locale"] = {"lang": request.lang, "notation": request.notation}
            st.session_state["step"] = request.place and str(request.place.index + 1)
            st.switch_page("streamlit_app.py" if page == "home" else f"pages/{page}.py")
        return visit.answer(request) if visit else {"setup": home_setup(course, locale_of(request))}

    @st.fragment
    def stage() -> None:
        message = st.session_state.get(key, {}).get("request")
        if not isinstance(message, dict):
            message = _opening_request()
        data = guest.answer(message, respond, head={"seq": message.get("seq", 0), "page": name})
        mount(key=key, data=data, on_request_change=lambda: None)

    stage()


def _opening_request() -> Values:
    """What the browser would ask first, so that the first picture needs no extra round trip."""
    query = st.query_params
    locale = {"lang": query.get("lang") or (st.context.locale or "en")[:2], "notation": query.get("notation")}
    step = st.session_state.pop("step", None) or query.get("step", "")
    place = {"index": int(step) - 1} if re.fullmatch("[1-9][0-9]?", step) else None
    return {"seq": 0, "place": place, "setup": True, "token": query.get("s"), **st.session_state.get("locale", locale)}


@cache
def _sweeper() -> Sweeper:
    return Sweeper(runtime.get_instance(), st.get_option("server.disconnectedSessionTTL"), _displace_last_served)


async def _displace_last_served() -> None:
    """Streamlit's sending loop holds the last session and reply that it served, so have it serve an empty one."""
    server, nobody = runtime.get_instance(), _Nobody()
    session = server.connect_session(nobody, user_info={})
    server.handle_backmsg(session, BackMsg(app_heartbeat=True))
    await asyncio.wait([nobody.served], timeout=1)
    server.close_session(session)


class _Nobody(runtime.SessionClient):
    def __init__(self) -> None:
        self.served = asyncio.get_running_loop().create_future()

    def write_forward_msg(self, msg: ForwardMsg) -> None:
        if not self.served.done():
            self.served.set_result(None)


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
    files = sorted(path for path in WEB.rglob("*") if path.suffix in (".js", ".css", ".woff2"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
    # A v1 declaration is the one public way to have Streamlit serve a folder. Names change with the content.
    assets = {
        "web": v1.declare_component(f"web_{digest}", path=WEB).name,
        "plotly": v1.declare_component(f"plotly_{plotly.__version__}", path=PLOTLY.parent).name,
        "files": [path.relative_to(WEB).as_posix() for path in files],
    }
    return f"const ASSETS = {json.dumps(assets)};\n{(WEB.parent / 'loader.js').read_text(encoding='utf-8')}"
