"""End an idle server that the browser can start again. Any other gives its memory back instead."""

import gc
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import NoReturn

import psutil
from flask import Flask, g, request

from skimlight.indexes.mapped import release_pages
from skimlight.knowledge.caches import clear_caches
from skimlight.runtime.activity import at_work, unless_at_work
from skimlight.runtime.idle_caches import clear_idle_caches
from skimlight.web.heap import return_free_memory

# Longer than a reader stays on most pages. The next page takes some tenths of a second longer.
IDLE_SECONDS = 8 * 60
_BUDGET_BYTES = 320 * 10**6
# The extension polls the status, and follows that with these, to keep its options in step.
_POLLED = ("/v1/notebook/hello", "/v1/notebook/state")


def is_use() -> bool:
    """Whether the current request shows that somebody is reading."""
    return request.method == "POST" and request.path not in _POLLED


def end_when_idle(app: Flask, seconds: float, end: Callable[[], None]) -> None:
    """Call `end` once the app has gone unused for so long. A job under way earns it as long again."""

    def expire() -> None:
        unless_at_work(end)
        timer.postpone()

    timer = IdleTimer(seconds, expire)

    @app.before_request
    def begin() -> None:
        if is_use():
            g.use = ExitStack()
            g.use.enter_context(at_work())
            g.use.callback(timer.postpone)

    app.teardown_request(lambda _error: g.pop("use", ExitStack()).close())
    timer.postpone()


def keep_within_budget() -> None:
    """Give back mapped pages and the free heap, but only past the budget: keeping them saves time."""
    if psutil.Process().memory_info().rss > _BUDGET_BYTES:
        release_pages()
        return_free_memory()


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
