"""Fetch live results for ranking, either at once or in the background for the next visit."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from skimlight.document import Notice
from skimlight.errors import SkimlightError
from skimlight.knowledge.live import pacer
from skimlight.knowledge.live.client import Client, NotCached
from skimlight.knowledge.live.failures import notice_of
from skimlight.knowledge.live.wikipedia import LiveWikipedia
from skimlight.runtime.settings import read_settings

Answer = TypeVar("Answer", covariant=True)
Progress = Callable[[int, int], None]

REST_SECONDS = 60.0
"""How long the wiki is left alone after a failure."""
_PAGES_WAITING = 6


@dataclass(frozen=True)
class Question(Generic[Answer]):
    language: str
    call: Callable[[LiveWikipedia], Answer]


class Fetcher:
    """Answers from the cache alone."""

    revision = 0

    def __init__(self) -> None:
        self._repairs: tuple[Notice, ...] = ()
        self._failure: tuple[Notice, ...] = ()
        self._backoff_until = 0.0

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self._repairs + self._failure

    def answers(self, questions: Sequence[Question[Answer]]) -> list[Answer | None]:
        """Answer each question, with None for those that have no answer yet."""
        self._repairs = ()
        return [self._answer(question, None) for question in questions]

    def _answer(self, question: Question[Answer], pace: pacer.Pace | None) -> Answer | None:
        try:
            client = Client(read_settings(), pace, language=question.language)
            try:
                answer = question.call(LiveWikipedia(client))
            finally:
                self._repairs = client.notices or self._repairs
        except NotCached:
            return None
        except SkimlightError as error:
            self._failure, self._backoff_until = (notice_of(error),), time.monotonic() + REST_SECONDS
            return None
        if pace:
            self._failure = ()
        return answer

    def _backoff_left(self) -> float:
        return max(self._backoff_until - time.monotonic(), 0)


class WaitingFetcher(Fetcher):
    """For commands: waits for answers. After a failure it uses only the cache for a while."""

    def __init__(self, progress: Progress | None) -> None:
        super().__init__()
        self._progress = progress or (lambda _done, _total: None)

    def answers(self, questions: Sequence[Question[Answer]]) -> list[Answer | None]:
        answers = super().answers(questions)
        missing = [place for place, answer in enumerate(answers) if answer is None]
        for done, place in enumerate(missing, len(questions) - len(missing)):
            if not self._backoff_left():
                self._progress(done, len(questions))
                answers[place] = self._answer(questions[place], pacer.RANKING)
        self._progress(len(questions), len(questions))
        return answers


class BackgroundFetcher(Fetcher):
    """For the server: queues cache misses. The newest page goes first, and the oldest is dropped."""

    def __init__(self) -> None:
        super().__init__()
        self._batches: deque[deque[Question[object]]] = deque(maxlen=_PAGES_WAITING)
        self._changing = threading.Lock()
        self._is_working = False

    def answers(self, questions: Sequence[Question[Answer]]) -> list[Answer | None]:
        answers = super().answers(questions)
        missing = [question for question, answer in zip(questions, answers, strict=True) if answer is None]
        with self._changing:
            if missing:
                self._batches.append(deque(missing))
            if missing and not self._is_working:
                self._is_working = True
                threading.Thread(target=self._work, daemon=True).start()
        return answers

    def _work(self) -> None:
        while batch := self._newest_batch():
            time.sleep(self._backoff_left())
            if self._answer(batch.popleft(), pacer.RANKING) is None:
                batch.clear()
            if not batch:
                # Once a page, since each change makes the server rank its open pages afresh.
                self.revision += 1

    def _newest_batch(self) -> deque[Question[object]] | None:
        with self._changing:
            self._batches = deque(filter(None, self._batches), _PAGES_WAITING)
            self._is_working = bool(self._batches)
            return self._batches[-1] if self._batches else None
