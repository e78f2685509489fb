"""Open each language's stored index, and reopen it only when it changes."""

import gc
import inspect
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

from skimlight.document import Notice
from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import Choice, Stamp, choose_index, pointer_path, stamp, unusable
from skimlight.indexes.damage import damage_findings, damage_to, explained_damage, is_unexplained
from skimlight.indexes.manifest import MANIFEST
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.caches import clear_caches
from skimlight.knowledge.local import LocalIndex
from skimlight.knowledge.renewals import choose_renewing
from skimlight.languages.english.language import ENGLISH
from skimlight.text.language import Language


class _Stored(KnowledgeBase):
    """One language's knowledge from the data folder. `for_language` opens the others'."""

    _problem: Notice | None

    def for_language(self, language: Language) -> KnowledgeBase:
        return self if language is self.language else open_knowledge(language)

    def notices(self) -> tuple[Notice, ...]:
        return (self._problem, *super().notices()) if self._problem else super().notices()


class _NoIndex(_Stored):
    def __init__(self, language: Language, problem: Notice | None) -> None:
        self.language, self._problem = language, problem


class StoredLocalIndex(_Stored, LocalIndex):
    """A `LocalIndex` whose public methods report a damaged file as such."""

    def __init__(self, folder: Path, problem: Notice | None) -> None:
        """Open a folder. `problem` says why the chosen index is unusable, if this one is its fallback."""
        self.folder, self._problem = folder, problem
        super().__init__(folder)


def _reporting_damage(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def explained(index: StoredLocalIndex, *arguments: Any, **options: Any) -> Any:
        with explained_damage(lambda: [index.folder]):
            return method(index, *arguments, **options)

    return explained


for _name, _method in vars(LocalIndex).items():
    if inspect.isfunction(_method) and not _name.startswith("_"):
        setattr(StoredLocalIndex, _name, _reporting_damage(_method))


@dataclass(frozen=True)
class _Opened:
    pointer: Path
    pointer_stamp: Stamp
    choice: Choice
    stamps: dict[Path, Stamp]
    findings: int
    knowledge: KnowledgeBase


_opened: dict[str, _Opened] = {}
_opening = threading.Lock()


def open_knowledge(language: Language = ENGLISH) -> KnowledgeBase:
    """The index in use, or the bundled vectors if there is none. Damage shows in its notices."""
    with _opening:
        pointer, last = pointer_path(language.code), _opened.get(language.code)
        pointer_stamp = stamp(pointer)
        untouched = last and last.pointer == pointer and all(stamp(p) == s for p, s in last.stamps.items())
        is_same = last and last.pointer_stamp == pointer_stamp and last.findings == damage_findings()
        if last and untouched and is_same and not last.choice.problem:
            return last.knowledge
        findings, choice = damage_findings(), choose_renewing(language.code)
        if last and untouched and last.choice == choice:
            knowledge = last.knowledge
        else:
            choice, knowledge = _open(choice, language)
        _opened[language.code] = _Opened(pointer, pointer_stamp, choice, _stamps(choice), findings, knowledge)
    if last and last.knowledge.size and last.knowledge is not knowledge:
        let_go()
    return knowledge


def open_indexes() -> list[StoredLocalIndex]:
    """The indexes that are open now, at most one for each language."""
    pointers = {code: pointer_path(code) for code in list(_opened)}
    found = (
        _opened[code].knowledge for code, pointer in pointers.items() if _opened[code].pointer == pointer
    )
    return [knowledge for knowledge in found if isinstance(knowledge, StoredLocalIndex)]


def let_go() -> None:
    """Clear the caches and collect garbage, so that a replaced index's files are closed."""
    clear_caches()
    gc.collect()


def _stamps(choice: Choice) -> dict[Path, Stamp]:
    if not (choice.index and choice.index.manifest):
        return {}
    paths = (choice.index.folder / name for name in (MANIFEST, *choice.index.manifest.files))
    return {path: stamp(path) for path in paths}


def _open(choice: Choice, language: Language) -> tuple[Choice, KnowledgeBase]:
    """Open the chosen index. If it proves damaged, choose again and return the new choice too."""
    index, problem = choice.index, choice.problem
    if index is None:
        return choice, _NoIndex(language, problem)
    try:
        return choice, StoredLocalIndex(index.folder, problem)
    except SkimlightError as error:
        cause = error
    except BaseException as error:
        if not is_unexplained(error):
            raise
        cause = SkimlightError("damaged-index", str(error))
    if damage_to(index.folder) and (other := choose_index(language.code)).index != index:
        return _open(other, language)
    return choice, _NoIndex(language, unusable(index.name, cause, language.code))
