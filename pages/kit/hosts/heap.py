"""Has freed memory go back to the system. glibc keeps it for the thread that freed it, and every run has a new thread.

With any other C library this does nothing.
"""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # from malloc.h
_libc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    if _libc:
        _libc.mallopt(_ARENA_MAX, 1)


def give_back() -> None:
    if _libc:
        _libc.malloc_trim(0)


@contextmanager
def sparing() -> Iterator[None]:
    """Meanwhile even one column of a table is given back when it is freed. Always to do so would slow large drags."""
    _keep_blocks_under(2**20)
    try:
        yield
    finally:
        _keep_blocks_under(2**24)


def _keep_blocks_under(size: int) -> None:
    if _libc:
        _libc.mallopt(_MMAP_THRESHOLD, size)
        _libc.mallopt(_TRIM_THRESHOLD, 2 * size)  # as glibc itself would
    give_back()
