"""Retry file operations that a virus scanner blocks, and parse Retry-After."""

import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import TypeVar

T = TypeVar("T")

# Seconds to wait for a virus scanner. An index takes it much longer than a small file does.
FOR_A_FILE, FOR_AN_INDEX = 3.0, 30.0
_LONGEST_RETRY_AFTER = 86_400.0


def despite_scanners(action: Callable[[], T], seconds: float = FOR_A_FILE) -> T:
    """Retry a file operation that is denied. On Windows, virus scanners briefly lock each new file."""
    with suppress(PermissionError):
        return action()
    # Imported late, to keep it off the start-up path.
    from tenacity import Retrying, retry_if_exception_type, wait_exponential

    return Retrying(
        retry=retry_if_exception_type(PermissionError),
        wait=wait_exponential(0.05, max=1),
        stop=lambda state: state.idle_for >= seconds,
        reraise=True,
    )(action)


def retry_after(header: str, otherwise: float = 0) -> float:
    """Parse a Retry-After header, which holds seconds or a date, into seconds."""
    with suppress(ValueError, OverflowError):
        seconds = int(header) if header.isdigit() else parsedate_to_datetime(header).timestamp() - time.time()
        return min(max(seconds, 0), _LONGEST_RETRY_AFTER)
    return otherwise
