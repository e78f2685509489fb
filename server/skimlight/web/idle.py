"""Give memory back when the server is idle or over its budget."""

import gc
import threading
from collections.abc import Callable
from typing import NoReturn

import psutil

from skimlight.indexes.mapped import release_pages
from skimlight.knowledge.caches import clear_caches
from skimlight.runtime.idle_caches import clear_idle_caches
from skimlight.web.heap import return_free_memory

# Longer than a reader stays on most pages. The next page takes some tenths of a second longer.
IDLE_SECONDS = 8 * 60
_BUDGET_BYTES = 350 * 10**6


def keep_within_budget() -> None:
    """Release mapped pages if the process is too large. They reload cheaply from the page cache."""
    if psutil.Process().memory_info().rss > _BUDGET_BYTES:
        release_pages()


def release_memory() -> None:
    """Clear all caches and mapped pages. A running job keeps what it holds, and reloads the rest."""
    clear_caches()
    clear_idle_caches()
    gc.collect()
    release_pages()
    return_free_memory()


class IdleTimer:
    """A debounce timer: it runs `action` once whenever `postpone` has not been called for `seconds`."""

    def __init__(self, seconds: float, action: Callable[[], None]) -> None:
        self._seconds, self._action, self._busy = seconds, action, threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def postpone(self) -> None:
        self._busy.set()

    def _watch(self) -> NoReturn:
        while True:
            self._busy.wait()
            while self._busy.wait(self._seconds):
                self._busy.clear()
            self._action()
