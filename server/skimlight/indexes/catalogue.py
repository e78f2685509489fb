"""The indexes in the user's data folder, and the pointer to the one in use."""

import json
from dataclasses import dataclass
from pathlib import Path

from skimlight.document import Notice
from skimlight.errors import SkimlightError
from skimlight.home.folder import home_folder, real_path, write_private
from skimlight.indexes.checksums import check_files, denied
from skimlight.indexes.manifest import Manifest, read_manifest, read_versioned

POINTER_FORMAT = 1
INDEX_PREFIX = "index-"

Stamp = tuple[int, int, int] | None


@dataclass(frozen=True)
class StoredIndex:
    folder: Path
    manifest: Manifest | None
    problem: Notice | None = None

    @property
    def name(self) -> str:
        return self.manifest.name if self.manifest else self.folder.name


@dataclass(frozen=True)
class Choice:
    """The index to use, and why it is not the one that the user chose, if it is not."""

    index: StoredIndex | None
    problem: Notice | None = None


def indexes_folder() -> Path:
    return home_folder() / "indexes"


def in_indexes_folder(pattern: str) -> list[Path]:
    """Nothing, if the folder may not be entered: reading the pointer reports that."""
    try:
        return list(indexes_folder().glob(pattern))
    except PermissionError:
        return []


def pointer_path() -> Path:
    return home_folder() / "in-use.json"


def stamp(path: Path) -> Stamp:
    """Differs once a file has been written, replaced or deleted."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def point_to(folder: Path) -> None:
    write_private(pointer_path(), json.dumps({"format": POINTER_FORMAT, "folder": folder.name}))


def examine(folder: Path, *, thorough: bool = False) -> StoredIndex:
    manifest = None
    try:
        manifest = read_manifest(folder)
        check_files(folder, manifest.files, thorough=thorough)
    except SkimlightError as error:
        return StoredIndex(folder, manifest, unusable(manifest.name if manifest else folder.name, error))
    return StoredIndex(folder, manifest)


def unusable(name: str, cause: SkimlightError) -> Notice:
    if cause.code == "newer-index":
        return Notice(cause.code, f'The index "{name}" cannot be opened: {cause}. Upgrade Skimlight.')
    if cause.code == "unreadable-index":
        return Notice(cause.code, f'The index "{name}" cannot be opened: {cause}. {_permission_cure()}')
    return Notice(
        cause.code,
        f'The index "{name}" is damaged: {cause}. Replace it with `skimlight kb get` or '
        "`skimlight kb build`, or choose another with `skimlight kb use`.",
    )


def _permission_cure() -> str:
    return f"Check your permissions in {real_path(home_folder())}, or set SKIMLIGHT_HOME to a copy of it."


def stored_indexes(*, thorough: bool = False) -> list[StoredIndex]:
    """Newest first."""
    indexes = (examine(folder, thorough=thorough) for folder in in_indexes_folder(f"{INDEX_PREFIX}*"))
    return sorted(indexes, key=lambda index: index.manifest.built if index.manifest else 0, reverse=True)


def newest_whole() -> StoredIndex | None:
    return next((index for index in stored_indexes() if not index.problem), None)


def pointed_folder() -> Path | Notice | None:
    """The folder that the pointer names, or what is wrong with the pointer, or None if there is none."""
    try:
        folder = indexes_folder() / Path(read_versioned(pointer_path(), POINTER_FORMAT)["folder"]).name
    except (FileNotFoundError, NotADirectoryError):
        return None
    except SkimlightError as error:
        return Notice(error.code, f"The choice of index cannot be read: {error}. Upgrade Skimlight.")
    except PermissionError:
        cause = denied(pointer_path().name)
        return Notice(cause.code, f"The choice of index cannot be read: {cause}. {_permission_cure()}")
    except (OSError, ValueError, LookupError, TypeError):
        return Notice(
            "damaged-index",
            f"{pointer_path().name}, which says which index to use, is damaged. "
            "`skimlight kb use NAME` or `skimlight kb get` mends it.",
        )
    return folder


def choose_index() -> Choice:
    """The index in use. If that fails, the newest whole one stands in."""
    pointed = pointed_folder()
    if isinstance(pointed, Path):
        index = examine(pointed)
        if not index.problem:
            return Choice(index)
        problem: Notice | None = index.problem
    else:
        problem = pointed
    stand_in = newest_whole()
    if problem and stand_in:
        problem = Notice(problem.code, f'{problem.message} Until then, "{stand_in.name}" is in use.')
    return Choice(stand_in, problem)
