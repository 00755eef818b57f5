"""Links, with their QR codes."""

import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from markupsafe import Markup

from ..frame import render
from ..lesson import Call
from ..protocol import Reply
from ..scene import codec


def download(name: str, text: str) -> Reply:
    return {"download": {"name": name, "text": text}}


def share(call: Call) -> Reply:
    scene, args = call.scene, call.args
    token = codec.to_token(call.lesson.name, scene.dump())
    link = token and args["address"] + token
    html = render(
        "share.html",
        call.locale,
        link=link,
        qr=link and _qr_code(link),
        local=_is_this_machine(args["address"]),
        private=scene.data.origin == "upload",
        form=args.get("form", {}),
        controls=args["controls"],
    )
    return {"drawer": {"name": "link", "html": html, "open": True}}


def _qr_code(link: str) -> Markup | None:
    import segno

    try:
        code = segno.make(link, error="L", micro=False)
    except segno.DataOverflowError:
        return None
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def _is_this_machine(link: str) -> bool:
    host = ""
    with suppress(ValueError):
        address = ipaddress.ip_address(host := urlsplit(link).hostname or "")
        return address.is_loopback or address.is_unspecified
    return host.rpartition(".")[2] == "localhost"
