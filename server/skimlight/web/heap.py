"""Tune the allocator and the garbage collector. By default glibc keeps memory that has been freed."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_M_ARENA_MAX = -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Use one malloc arena. Otherwise each thread keeps its own, as large as its longest page."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def return_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


@contextmanager
def without_collecting() -> Iterator[None]:
    """Suspend garbage collection while loading long-lived objects, which speeds up the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
