"""Download a source and make it the index in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import Timeout

from skimlight.errors import SkimlightError
from skimlight.home.folder import home_folder, is_offline
from skimlight.indexes.catalogue import stored_indexes
from skimlight.indexes.collection import use_index
from skimlight.indexes.disk import explained_writes, require_room
from skimlight.indexes.download.connection import Patience
from skimlight.indexes.download.kiwix import mirrors_of
from skimlight.indexes.download.sources import Source, fallback_for, source_named
from skimlight.indexes.download.transfer import RemoteFile, discard, fetch, size_of
from skimlight.indexes.dumps.extras import require_library_for
from skimlight.indexes.manifest import Manifest
from skimlight.indexes.progress import Progress, Report
from skimlight.indexes.workspace import private_lock

_MAGIC = {"parquet": b"PAR1", "xml": b"BZh"}
_PATIENCE = Patience()
_FAULTS_OF_THE_FILE = ("damaged-dump", "unknown-format", "no-articles")


def get_index(name: str, report: Report, *, again: bool = False, patience: Patience = _PATIENCE) -> Manifest:
    """Unless `again`, a whole index of this name that is already here is used instead."""
    with explained_writes(), _only_download_of(name, report):
        if not again and any(i.name == name and not i.problem for i in stored_indexes(thorough=True)):
            return use_index(name)
        if is_offline():
            raise SkimlightError(
                "offline",
                "Downloads are off (--offline or SKIMLIGHT_OFFLINE). Turn that off, or index a file that you "
                "have with `skimlight kb build FILE`.",
            )
        try:
            path = _download(source_named(name), name, report, patience)
        except SkimlightError as error:
            if error.code != "source-gone" or not (fallback := fallback_for(name)):
                raise
            discard(_path_of(source_named(name), name))
            path = _download(fallback, name, report, patience)
        return _build(path, name, report)


def _path_of(source: Source, name: str) -> Path:
    return home_folder() / "downloads" / f"{name}.{source.format}"


@contextmanager
def _only_download_of(name: str, report: Report) -> Iterator[None]:
    lock = private_lock(home_folder() / "downloads" / f"{name}.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            report(Progress("waiting", "Another Skimlight is getting this index. Waiting for it."))
    try:
        yield
    finally:
        lock.release()


def _download(source: Source, name: str, report: Report, patience: Patience) -> Path:
    def advance(done: int, total: int | None) -> None:
        report(Progress("downloading", f"Downloading {source.description}", done, total or source.size))

    require_library_for(source.format)
    path = _path_of(source, name)
    require_room(source.room - size_of(path))
    advance(size_of(path), None)
    *preferred, last = (
        mirrors_of(source, patience)
        if source.format == "zim"
        else [RemoteFile(source.url, _MAGIC[source.format], source.sha256)]
    )
    for mirror in preferred:
        try:
            fetch(mirror, path, advance, patience)
        except SkimlightError:
            continue
        return path
    fetch(last, path, advance, patience)
    return path


def _build(path: Path, name: str, report: Report) -> Manifest:
    """A good file outlives a build that is stopped, so that it need not be fetched twice."""
    from skimlight.indexes.builder import import_dumps

    try:
        manifest = import_dumps([path], name, report, replacing=True)
    except SkimlightError as error:
        if error.code in _FAULTS_OF_THE_FILE:
            discard(path)
        raise
    discard(path)
    return manifest
