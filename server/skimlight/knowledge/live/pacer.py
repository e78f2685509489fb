"""A rate limiter for Wikimedia's API, shared by all of this user's threads and processes."""

import json
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from skimlight.knowledge.live.failures import Unavailable
from skimlight.runtime.home import private_folder, write_private

_MINUTE = 60.0
_SLOW_ANSWER, PAUSE_AFTER_SLOW = 1.0, 5.0
_FORMAT = 1
_CONTACT_HINT = " Giving a contact raises the limit: see `skimlight settings --help`."


@dataclass(frozen=True, slots=True)
class Pace:
    """The rate limits and timeouts for one kind of request. Times are in seconds."""

    without_contact: int
    with_contact: int
    """Requests a minute. The published limits are 10 and 200."""
    gap: float
    timeout: float
    """For one request."""
    patience: float
    """The total for waiting, the request and any retries."""


# Lookups get priority from their shorter gap, and ranking leaves them part of each minute's quota.
LOOKUP = Pace(without_contact=10, with_contact=180, gap=0.21, timeout=6, patience=12)
RANKING = Pace(without_contact=6, with_contact=150, gap=0.35, timeout=4, patience=130)


@dataclass(frozen=True, slots=True)
class History:
    """Recent requests, timed by the wall clock, which processes share."""

    recent: tuple[float, ...] = ()
    """When each of the last minute's requests ended."""
    quiet_until: float = 0

    def wait(self, now: float, per_minute: int, gap: float) -> float:
        """Seconds until the next request is allowed."""
        room_at = self.recent[-per_minute] + _MINUTE if len(self.recent) >= per_minute else 0
        return max(room_at, self.quiet_until) + gap - now

    def after(self, start: float, end: float, retry_after: float = 0) -> "History":
        """The history with one more request, and the pause that it calls for."""
        pause = max(retry_after, PAUSE_AFTER_SLOW if end - start > _SLOW_ANSWER else 0)
        return History((*(then for then in self.recent if then > end - _MINUTE), end), end + pause)


class Pacer:
    def __init__(self, folder: Path, pace: Pace, has_contact: bool) -> None:
        self._path, self._gap = folder / "pace.json", pace.gap
        self._per_minute = pace.with_contact if has_contact else pace.without_contact
        self._hint = "" if has_contact else _CONTACT_HINT

    @contextmanager
    def turn(self, deadline: float) -> Iterator[None]:
        """Wait until a request is allowed, and hold the lock. Fails at once if that is past `deadline`."""
        while True:
            with self._lock(deadline):
                history, start = self._read(), time.time()
                wait = history.wait(start, self._per_minute, self._gap)
                if wait <= 0:
                    with self._recorded(history, start):
                        yield
                    return
            if time.monotonic() + wait > deadline:
                raise Unavailable(
                    f"Wikipedia limits how often it is asked. Try again in {math.ceil(wait)} s.{self._hint}"
                )
            time.sleep(wait)

    @contextmanager
    def _lock(self, deadline: float) -> Iterator[None]:
        try:
            lock = FileLock(private_folder(self._path.parent) / "pace.lock", mode=0o600)
            with lock.acquire(timeout=max(deadline - time.monotonic(), 0), poll_interval=0.02):
                yield
        except Timeout:
            raise Unavailable("Wikipedia is slow to answer an earlier request. Try again soon.") from None
        except OSError as error:
            raise Unavailable(
                f"Cannot write in {self._path.parent}: {error.strerror}. Check the folder and the disk."
            ) from None

    @contextmanager
    def _recorded(self, history: History, start: float) -> Iterator[None]:
        retry_after = 0.0
        # Written first as well, so that the request counts even if this process is killed.
        self._write(history.after(start, start))
        try:
            yield
        except Unavailable as failure:
            retry_after = failure.retry_after
            raise
        finally:
            self._write(history.after(start, time.time(), retry_after))

    def _read(self) -> History:
        try:
            stored = json.loads(self._path.read_text("utf-8"))
            history = History(tuple(map(float, stored["recent"])), float(stored["quiet_until"]))
        except (OSError, ValueError, LookupError, TypeError):
            return History()
        ahead = max(history.recent, default=0) - time.time()
        if ahead > 0:  # The clock has been put back.
            recent = tuple(then - ahead for then in history.recent)
            history = replace(history, recent=recent, quiet_until=history.quiet_until - ahead)
            self._write(history)
        return history

    def _write(self, history: History) -> None:
        write_private(self._path, json.dumps({"format": _FORMAT, **asdict(history)}))
