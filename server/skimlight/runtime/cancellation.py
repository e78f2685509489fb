"""Cancel a job whose caller has hung up. A long job calls `checkpoint` between steps."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from skimlight.errors import SkimlightError

_has_left: ContextVar[Callable[[], bool]] = ContextVar("has_left", default=lambda: False)


@contextmanager
def working_for(has_left: Callable[[], bool]) -> Iterator[None]:
    """Make `checkpoint` poll `has_left`, in this thread and in any that copies its context."""
    token = _has_left.set(has_left)
    try:
        yield
    finally:
        _has_left.reset(token)


def checkpoint() -> None:
    """Raise if the caller has hung up. It is cheap, and does nothing outside `working_for`."""
    if _has_left.get()():
        raise SkimlightError("abandoned", "The caller hung up before the answer was ready.")
