"""A server that nobody is using gives its memory back."""

import gc
import threading
from collections.abc import Callable
from typing import NoReturn

import psutil

from skimlight.indexes.mapped import release_pages
from skimlight.knowledge.caches import clear_caches
from skimlight.runtime.idle_caches import clear_idle_caches
from skimlight.web.heap import return_free_memory

# Longer than a reader stays on most pages. The first page after it waits some tenths of a second more.
IDLE_SECONDS = 8 * 60
_BUDGET_BYTES = 350 * 10**6


def keep_within_budget() -> None:
    """The pages of a mapped index only accumulate, and come back cheaply from the system's cache."""
    if psutil.Process().memory_info().rss > _BUDGET_BYTES:
        release_pages()


def rest() -> None:
    """A job that is still running keeps what it holds, and loads the rest again."""
    clear_caches()
    clear_idle_caches()
    gc.collect()
    release_pages()
    return_free_memory()


class Pause:
    """Does something once, each time that `postpone` has not been called for a while."""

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
