"""Scratch folders for builds. A running build locks its folder, so `sweep` may delete any unlocked one.

If such a folder holds a finished index, the sweep first moves that into the catalogue.
"""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from skimlight.indexes.catalogue import INDEX_PREFIX, in_indexes_folder, indexes_folder
from skimlight.indexes.manifest import MANIFEST
from skimlight.runtime.home import private_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PREFIX = "work-"
BUILT = "index"
"""The subfolder that a build writes its index in."""


def private_lock(path: Path) -> "BaseFileLock":
    """Make a file lock, which the system releases if its process dies."""
    # Slow to import, and a server that has nothing to sweep never needs it.
    from filelock import FileLock

    return FileLock(private_folder(path.parent) / path.name, mode=0o600)


def catalogue_lock() -> "BaseFileLock":
    """The lock to hold while adding, removing or choosing an index."""
    return private_lock(indexes_folder() / "catalogue.lock")


def new_scratch_folder() -> Path:
    """Create a scratch folder. The caller must hold the catalogue lock."""
    return Path(tempfile.mkdtemp(prefix=_PREFIX, dir=indexes_folder()))


def move_in(index: Path) -> Path:
    """Move a finished index into the catalogue. The caller must hold the catalogue lock."""
    return index.rename(indexes_folder() / f"{INDEX_PREFIX}{secrets.token_hex(4)}")


def waiting_indexes() -> list[Path]:
    """List the finished indexes that are still in a scratch folder."""
    return [path.parent for path in indexes_folder().glob(f"{_PREFIX}*/{BUILT}/{MANIFEST}")]


@contextmanager
def workspace() -> Iterator[Path]:
    """Yield a locked scratch folder, and delete it afterwards unless it holds a finished index."""
    sweep()
    with catalogue_lock():
        folder = new_scratch_folder()
        lock = private_lock(folder / "alive.lock")
        lock.acquire()
    try:
        yield folder
    finally:
        lock.release()
        if folder / BUILT not in waiting_indexes():
            shutil.rmtree(folder, ignore_errors=True)


def sweep() -> None:
    """Delete what killed builds left behind. Whatever cannot be deleted now waits for the next sweep."""
    for folder in in_indexes_folder(f"{_PREFIX}*"):
        # A lock that is taken raises Timeout, which is an OSError.
        with suppress(OSError):
            with catalogue_lock(), private_lock(folder / "alive.lock").acquire(blocking=False):
                if folder / BUILT in waiting_indexes():
                    move_in(folder / BUILT)
            shutil.rmtree(folder, ignore_errors=True)
