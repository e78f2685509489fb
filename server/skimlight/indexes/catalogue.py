"""The indexes in the user's data folder, and for each language the pointer to the one in use."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from skimlight.document import Notice
from skimlight.errors import SkimlightError
from skimlight.indexes.checksums import check_files, denied
from skimlight.indexes.manifest import MANIFEST, Manifest, read_manifest, read_versioned, require_current
from skimlight.runtime.home import home_folder, real_path, write_private

POINTER_FORMAT = 1
INDEX_PREFIX = "index-"

Stamp = tuple[int, int, int] | None


@dataclass(frozen=True)
class StoredIndex:
    folder: Path
    manifest: Manifest | None
    problem: Notice | None = None
    is_renewable: bool = False
    """Its only problem is the format of its search files, which can be rebuilt from its text."""

    @property
    def name(self) -> str:
        return self.manifest.name if self.manifest else self.folder.name

    @property
    def language(self) -> str | None:
        return self.manifest.language if self.manifest else None


@dataclass(frozen=True)
class Choice:
    """The index to use, and why it is not the one that the user chose, if it is not."""

    index: StoredIndex | None
    problem: Notice | None = None
    to_renew: Path | None = None
    """The index that would be in use, once its search files are rebuilt."""


def indexes_folder() -> Path:
    return home_folder() / "indexes"


def in_indexes_folder(pattern: str) -> list[Path]:
    """Glob the indexes folder. A permission error gives no matches, and `pointed_folder` reports it."""
    try:
        return list(indexes_folder().glob(pattern))
    except PermissionError:
        return []


def pointer_path(language: str = "en") -> Path:
    return home_folder() / ("in-use.json" if language == "en" else f"in-use.{language}.json")


def get_command(language: str) -> str:
    return "skimlight kb get" if language == "en" else f"skimlight kb get {language}"


def stamp(path: Path) -> Stamp:
    """Fingerprint a file, so as to notice when it is written, replaced or deleted."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def point_to(folder: Path, language: str) -> None:
    write_private(pointer_path(language), json.dumps({"format": POINTER_FORMAT, "folder": folder.name}))


def examine(folder: Path, *, thorough: bool = False) -> StoredIndex:
    """Read an index's manifest and check its files. With `thorough`, verify every checksum."""
    manifest = None
    try:
        manifest = read_manifest(folder)
        require_current(manifest)
        check_files(folder, manifest.files, thorough=thorough)
        if not _is_searchable(folder, stamp(folder / MANIFEST)):
            if manifest.format > 1:
                return StoredIndex(folder, manifest, _to_renew(manifest.name), is_renewable=True)
            # Format 1 keeps its articles inside the search files.
            raise SkimlightError("outdated-index", "the installed tantivy cannot read its format")
    except SkimlightError as error:
        name, language = (manifest.name, manifest.language) if manifest else (folder.name, "en")
        return StoredIndex(folder, manifest, unusable(name, error, language))
    return StoredIndex(folder, manifest)


@lru_cache
def _is_searchable(folder: Path, _manifest: Stamp) -> bool:
    """Ask tantivy once. If it refuses, raise for any damage, which it cannot tell from an old format."""
    from skimlight.indexes.article_index import is_searchable

    if is_searchable(folder):
        return True
    check_files(folder, read_manifest(folder).files, thorough=True)
    return False


def _to_renew(name: str) -> Notice:
    argument = f'"{name}"' if " " in name else name
    return Notice(
        "outdated-index",
        f'The index "{name}" is whole, but the installed tantivy cannot read its search files. Skimlight '
        f"rebuilds them from the stored text as it runs. To watch that, run `skimlight kb use {argument}`.",
    )


def unusable(name: str, cause: SkimlightError, language: str) -> Notice:
    """Build the notice that says why an index cannot be used, and how to fix that."""
    replace_it = (
        f"Replace it with `{get_command(language)}` or `skimlight kb build`, "
        "or choose another with `skimlight kb use`."
    )
    cures = {
        "newer-index": "Upgrade Skimlight.",
        "unreadable-index": _permission_cure(),
        "outdated-index": replace_it,
    }
    state = "cannot be opened" if cause.code in cures else "is damaged"
    return Notice(cause.code, f'The index "{name}" {state}: {cause}. {cures.get(cause.code, replace_it)}')


def _permission_cure() -> str:
    return f"Check your permissions in {real_path(home_folder())}, or set SKIMLIGHT_HOME to a copy of it."


def stored_indexes(*, thorough: bool = False) -> list[StoredIndex]:
    """List all indexes, newest first."""
    indexes = (examine(folder, thorough=thorough) for folder in in_indexes_folder(f"{INDEX_PREFIX}*"))
    return sorted(indexes, key=_built, reverse=True)


def newest_whole(language: str, *, or_renewable: bool = False) -> StoredIndex | None:
    """Find a language's newest intact index, without loading any other language."""
    folders = (folder for folder in in_indexes_folder(f"{INDEX_PREFIX}*") if _is_in(folder, language))
    whole = (
        index for index in map(examine, folders) if not index.problem or (or_renewable and index.is_renewable)
    )
    return max(whole, key=_built, default=None)


def _is_in(folder: Path, language: str) -> bool:
    with suppress(SkimlightError):
        return read_manifest(folder).language == language
    return False


def _built(index: StoredIndex) -> float:
    return index.manifest.built if index.manifest else 0


def pointed_folder(language: str = "en") -> Path | Notice | None:
    """The folder that the pointer names, or what is wrong with the pointer, or None if there is none."""
    pointer = pointer_path(language)
    try:
        folder = indexes_folder() / Path(read_versioned(pointer, POINTER_FORMAT)["folder"]).name
    except (FileNotFoundError, NotADirectoryError):
        return None
    except SkimlightError as error:
        return Notice(error.code, f"The choice of index cannot be read: {error}. Upgrade Skimlight.")
    except PermissionError:
        cause = denied(pointer.name)
        return Notice(cause.code, f"The choice of index cannot be read: {cause}. {_permission_cure()}")
    except (OSError, ValueError, LookupError, TypeError):
        return _damaged_pointer(language)
    return folder


def _damaged_pointer(language: str) -> Notice:
    return Notice(
        "damaged-index",
        f"{pointer_path(language).name}, which says which index to use, is damaged. "
        f"`skimlight kb use NAME` or `{get_command(language)}` mends it.",
    )


def choose_index(language: str = "en") -> Choice:
    """Find a language's index in use, or its newest intact one if that cannot be used."""
    pointed = pointed_folder(language)
    to_renew = None
    if isinstance(pointed, Path):
        index = examine(pointed)
        to_renew = pointed if index.is_renewable else None
        if index.language == language and not index.problem:
            return Choice(index)
        problem: Notice | None = index.problem or _damaged_pointer(language)
    else:
        problem = pointed
    fallback = newest_whole(language)
    if not (fallback or to_renew) and (old := newest_whole(language, or_renewable=True)):
        problem, to_renew = problem or old.problem, old.folder
    if problem and fallback:
        problem = Notice(problem.code, f'{problem.message} Until then, "{fallback.name}" is in use.')
    return Choice(fallback, problem, to_renew)
