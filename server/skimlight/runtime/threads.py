"""One BLAS thread while a job runs. The matrices are small, so more would only spin and drain a laptop."""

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
    """The setting is the whole process's, so the last job to end puts the caller's own back."""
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
