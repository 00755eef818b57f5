"""Links, with their QR codes."""

import ipaddress
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from markupsafe import Markup

from pages.kit.frame import render
from pages.kit.lesson import Args, Lesson
from pages.kit.scene import Scene, codec
from pages.kit.words import current_voice


def download(name: str, text: str) -> dict[str, Any]:
    return {"download": {"name": name, "text": text}}


def share(lesson: Lesson[Any], scene: Scene, args: Args) -> dict[str, Any]:
    """`address` is the lesson's own. `form` holds the options for embedding, and `controls` what can hide."""
    form = args.get("form", {})
    voice = current_voice()
    token = codec.to_token(lesson.name, scene.dump())
    query = {
        "lang": voice.language,
        "notation": "wb" if voice.notation == "wb" else "",
        "present": "1" if "present" in form else "",
        "hide": ",".join(form.get("hide", ())),
        "s": token,
    }
    link = f"{args['address']}?{urlencode({key: value for key, value in query.items() if value}, safe=',')}"
    html = render(
        "share.html",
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
