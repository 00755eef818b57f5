"""Writes the TypeScript declarations of protocol.py for the stage. With --check, fails if they are stale."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

import msgspec

sys.path.insert(0, str(Path(__file__).parents[1]))

from pages.kit import protocol
from pages.kit.words import Text

TARGET = Path(protocol.__file__).with_name("stage") / "protocol.d.ts"
UNIONS = ("Item", "Layer")
NAMES: dict[Any, str] = {
    **dict.fromkeys((int, float), "number"),
    **dict.fromkeys((str, Text, bytes), "string"),
    bool: "boolean",
    NoneType: "null",
    Any: "unknown",
    protocol.Request: "StageRequest",  # the DOM has a Request
}


def written(hint: Any) -> str:
    origin, args = get_origin(hint), get_args(hint)
    if origin is None:
        return NAMES[hint] if hint in NAMES or hint.__module__ != protocol.__name__ else hint.__name__
    if origin is Annotated:
        return args[-1] if isinstance(args[-1], str) else written(args[0])
    if origin is NotRequired:
        return written(args[0])
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in args)
    if origin in (Union, UnionType):
        return next((name for name in UNIONS if getattr(protocol, name) == hint), None) or either(args)
    if origin is tuple:
        return f"[{', '.join(map(written, args))}]"
    if origin in (list, Sequence):
        return f"Array<{written(args[0])}>"
    if origin in (dict, Mapping):
        return f"Record<{written(args[0])}, {written(args[1])}>"
    raise TypeError(hint)


def either(hints: Sequence[Any]) -> str:
    return " | ".join(dict.fromkeys(map(written, hints)))


def interface(kind: Any) -> str:
    if is_typeddict(kind):
        optional = kind.__optional_keys__
    else:
        optional = {field.name for field in msgspec.structs.fields(kind) if not field.required}
    hints = get_type_hints(kind, include_extras=True)
    fields = "".join(f"  {name}{'?' * (name in optional)}: {written(hint)};\n" for name, hint in hints.items())
    return f"interface {written(kind)} {{\n{fields}}}\n"


def declarations() -> str:
    kinds = [
        kind for kind in vars(protocol).values() if isinstance(kind, type) and kind.__module__ == protocol.__name__
    ]
    commands = "".join(f"  {name}: {written(args)};\n" for name, args in protocol.ARGS.items())
    return "\n".join(
        [
            "// Written from protocol.py by `make types`. Do not edit.\n",
            *map(interface, kinds),
            *(f"type {name} = {either(get_args(getattr(protocol, name)))};\n" for name in UNIONS),
            f"interface CommandArgs {{\n{commands}}}\n",
        ]
    )


if "--check" not in sys.argv:
    TARGET.write_text(declarations(), encoding="utf-8")
elif TARGET.read_text(encoding="utf-8") != declarations():
    sys.exit(f"{TARGET.name} is stale: run `make types`")
