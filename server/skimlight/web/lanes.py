"""Slow jobs take turns, each kind in its own lane, so that one kind never holds up another."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import request

from skimlight.errors import SkimlightError
from skimlight.web.heap import return_free_memory

MAX_WAITING = 24


class Lane:
    """One job at a time: Python would not run two any faster, and each would need its own memory."""

    def __init__(self, waiting: int = MAX_WAITING) -> None:
        self._places = threading.BoundedSemaphore(waiting + 1)
        self._turn = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise SkimlightError("busy", "Skimlight is busy with other pages. Try again in a moment.")
        try:
            with self._turn:
                if request.environ.get("waitress.client_disconnected", bool)():
                    raise SkimlightError("abandoned", "The caller hung up before its turn came.")
                yield
        finally:
            self._places.release()
            return_free_memory()
