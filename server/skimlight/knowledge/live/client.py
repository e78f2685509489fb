"""Query a MediaWiki through the cache and the rate limiter, with retries."""

import hashlib
import json
import time
from dataclasses import replace

from tenacity import Retrying, retry_if_exception

from skimlight.document import Json, Notice
from skimlight.knowledge.live.cache import AnswerCache, live_folder
from skimlight.knowledge.live.failures import Unavailable
from skimlight.knowledge.live.pacer import Pace, Pacer
from skimlight.knowledge.live.queries import Parameters
from skimlight.knowledge.live.replies import Reply, parse_reply
from skimlight.knowledge.live.transport import fetch
from skimlight.runtime.home import is_offline
from skimlight.runtime.settings import Settings, wiki_for

_ALWAYS: Parameters = {"action": "query", "format": "json", "formatversion": "2"}
_RETRIES = 2
_LEAST_TIMEOUT = 1.0


class NotCached(Exception):
    """Raised by a cache-only client on a miss."""


class Client:
    """A cached, rate-limited client of the Action API.

    With no `pace` it only reads the cache, and if `private` it never writes to it. All requests share the
    `deadline` (monotonic) if there is one; otherwise each has `pace.patience`.
    """

    def __init__(
        self,
        settings: Settings,
        pace: Pace | None,
        *,
        private: bool = False,
        deadline: float | None = None,
        language: str = "en",
    ) -> None:
        self.settings, self.language = replace(settings, wiki=wiki_for(settings.wiki, language)), language
        self._pace, self._private, self._deadline = pace, private, deadline
        self._cache = AnswerCache()

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self.settings.notices + self._cache.notices

    def ask(self, parameters: Parameters) -> Reply:
        # The cache's format leaves English out of the key.
        apart = [] if self.language == "en" else [self.language]
        request = hashlib.sha256(
            json.dumps([self.settings.wiki, sorted(parameters.items()), *apart]).encode()
        )
        if (cached := self._cache.get(request.hexdigest())) is not None:
            return parse_reply(cached)
        if self._pace is None:
            raise NotCached
        answer = self._fetch(_ALWAYS | parameters, self._pace)
        reply = parse_reply(answer)
        if reply.is_partial and not (reply.hits or reply.pages):
            raise Unavailable("Wikipedia's search gave up before it found anything. Try again later.")
        if not (self._private or reply.is_partial):
            self._cache.put(request.hexdigest(), answer)
        return reply

    def _fetch(self, parameters: Parameters, pace: Pace) -> Json:
        if is_offline():
            raise Unavailable(
                "Skimlight is offline. To ask Wikipedia, run it without --offline or SKIMLIGHT_OFFLINE."
            )
        pacer = Pacer(live_folder(), pace, bool(self.settings.contact))
        deadline = self._deadline or time.monotonic() + pace.patience

        def attempt() -> Json:
            with pacer.turn(deadline - _LEAST_TIMEOUT):
                timeout = min(pace.timeout, max(deadline - time.monotonic(), _LEAST_TIMEOUT))
                return fetch(self.settings, parameters, timeout)

        # The pacer does the waiting, Retry-After included, since that binds other processes too.
        return Retrying(
            retry=retry_if_exception(lambda error: isinstance(error, Unavailable) and error.passing),
            stop=lambda state: state.attempt_number > _RETRIES or time.monotonic() >= deadline,
            reraise=True,
        )(attempt)
