"""Keeping a server that runs for weeks small. glibc, left alone, holds on to memory that has been freed."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_M_ARENA_MAX = -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Each thread would have its own, as large as the longest page that it met."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def return_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


@contextmanager
def without_collecting() -> Iterator[None]:
    """For loading what will stay. Searching that for garbage takes a tenth of the server's start."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
