"""Count the jobs under way, so that a server which ends itself when idle interrupts none."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_lock = threading.Lock()
_jobs = 0


@contextmanager
def at_work() -> Iterator[None]:
    """Mark a request, a download or a build. It also works as a decorator."""
    global _jobs
    with _lock:
        _jobs += 1
    try:
        yield
    finally:
        with _lock:
            _jobs -= 1


def unless_at_work(action: Callable[[], None]) -> None:
    """Run an action if no job is under way. None can begin until it returns."""
    with _lock:
        if not _jobs:
            action()
