"""Links, with their QR codes."""

import ipaddress
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from markupsafe import Markup

from ..frame import render
from ..lesson import Call
from ..scene import codec


def download(name: str, text: str) -> dict[str, Any]:
    return {"download": {"name": name, "text": text}}


def share(call: Call) -> dict[str, Any]:
    """`address` is the lesson's own. `form` holds the options for embedding, and `controls` what can hide."""
    lesson, scene, args = call.lesson, call.scene, call.args
    form = args.get("form", {})
    locale = call.locale
    token = codec.to_token(lesson.name, scene.dump())
    query = {
        "lang": locale.language,
        "notation": "wb" if locale.notation == "wb" else "",
        "present": "1" if "present" in form else "",
        "hide": ",".join(form.get("hide", ())),
        "s": token,
    }
    link = f"{args['address']}?{urlencode({key: value for key, value in query.items() if value}, safe=',')}"
    html = render(
        "share.html",
        locale,
        link=token and link,
        qr=token and _qr_code(link),
        local=_is_this_machine(urlsplit(link).hostname or ""),
        private=scene.data.origin == "upload",
        form=form,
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


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host.rpartition(".")[2] == "localhost"
