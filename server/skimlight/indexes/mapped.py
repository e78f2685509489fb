"""Read an index's files, by memory map or by seeking."""

import mmap
import threading
import weakref
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_maps: "weakref.WeakValueDictionary[int, mmap.mmap]" = weakref.WeakValueDictionary()


def mapped(path: Path, dtype: DTypeLike) -> NDArray[Any]:
    """Memory-map a file as a read-only array."""
    if not path.stat().st_size:
        return np.zeros(0, dtype)
    with path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    _maps[id(content)] = content
    return np.frombuffer(content, dtype)


def release_pages() -> None:
    """Give back the memory of every mapped file. Pages return when read, so a request may be running.

    Windows has no such call, and trims an idle program by itself.
    """
    if hasattr(mmap, "MADV_DONTNEED"):
        for reference in _maps.valuerefs():
            if (content := reference()) is not None:
                content.madvise(mmap.MADV_DONTNEED)


class ReadFile:
    """Thread-safe reads from a large, seldom used file. Mapping it would count as memory in use."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb", buffering=0)
        self._reading = threading.Lock()
        weakref.finalize(self, self._file.close)

    def read(self, start: int, length: int) -> bytes:
        with self._reading:
            self._file.seek(start)
            return self._file.read(length)
