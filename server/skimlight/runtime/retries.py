"""The one policy for trying again."""

import math
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

T = TypeVar("T")

_LONGEST_RETRY_AFTER = 86_400.0


def with_retries(
    attempt: Callable[[], T], may_pass: Callable[[Any], bool], pauses: Iterable[float], heeded: float = 0
) -> T:
    """Tries again after each of `pauses`, which are drawn as needed, and then raises the last failure.

    A failure's `retry_after` lengthens a pause, up to `heeded` seconds.
    """
    from tenacity import RetryCallState, Retrying, retry_if_exception

    left = iter(pauses)

    def pause(state: RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "retry_after", 0)
        return max(next(left, math.inf), min(asked, heeded))

    return Retrying(
        sleep=time.sleep,
        retry=retry_if_exception(may_pass),
        wait=pause,
        stop=lambda state: state.upcoming_sleep == math.inf,
        reraise=True,
    )(attempt)


def retry_after(header: str, otherwise: float = 0) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError, OverflowError):
        seconds = int(header) if header.isdigit() else parsedate_to_datetime(header).timestamp() - time.time()
        return min(max(seconds, 0), _LONGEST_RETRY_AFTER)
    return otherwise
