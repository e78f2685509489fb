"""Scratch folders for builds. Each is locked while its build lives, so one that is not locked is litter."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from skimlight.home.folder import private_folder
from skimlight.indexes.catalogue import indexes_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PREFIX = "work-"


def private_lock(path: Path) -> "BaseFileLock":
    """The system releases it when its process dies."""
    # Slow to import, and a server that finds no litter never needs it.
    from filelock import FileLock

    return FileLock(private_folder(path.parent) / path.name, mode=0o600)


def catalogue_lock() -> "BaseFileLock":
    """Held briefly, by whoever adds, removes or chooses a folder."""
    return private_lock(indexes_folder() / "catalogue.lock")


def new_scratch_folder() -> Path:
    """Call with the catalogue locked."""
    return Path(tempfile.mkdtemp(prefix=_PREFIX, dir=indexes_folder()))


@contextmanager
def workspace() -> Iterator[Path]:
    sweep()
    with catalogue_lock():
        folder = new_scratch_folder()
        lock = private_lock(folder / "alive.lock")
        lock.acquire()
    try:
        yield folder
    finally:
        lock.release()
        shutil.rmtree(folder, ignore_errors=True)


def sweep() -> None:
    """Delete what killed builds left behind. Whatever cannot be deleted now waits for the next sweep."""
    for folder in list(indexes_folder().glob(f"{_PREFIX}*")):
        # A lock that is taken raises Timeout, which is an OSError.
        with suppress(OSError):
            with catalogue_lock(), private_lock(folder / "alive.lock").acquire(blocking=False):
                pass
            shutil.rmtree(folder, ignore_errors=True)
