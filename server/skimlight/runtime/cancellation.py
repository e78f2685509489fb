"""Whoever waits for the running job. A long job calls `checkpoint` between steps, and ends if they left."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from skimlight.errors import SkimlightError

_has_left: ContextVar[Callable[[], bool]] = ContextVar("has_left", default=lambda: False)


@contextmanager
def working_for(has_left: Callable[[], bool]) -> Iterator[None]:
    """This holds in the present thread, and in any that runs in a copy of its context."""
    token = _has_left.set(has_left)
    try:
        yield
    finally:
        _has_left.reset(token)


def checkpoint() -> None:
    """Cheap enough for any loop. Outside `working_for` it does nothing."""
    if _has_left.get()():
        raise SkimlightError("abandoned", "The caller hung up before the answer was ready.")
