"""Base64 of zlib, a piece at a time, so that no step copies the whole or keeps other visitors waiting."""

import base64
import zlib
from collections.abc import Iterator

_PIECE = 2**18  # a whole number of base64's groups of four


def packed(raw: memoryview) -> Iterator[str]:
    deflater, left = zlib.compressobj(level=1), b""
    for start in range(0, len(raw), _PIECE):
        left += deflater.compress(raw[start : start + _PIECE])
        whole = len(left) - len(left) % 3
        yield base64.b64encode(left[:whole]).decode()
        left = left[whole:]
    yield base64.b64encode(left + deflater.flush()).decode()


def unpacked(text: memoryview, most: int) -> bytearray:
    """No more than `most` bytes, however far it would inflate."""
    inflater, raw = zlib.decompressobj(), bytearray()
    for start in range(0, len(text), _PIECE):
        left = base64.b64decode(text[start : start + _PIECE], validate=True)
        while len(raw) < most and (piece := inflater.decompress(left, min(most - len(raw), _PIECE))):
            raw += piece
            left = inflater.unconsumed_tail
    return raw
