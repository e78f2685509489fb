"""Open the index in use, once for as long as it stays the same."""

import threading
from dataclasses import dataclass
from pathlib import Path

from skimlight.document import Notice
from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import Choice, Stamp, choose_index, pointer_path, stamp, unusable
from skimlight.indexes.manifest import MANIFEST
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.local import LocalIndex


class _NoIndex(KnowledgeBase):
    def __init__(self, problem: Notice) -> None:
        self._problem = problem

    def notices(self) -> tuple[Notice, ...]:
        return (self._problem, *super().notices())


class _StandIn(LocalIndex):
    def __init__(self, folder: Path, problem: Notice) -> None:
        super().__init__(folder)
        self._problem = problem

    def notices(self) -> tuple[Notice, ...]:
        return (self._problem, *super().notices())


@dataclass(frozen=True)
class _Opened:
    pointer: Path
    pointer_stamp: Stamp
    choice: Choice
    stamps: dict[Path, Stamp]
    knowledge: KnowledgeBase


_opened: _Opened | None = None
_opening = threading.Lock()


def open_knowledge() -> KnowledgeBase:
    """The index in use, or the bundled vectors if there is none. Damage shows in its notices."""
    global _opened
    with _opening:
        pointer, last = pointer_path(), _opened
        pointer_stamp = stamp(pointer)
        untouched = last and last.pointer == pointer and all(stamp(p) == s for p, s in last.stamps.items())
        if last and untouched and last.pointer_stamp == pointer_stamp and not last.choice.problem:
            return last.knowledge
        choice = choose_index()
        knowledge = last.knowledge if last and untouched and last.choice == choice else _open(choice)
        _opened = _Opened(pointer, pointer_stamp, choice, _stamps(choice), knowledge)
        return knowledge


def _stamps(choice: Choice) -> dict[Path, Stamp]:
    if not (choice.index and choice.index.manifest):
        return {}
    paths = (choice.index.folder / name for name in (MANIFEST, *choice.index.manifest.files))
    return {path: stamp(path) for path in paths}


def _open(choice: Choice) -> KnowledgeBase:
    index, problem = choice.index, choice.problem
    if index is None:
        return _NoIndex(problem) if problem else KnowledgeBase()
    try:
        return _StandIn(index.folder, problem) if problem else LocalIndex(index.folder)
    except (OSError, ValueError, SkimlightError) as error:
        return _NoIndex(unusable(index.name, SkimlightError("damaged-index", str(error))))
