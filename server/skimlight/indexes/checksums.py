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

# What reading each file showed, with its state then. In a read-only folder, nothing else can record that.
_verdicts: dict[Path, tuple[tuple[int, ...], bool]] = {}


@dataclass(frozen=True, slots=True)
class Seal:
    size: int
    modified: int
    """Nanoseconds since 1970."""
    crc32: int


def seal_files(folder: Path) -> dict[str, Seal]:
    """Make a finished index's files private and safe from a power cut, and record what they hold."""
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
    """Unless `thorough`, read only the files that were written or copied since the build."""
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
        # What only a thorough check can see must not pass the next quick one.
        if not touched:
            with suppress(OSError):
                os.utime(path)
        return False
    if touched:
        # A good copy gets its date back, so that it is read only this once.
        with suppress(OSError, TypeError):
            os.utime(path, ns=(status.st_atime_ns, seal.modified))
    return True


def _has_checksum(path: Path, status: os.stat_result, seal: Seal, thorough: bool) -> bool:
    state = status.st_ino, status.st_mtime_ns, status.st_ctime_ns, seal.crc32
    touched = status.st_mtime_ns != seal.modified
    if not thorough:
        read_in, verdict = _verdicts.get(path, ((), True))
        if read_in == state:
            return verdict
        if not touched:
            return True
    verdict = _crc32(path) == seal.crc32
    if not touched or time.time_ns() - status.st_mtime_ns > _SETTLED_NANOSECONDS:
        _verdicts[path] = state, verdict
    return verdict


def _crc32(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum
