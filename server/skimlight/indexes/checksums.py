"""Checksums of an index's files, so that a damaged one is refused before it is mapped."""

import os
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.runtime.retries import FOR_AN_INDEX, despite_scanners

# A file this old cannot be written again without getting another date.
_SETTLED_NANOSECONDS = 2 * 10**9

# Each file's state and checksum result. Dates cannot record the result in a read-only folder.
_results: dict[Path, tuple[tuple[int, ...], bool]] = {}


@dataclass(frozen=True, slots=True)
class Seal:
    size: int
    modified: int
    """Nanoseconds since 1970."""
    crc32: int


def seal_files(folder: Path) -> dict[str, Seal]:
    """Make a finished index's files private, fsync them, and record their sizes, dates and checksums."""
    seals = {}
    for path in sorted(folder.rglob("*")):
        path.chmod(0o700 if path.is_dir() else 0o600)
        if path.is_file() and path.suffix != ".lock":
            with despite_scanners(partial(Path.open, path, "r+b"), FOR_AN_INDEX) as file:
                os.fsync(file.fileno())
            status = path.stat()
            seals[path.relative_to(folder).as_posix()] = Seal(
                status.st_size, status.st_mtime_ns, _crc32(path)
            )
    return seals


def check_files(folder: Path, seals: dict[str, Seal], *, thorough: bool) -> None:
    """Raise if a file has changed. Unless `thorough`, only files with a new date are checksummed."""
    for name, seal in seals.items():
        try:
            intact = _is_intact(folder / name, seal, thorough)
        except PermissionError:
            raise denied(name) from None
        except OSError:
            raise SkimlightError("damaged-index", f"{name} is missing or unreadable") from None
        if not intact:
            raise SkimlightError("damaged-index", f"{name} has changed")


def denied(name: str) -> SkimlightError:
    return SkimlightError("unreadable-index", f"you have no permission to read {name}")


def _is_intact(path: Path, seal: Seal, thorough: bool) -> bool:
    status = path.stat()
    touched = status.st_mtime_ns != seal.modified
    if status.st_size != seal.size or not _has_checksum(path, status, seal, thorough):
        # Change the date, so that the next quick check also finds the damage.
        if not touched:
            with suppress(OSError):
                os.utime(path)
        return False
    if touched:
        # Restore the date of an intact copy, so that later quick checks skip it.
        with suppress(OSError, TypeError):
            os.utime(path, ns=(status.st_atime_ns, seal.modified))
    return True


def _has_checksum(path: Path, status: os.stat_result, seal: Seal, thorough: bool) -> bool:
    """Compare a file's CRC-32 with the recorded one. Quick checks reuse an earlier result."""
    state = status.st_ino, status.st_mtime_ns, status.st_ctime_ns, seal.crc32
    touched = status.st_mtime_ns != seal.modified
    if not thorough:
        checked_state, verdict = _results.get(path, ((), True))
        if checked_state == state:
            return verdict
        if not touched:
            return True
    verdict = _crc32(path) == seal.crc32
    if not touched or time.time_ns() - status.st_mtime_ns > _SETTLED_NANOSECONDS:
        _results[path] = state, verdict
    return verdict


def _crc32(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum
