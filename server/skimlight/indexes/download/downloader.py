"""Download a source and make it the index in use."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import Timeout

from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import examine, stored_indexes
from skimlight.indexes.collection import held, use_index
from skimlight.indexes.disk import explained_writes, require_room
from skimlight.indexes.download.connection import COULD_NOT, Patience
from skimlight.indexes.download.excerpt import fetch_excerpt
from skimlight.indexes.download.kiwix import mirrors_of
from skimlight.indexes.download.sources import OFFLINE, Source, fallback_for, source_named
from skimlight.indexes.download.transfer import RemoteFile, discard, fetch, size_of
from skimlight.indexes.dumps.formats import require_library_for
from skimlight.indexes.manifest import Manifest
from skimlight.indexes.progress import Progress, Report
from skimlight.indexes.workspace import private_lock, sweep, waiting_indexes
from skimlight.runtime.home import home_folder, is_offline

_MAGIC = {"parquet": b"PAR1", "xml": b"BZh"}
_PATIENCE = Patience()
_SOURCE_ERRORS = ("unreachable", "source-gone", "wrong-checksum", "bad-address")
_FILE_ERRORS = ("damaged-dump", "unknown-format", "no-articles")


def get_index(name: str, report: Report, *, again: bool = False, patience: Patience = _PATIENCE) -> Manifest:
    """Download a source, index it and use it. Unless `again`, an intact stored copy is used instead."""
    with explained_writes(), _download_lock(name, report):
        index_name = _index_name(source_named(name))
        _require_none_waiting(index_name)
        stored = (index for index in stored_indexes(thorough=True) if index.name == index_name)
        if not again and any(not index.problem or index.is_renewable for index in stored):
            return use_index(index_name, report)
        if is_offline():
            raise SkimlightError("offline", OFFLINE)
        return _build(_download_or_fall_back(name, report, patience), name, index_name, report)


def _index_name(source: Source) -> str:
    """Name the index after its source, unless that would replace an index in another language."""
    taken = {index.name for index in stored_indexes() if index.language != source.language}
    name = source.name
    while name in taken:
        name += "-wikipedia"
    return name


def _require_none_waiting(name: str) -> None:
    sweep()
    for folder in waiting_indexes():
        if examine(folder).name == name:
            raise held(name, folder)


def _download_or_fall_back(name: str, report: Report, patience: Patience) -> Path:
    """Download a source or its fallback. Both keep their partial files, as either may recover."""
    try:
        return _download(source_named(name), name, report, patience)
    except SkimlightError as error:
        if error.code not in _SOURCE_ERRORS or not (fallback := fallback_for(name)):
            raise
        first = error
    try:
        return _download(fallback, name, report, patience)
    except SkimlightError as second:
        # The server retries by error code: an unreachable source may recover, but a wrong file will not.
        code = first.code if first.code in ("unreachable", "wrong-checksum") else second.code
        if second.message == first.message:
            raise
        cause = second.message.removeprefix(COULD_NOT)
        raise SkimlightError(code, f"{first.message} The fallback failed too: {cause}") from None


def _clear_downloads(name: str) -> None:
    # A file that a scanner holds is left, and `kb list` counts it: the index is whole all the same.
    for source in filter(None, (source_named(name), fallback_for(name))):
        with suppress(OSError):
            discard(_path_of(source, name))


def _path_of(source: Source, name: str) -> Path:
    return home_folder() / "downloads" / f"{name}.{source.format}"


@contextmanager
def _download_lock(name: str, report: Report) -> Iterator[None]:
    """Lock a source, so that two processes do not both download it."""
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
    if source.is_excerpt:
        fetch_excerpt(source.url, source.size, path, advance, patience)
        return path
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


def _build(path: Path, name: str, index_name: str, report: Report) -> Manifest:
    """Index a download and delete it. An interrupted build keeps the file for the next attempt."""
    from skimlight.indexes.builder import import_dumps

    source = source_named(name)
    try:
        manifest = import_dumps(
            [path], index_name, report, replacing=True, language=source.language, excerpt=source.is_excerpt
        )
    except SkimlightError as error:
        if error.code in _FILE_ERRORS:
            discard(path)
        if error.code == "index-held":
            _clear_downloads(name)
        raise
    _clear_downloads(name)
    return manifest
