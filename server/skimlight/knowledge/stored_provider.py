"""The server's knowledge: whichever index is in use now, and a first one if there is none."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from skimlight.home.folder import is_offline
from skimlight.indexes.catalogue import Stamp, pointer_path, stamp
from skimlight.indexes.damage import damage_findings, damage_to
from skimlight.indexes.download.first_run import get_first_index
from skimlight.indexes.download.sources import DEFAULT_SOURCE, SOURCES
from skimlight.indexes.progress import Progress
from skimlight.indexes.workspace import sweep
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.knowledge.store import StoredLocalIndex, open_knowledge

_WATCH_SECONDS = 2
# In bytes. Reading a larger index at every start would keep the disk busy for minutes.
_LARGEST_VERIFIED = 4 * 10**9
# Such an index is not lost, so a download must not take its place.
_STILL_THERE = ("newer-index", "unreadable-index")


class Observer(Protocol):
    def progressed(self, progress: Progress) -> None: ...

    def switched(self, knowledge: KnowledgeBase, *, downloading: bool = False) -> None: ...


class StoredKnowledge(KnowledgeProvider):
    """A request keeps the index that it began with, so a switch disturbs none."""

    def __init__(self, observer: Observer, wrap: Callable[[KnowledgeBase], KnowledgeBase] | None) -> None:
        self._observer, self._wrap = observer, wrap or (lambda knowledge: knowledge)
        self._pointer = pointer_path()
        self._seen = self._signs()
        self._index = open_knowledge()
        self._progress: Progress | None = None
        self._verified: Path | None = None
        self._refreshing = threading.Lock()
        super().__init__(self._wrap(self._index))

    def current(self) -> KnowledgeBase:
        if self._signs() != self._seen:
            self._refresh()
        return self._knowledge

    def _signs(self) -> tuple[Stamp, int]:
        """Of a change that cannot wait for the watch."""
        return stamp(self._pointer), damage_findings()

    def download(self) -> Progress | None:
        return None if self._index.size else self._progress

    def start(self) -> None:
        """Begin watching the stored indexes and, if there is none to use, getting one."""
        is_there = any(notice.code in _STILL_THERE for notice in self._index.notices())
        downloading = not (self._index.size or is_there or is_offline())
        self._observer.switched(self._index, downloading=downloading)
        if downloading:
            source = SOURCES[DEFAULT_SOURCE]
            self._progress = Progress("downloading", f"Downloading {source.description}", 0, source.size)
            self._observer.progressed(self._progress)
            threading.Thread(target=self._get_first_index, daemon=True).start()
        threading.Thread(target=self._watch, daemon=True).start()

    def _get_first_index(self) -> None:
        get_first_index(self._lacks_index, self._report)
        sweep()

    def _lacks_index(self) -> bool:
        self._refresh()
        return not self._index.size

    def _report(self, progress: Progress) -> None:
        with self._refreshing:
            if not self._index.size:
                self._progress = progress
                self._observer.progressed(progress)

    def _watch(self) -> None:
        sweep()
        while True:
            time.sleep(_WATCH_SECONDS)
            self._refresh()
            self._verify()

    def _verify(self) -> None:
        """Once an index. Most silent damage fails no request: it only makes the answers wrong."""
        index = self._index
        if isinstance(index, StoredLocalIndex) and index.folder != self._verified:
            self._verified = index.folder
            if sum(seal.size for seal in index.manifest.files.values()) <= _LARGEST_VERIFIED:
                damage_to(index.folder)

    def _refresh(self) -> None:
        with self._refreshing:
            signs, index = self._signs(), open_knowledge()
            if index is not self._index:
                self._knowledge, self._index = self._wrap(index), index
                if index.size:
                    self._progress = None
                self._observer.switched(index)
            self._seen = signs
