"""Add, choose and remove indexes.

Each index has its own folder and a pointer selects one, because Windows cannot replace a mapped file.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.indexes import catalogue
from skimlight.indexes.catalogue import StoredIndex, stored_indexes
from skimlight.indexes.disk import explained_writes
from skimlight.indexes.manifest import Manifest, read_manifest, write_manifest
from skimlight.indexes.progress import Report
from skimlight.indexes.workspace import catalogue_lock, move_in, new_scratch_folder, sweep
from skimlight.languages.registry import NAMES
from skimlight.runtime.home import real_path
from skimlight.runtime.retries import FOR_AN_INDEX, despite_scanners


def adopt(folder: Path, manifest: Manifest, *, replacing: bool) -> Manifest:
    """Move a finished index in, and use it. Unless `replacing`, a name that is taken gets a number."""
    with catalogue_lock():
        others = stored_indexes()
        if not replacing:
            taken = {index.name for index in others if not index.problem or index.is_renewable}
            names = (f"{manifest.name}-{number}" if number > 1 else manifest.name for number in count(1))
            manifest = replace(manifest, name=next(name for name in names if name not in taken))
            write_manifest(folder, manifest)
        try:
            place = despite_scanners(lambda: move_in(folder), FOR_AN_INDEX)
        except PermissionError:
            raise held(manifest.name, folder) from None
        catalogue.point_to(place, manifest.language)
        for old in others:
            if old.name == manifest.name:
                # On Windows a server may still have it open. It then stays listed, to be removed later.
                with suppress(OSError):
                    _discard(old)
                    _repoint(old)
    sweep()
    return manifest


def held(name: str, folder: Path) -> SkimlightError:
    """Build the error for a finished index that a virus scanner has locked."""
    argument = f'"{name}"' if " " in name else name
    return SkimlightError(
        "index-held",
        f'The index "{name}" is finished, but another program, such as a virus scanner, holds its files. It '
        f"is kept in {real_path(folder)}. In a minute, run `skimlight kb use {argument}`.",
    )


def use_index(name: str, report: Report = lambda _: None) -> Manifest:
    """Verify an index, rebuild its search files if they are too old, and put it in use for its language."""
    if (named := _named(name)[0]).is_renewable:
        from skimlight.indexes.renewal import renew_search

        renew_search(named.folder, report)
    with explained_writes(), catalogue_lock():
        index = catalogue.examine(_named(name)[0].folder, thorough=True)
        if index.problem:
            raise SkimlightError(index.problem.code, index.problem.message)
        manifest = read_manifest(index.folder)
        catalogue.point_to(index.folder, manifest.language)
        return manifest


def remove_index(name: str) -> StoredIndex:
    """Delete an index. If it was in use, the newest other one in its language takes over."""
    with explained_writes(), catalogue_lock():
        index = _named(name)[-1]
        try:
            _discard(index)
        except PermissionError:
            raise SkimlightError(
                "index-open",
                f'The index "{name}" is open in another program. Stop the server, and try again.',
            ) from None
        _repoint(index)
    sweep()
    return index


def _repoint(gone: StoredIndex) -> None:
    """Repoint or delete any pointer to a removed index. A damaged one's language may be unknown."""
    for language in NAMES:
        if catalogue.pointed_folder(language) != gone.folder:
            continue
        if successor := catalogue.newest_whole(language):
            catalogue.point_to(successor.folder, language)
        else:
            catalogue.pointer_path(language).unlink()


def _discard(index: StoredIndex) -> None:
    """Move an index aside for the next sweep. The rename is atomic, so half an index is never listed."""
    aside = new_scratch_folder() / "discarded"
    despite_scanners(lambda: index.folder.rename(aside))


def _named(name: str) -> list[StoredIndex]:
    indexes = stored_indexes()
    if matching := [index for index in indexes if index.name == name]:
        return matching
    names = ", ".join(index.name for index in indexes)
    cure = f"Choose from: {names}." if indexes else "There are none yet: run `skimlight kb get`."
    raise SkimlightError("no-such-index", f'No index is called "{name}". {cure}')
