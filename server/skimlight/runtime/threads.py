"""Limit BLAS to one thread. The matrices are small, so more threads only spin and drain a battery."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock, _limit = threading.Lock(), ExitStack()
_running = 0


@cache
def _controller() -> ThreadpoolController:
    import numpy  # noqa: F401  It finds only the libraries that are loaded.

    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Apply the limit during a job. It is process-wide, so the last job to end lifts it."""
    global _running
    with _lock:
        if not _running:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _running += 1
    try:
        yield
    finally:
        with _lock:
            _running -= 1
            if not _running:
                _limit.close()
