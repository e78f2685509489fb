"""On Windows, a virus scanner or the search indexer holds each new file for a moment."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# In seconds. An index is hundreds of megabytes, and takes a scanner much longer than a small file does.
FOR_A_FILE, FOR_AN_INDEX = 3.0, 30.0


def despite_scanners(action: Callable[[], T], seconds: float = FOR_A_FILE) -> T:
    """Tries again while the system refuses, and then raises its last refusal."""
    try:
        return action()
    except PermissionError:
        # Slow to import, and seldom needed.
        from tenacity import Retrying, retry_if_exception_type, wait_exponential

    return Retrying(
        retry=retry_if_exception_type(PermissionError),
        wait=wait_exponential(0.05, max=1),
        stop=lambda state: state.idle_for >= seconds,
        reraise=True,
    )(action)
