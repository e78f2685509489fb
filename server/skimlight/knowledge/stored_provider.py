"""Provide the server with the stored indexes, watch them for changes, and download missing ones."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import Stamp, choose_index, pointer_path, stamp
from skimlight.indexes.damage import damage_findings, damage_to
from skimlight.indexes.download.first_run import (
    allow_first_download,
    get_first_index,
    run_worker,
    stop_first_download,
    why_stopped,
)
from skimlight.indexes.download.sources import OFFLINE, starter
from skimlight.indexes.progress import Progress
from skimlight.indexes.workspace import sweep
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.knowledge.store import open_indexes, open_knowledge
from skimlight.languages.registry import language_of
from skimlight.runtime.cancellation import checkpoint, working_for
from skimlight.runtime.home import is_offline

_WATCH_SECONDS = 2
# In bytes. Reading a larger index at every start would keep the disk busy for minutes.
_LARGEST_VERIFIED = 4 * 10**9
# A download must not replace such an index.
_UNUSABLE_BUT_PRESENT = ("newer-index", "unreadable-index")
_CANCELLED = Progress("failed", "The download was cancelled. If you start it again, it resumes.")


class Observer(Protocol):
    def progressed(self, progress: Progress) -> None: ...

    def switched(self, knowledge: KnowledgeBase, *, downloading: bool = False) -> None: ...


class StoredKnowledge(KnowledgeProvider):
    """Follows the index in use. A request keeps the index that it began with, so switching is safe."""

    def __init__(self, observer: Observer, wrap: Callable[[KnowledgeBase], KnowledgeBase] | None) -> None:
        self._observer, self._wrap = observer, wrap or (lambda knowledge: knowledge)
        self._pointer = pointer_path()
        self._seen = self._change_stamp()
        self._index = open_knowledge()
        self._progress: dict[str, Progress] = {}
        self._getting: dict[str, threading.Event] = {}
        """For each download under way, the event that cancels it."""
        self._verified: set[Path] = set()
        self._one_download = threading.Lock()
        self._refreshing = threading.Lock()
        super().__init__(self._wrap(self._index))

    def current(self) -> KnowledgeBase:
        if self._change_stamp() != self._seen:
            self._refresh()
        return self._knowledge

    def _change_stamp(self) -> tuple[Stamp, int]:
        """A cheap value that changes when another index is chosen or damage is found."""
        return stamp(self._pointer), damage_findings()

    def download(self, language: str = "en") -> Progress | None:
        progress = self._progress.get(language)
        return None if progress and self.articles(language) else progress

    def articles(self, language: str) -> int:
        if language == "en":
            return self.current().size
        index = choose_index(language).index
        return index.manifest.articles if index and index.manifest else 0

    def get_index(self, language: str) -> Progress | None:
        if not self.articles(language):
            if is_offline():
                return Progress("failed", OFFLINE)
            if language == "en":
                allow_first_download()
            self._begin(language, self._get_asked_index)
        return self.download(language)

    def cancel_download(self, language: str) -> None:
        with self._refreshing:
            if not (cancelled := self._getting.pop(language, None)):
                return
            cancelled.set()
            if language == "en":
                stop_first_download(_CANCELLED.message)
            self._progress[language] = _CANCELLED
            self._observer.progressed(_CANCELLED)

    def start(self) -> None:
        """Begin watching the stored indexes and, if there is none to use, getting one."""
        is_there = any(notice.code in _UNUSABLE_BUT_PRESENT for notice in self._index.notices())
        is_there = is_there or bool(choose_index().to_renew)
        downloading = not (self._index.size or is_there or is_offline())
        if self._index.size:
            allow_first_download()
        reason = why_stopped() if downloading else None
        self._observer.switched(self._index, downloading=downloading and not reason)
        if reason:
            self._report("en", Progress("failed", reason))
        elif downloading:
            self._begin("en", self._get_first_index)
        threading.Thread(target=self._watch, daemon=True).start()

    def _begin(self, language: str, get: Callable[[str], None]) -> None:
        """Start a language's download on a thread, unless one is running."""
        cancelled = threading.Event()

        def run() -> None:
            try:
                # Any other error has been reported: only a cancellation comes this far.
                with working_for(cancelled.is_set), suppress(SkimlightError):
                    get(language)
            finally:
                if self.articles(language):
                    self._progress.pop(language, None)
                with self._refreshing:
                    # After a cancellation, the entry may be a newer download's.
                    if not cancelled.is_set():
                        del self._getting[language]
            sweep()

        with self._refreshing:
            if language in self._getting:
                return
            self._getting[language] = cancelled
        source = starter(language)
        self._report(language, Progress("downloading", f"Downloading {source.description}", 0, source.size))
        threading.Thread(target=run, daemon=True).start()

    def _get_first_index(self, language: str) -> None:
        get_first_index(self._lacks_index, partial(self._report, language))

    def _get_asked_index(self, language: str) -> None:
        """Download an index on request. A failure is not retried, as the connection may be metered."""
        report = partial(self._report, language)
        if self._one_download.locked():
            report(Progress("waiting", f"{starter(language).title} is waiting for another download."))
        with self._one_download:
            try:
                run_worker(report, language)
            except SkimlightError as error:
                report(Progress("failed", error.message))
                return
        # `_watch` announces an English index.
        if language != "en":
            self._observer.switched(open_knowledge(language_of(language)))

    def _lacks_index(self) -> bool:
        self._refresh()
        return not self._index.size

    def _report(self, language: str, progress: Progress) -> None:
        with self._refreshing:
            checkpoint()
            if language != "en" or not self._index.size:
                self._progress[language] = progress
                # The terminal has room for one bar.
                if language == "en" or "en" not in self._getting or progress.state == "failed":
                    self._observer.progressed(progress)

    def _watch(self) -> None:
        sweep()
        while True:
            time.sleep(_WATCH_SECONDS)
            self._refresh()
            self._verify()

    def _verify(self) -> None:
        """Verify each open index's checksums once. Most damage gives wrong answers, and raises no error."""
        for index in open_indexes():
            if index.folder not in self._verified:
                self._verified.add(index.folder)
                if sum(seal.size for seal in index.manifest.files.values()) <= _LARGEST_VERIFIED:
                    damage_to(index.folder)

    def _refresh(self) -> None:
        """Switch to the index now in use, and tell the observer if it changed."""
        with self._refreshing:
            change_stamp, index = self._change_stamp(), open_knowledge()
            if index is not self._index:
                self._knowledge, self._index = self._wrap(index), index
                if index.size:
                    self._progress.pop("en", None)
                self._observer.switched(index)
            # Another language's index that was removed or damaged must close even if no page asks for it.
            for language in [other.language for other in open_indexes() if other is not index]:
                open_knowledge(language)
            self._seen = change_stamp
