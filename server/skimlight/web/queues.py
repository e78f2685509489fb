"""Queues for slow jobs. Each kind of job has its own, so that one kind never holds up another."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

from flask import request

from skimlight.document import Json
from skimlight.errors import SkimlightError
from skimlight.runtime.cancellation import checkpoint, working_for

MAX_WAITING = 24


class JobQueue:
    """Run one job at a time. Python would not run two any faster, and each would need its own memory.

    Jobs share one worker thread, because native libraries keep a cache for every thread that calls them.
    """

    def __init__(self, waiting: int = MAX_WAITING) -> None:
        self._slots = threading.BoundedSemaphore(waiting + 1)
        self._worker = ThreadPoolExecutor(1)

    def run(self, job: Callable[[], Json]) -> Json:
        """Queue a job and wait for its result. It runs in the caller's request context."""
        if not self._slots.acquire(blocking=False):
            raise SkimlightError("busy", "Skimlight is busy with other pages. Try again in a moment.")
        try:
            return self._worker.submit(copy_context().run, _unless_abandoned, job).result()
        finally:
            self._slots.release()


def _unless_abandoned(job: Callable[[], Json]) -> Json:
    with working_for(request.environ.get("waitress.client_disconnected", bool)):
        checkpoint()
        return job()
