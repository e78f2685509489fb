"""Make streaming requests, explain their failures, and retry the transient ones."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlsplit

import requests
import urllib3
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from skimlight.errors import SkimlightError
from skimlight.runtime.retries import retry_after
from skimlight.runtime.session import ProxyFault, new_session
from skimlight.runtime.user_agent import user_agent

T = TypeVar("T")

COULD_NOT = "Could not download Wikipedia: "
# Hugging Face answers 401 for a file that has been withdrawn.
_GONE = (401, 403, 404, 410)
_LONGEST_RETRY_AFTER = 600
_HEADERS = {
    "User-Agent": user_agent("reading aid; one-time download"),
    # Ranges and sizes must count the file's own bytes.
    "Accept-Encoding": "identity",
}


@dataclass(frozen=True)
class Patience:
    """The timeout and retry limit of a download."""

    stall_seconds: float = 30
    attempts: int = 5
    """How many attempts in a row may fail without progress."""


class InterruptionError(Exception):
    """A transient failure. The message completes "Could not download Wikipedia: ..."."""

    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


def host_of(url: str) -> str:
    return urlsplit(url).hostname or url


def portal(url: str) -> InterruptionError:
    """Build the error for a captive portal's page that came in place of the file."""
    return InterruptionError(
        f"a web page came in place of the file from {host_of(url)}, so this network may want you to sign in"
    )


@contextmanager
def answer_from(url: str, headers: dict[str, str], patience: Patience) -> Iterator[requests.Response]:
    """Stream a response with status 200, 206 or 416. Failures while reading it are explained too."""
    try:
        with (
            new_session() as session,
            session.get(
                url, headers=_HEADERS | headers, stream=True, timeout=patience.stall_seconds
            ) as response,
        ):
            _check_status(response, url)
            yield response
    except ProxyFault as fault:
        if fault.lasting:
            raise SkimlightError("bad-proxy", f"{COULD_NOT}{fault}.") from None
        raise InterruptionError(str(fault)) from None
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        if isinstance(error, ValueError):
            raise SkimlightError(
                "bad-address",
                f"{url} is not a web address. Correct HF_ENDPOINT, or the SKIMLIGHT_ variable that sets it.",
            ) from None
        raise InterruptionError(_reason(error, host_of(url))) from None


def _reason(error: Exception, host: str) -> str:
    if isinstance(error, requests.exceptions.SSLError):
        return f"the certificate of {host} is not trusted, so this network may want you to sign in"
    if isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError):
        return f"{host} stopped answering"
    if isinstance(error, requests.ConnectionError):
        return f"{host} cannot be reached"
    return f"the connection to {host} broke"


def _check_status(response: requests.Response, url: str) -> None:
    status = response.status_code
    if status in _GONE:
        raise SkimlightError(
            "source-gone",
            f"{host_of(url)} does not offer this file (HTTP {status}). "
            "`skimlight kb get --list` shows other sources.",
        )
    if status == 511:
        raise portal(url)
    if status not in (200, 206, 416):
        wait = retry_after(response.headers.get("Retry-After", ""))
        raise InterruptionError(f"{host_of(url)} answered with HTTP {status}", wait)


def patiently(attempt: Callable[[], T], patience: Patience, bytes_held: Callable[[], int] = int) -> T:
    """Retry an interrupted request with exponential back-off, or after Retry-After if that is longer.

    The back-off restarts whenever `bytes_held` reaches a new high, so that a poor connection still finishes.
    """
    most = bytes_held()

    def restart_on_progress(state: RetryCallState) -> None:
        nonlocal most
        if bytes_held() > most:
            most, state.attempt_number = bytes_held(), 1

    try:
        return Retrying(
            retry=retry_if_exception_type(InterruptionError),
            after=restart_on_progress,
            wait=_back_off,
            stop=stop_after_attempt(patience.attempts),
            reraise=True,
        )(attempt)
    except InterruptionError as error:
        raise SkimlightError("unreachable", f"{COULD_NOT}{error}.") from None


def _back_off(state: RetryCallState) -> float:
    asked: float = getattr(state.outcome and state.outcome.exception(), "retry_after", 0)
    return max(wait_exponential()(state), min(asked, _LONGEST_RETRY_AFTER))
