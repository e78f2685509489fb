"""One HTTP request to a MediaWiki, bounded in time and size."""

import json
import logging
import threading
import time
from concurrent.futures import Future
from functools import cache
from http.cookiejar import DefaultCookiePolicy

import requests

from skimlight.document import Json
from skimlight.knowledge.live.failures import Unavailable
from skimlight.runtime.retries import retry_after
from skimlight.runtime.session import ProxyFault, new_session
from skimlight.runtime.settings import Settings
from skimlight.runtime.user_agent import user_agent

_LARGEST_ANSWER = 4 * 2**20
_USUAL_RETRY_AFTER = 60.0
_TRANSIENT_ERRORS = {"cirrussearch-too-busy-error", "cirrussearch-backend-error", "ratelimited", "maxlag"}
_SLOW = "Wikipedia took too long to answer. Try again later."
NOT_AN_ANSWER = (
    "The reply did not come from a MediaWiki. Sign in to the network if it asks you to, "
    "or check the address with `skimlight settings`."
)


@cache
def _session() -> requests.Session:
    # Its warning about a malformed header quotes the address, term and all.
    logging.getLogger("urllib3.connection").setLevel(logging.ERROR)
    session = new_session()
    session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
    return session


def fetch(settings: Settings, parameters: dict[str, str], timeout: float) -> Json:
    """Make one request, on a thread, since a socket's timeout covers neither DNS nor a slow trickle."""
    outcome: Future[Json] = Future()

    def run() -> None:
        try:
            outcome.set_result(_exchange(settings, parameters, timeout))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        return outcome.result(timeout)
    except (TimeoutError, requests.Timeout):
        raise Unavailable(_SLOW) from None
    except ProxyFault as fault:
        raise Unavailable(f"Cannot reach Wikipedia: {fault}.") from None
    except (OSError, ValueError):
        raise Unavailable(
            "Cannot reach Wikipedia. Check the connection, or the address with `skimlight settings`."
        ) from None


def _exchange(settings: Settings, parameters: dict[str, str], timeout: float) -> Json:
    deadline, headers = time.monotonic() + timeout, {"User-Agent": user_agent(settings.contact)}
    # A redirect would carry the term to an address that the user never chose.
    with _session().get(
        settings.wiki, params=parameters, headers=headers, timeout=timeout, stream=True, allow_redirects=False
    ) as response:
        _require_success(response)
        body = bytearray()
        for chunk in response.iter_content(1024):
            body += chunk
            if time.monotonic() > deadline:
                raise Unavailable(_SLOW)
            if len(body) > _LARGEST_ANSWER:
                raise Unavailable(NOT_AN_ANSWER)
        return _answer_in(bytes(body), response)


def _require_success(response: requests.Response) -> None:
    status = response.status_code
    if status in (429, 503):
        wait = retry_after(response.headers.get("Retry-After", ""), _USUAL_RETRY_AFTER)
        raise Unavailable("Wikipedia is busy. Try again later.", passing=True, retry_after=wait)
    if status >= 500:
        raise Unavailable(f"Wikipedia failed (HTTP {status}). Try again later.", passing=True)
    if status == 403:
        raise Unavailable("Wikipedia refused (HTTP 403). Give it a contact: see `skimlight settings --help`.")
    if status != 200:
        raise Unavailable(f"HTTP {status}. {NOT_AN_ANSWER}")


def _answer_in(body: bytes, response: requests.Response) -> Json:
    """Parse the body, and raise the API's own errors, which come with HTTP 200."""
    try:
        answer = json.loads(body)
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        raise Unavailable(NOT_AN_ANSWER)
    if "error" in answer:
        code = str(answer["error"].get("code")) if isinstance(answer["error"], dict) else "unknown"
        passing = code in _TRANSIENT_ERRORS
        raise Unavailable(
            f"Wikipedia answered with the error {code[:60]}. Try again later.",
            passing=passing,
            retry_after=retry_after(response.headers.get("Retry-After", ""), 1 if passing else 0),
        )
    return answer
