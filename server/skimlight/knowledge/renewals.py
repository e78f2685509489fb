"""Rebuild outdated search files in the background, so that requests need not wait for a large index."""

import threading
from dataclasses import replace
from pathlib import Path

from skimlight.document import Notice
from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import Choice, choose_index
from skimlight.runtime.activity import at_work

_PATIENCE_SECONDS = 10

_begun: set[Path] = set()
_failures: dict[Path, str] = {}


def choose_renewing(language: str) -> Choice:
    """Choose a language's index. If it needs renewing, begin that once, and wait a moment for it."""
    choice = choose_index(language)
    if choice.to_renew and choice.to_renew not in _begun:
        _begun.add(choice.to_renew)
        job = threading.Thread(target=_renew, args=(choice.to_renew,), daemon=True)
        job.start()
        job.join(_PATIENCE_SECONDS)
        choice = choose_index(language)
    if choice.problem and choice.to_renew in _failures:
        message = f"{choice.problem.message} The rebuild failed: {_failures[choice.to_renew]}"
        return replace(choice, problem=Notice(choice.problem.code, message))
    return choice


@at_work()
def _renew(folder: Path) -> None:
    from skimlight.indexes.renewal import renew_search

    try:
        renew_search(folder, lambda _: None)
    except SkimlightError as error:
        _failures[folder] = error.message
