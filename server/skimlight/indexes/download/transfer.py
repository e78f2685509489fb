"""Download one file, resuming from whatever an earlier attempt left."""

import hashlib
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import requests

from skimlight.errors import SkimlightError
from skimlight.indexes.download.connection import (
    InterruptionError,
    Patience,
    answer_from,
    host_of,
    patiently,
    portal,
)
from skimlight.runtime.home import write_private
from skimlight.runtime.retries import despite_scanners

_RECORD_FORMAT = 1
_BLOCK = 2**16
_CONTENT_RANGE = re.compile(r"bytes (?:(\d+)-\d+|\*)/(\d+)")
# An address with a commit's hash always gives the same bytes.
_PINNED = re.compile(r"/resolve/[0-9a-f]{40}/")

Advance = Callable[[int, int | None], None]


@dataclass(frozen=True)
class RemoteFile:
    url: str
    magic: bytes
    """The file's first bytes, which tell it from a sign-in page."""
    sha256: str = ""
    wanted: int | None = None
    """How many bytes from its start, if not all."""


def fetch(remote: RemoteFile, path: Path, advance: Advance, patience: Patience) -> None:
    """Download to `path` and verify the checksum. A network failure keeps the partial file."""
    if _record(path).get("file") != (remote.sha256 or remote.url):
        discard(path)
    # A resumed file may have been corrupted on disk, so a wrong checksum earns one fresh download.
    for _ in range(2 if size_of(path) else 1):
        patiently(partial(_fetch_rest, remote, path, advance, patience), patience, lambda: size_of(path))
        if not remote.sha256 or _sha256(path) == remote.sha256:
            return
        discard(path)
    raise SkimlightError(
        "wrong-checksum",
        f"The file from {host_of(remote.url)} does not have the expected SHA-256, so it was deleted. "
        "Run `skimlight kb get` to try again, or `skimlight kb get --list` for other sources.",
    )


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def discard(path: Path) -> None:
    for file in (path, _record_path(path)):
        despite_scanners(partial(file.unlink, missing_ok=True))


def _fetch_rest(remote: RemoteFile, path: Path, advance: Advance, patience: Patience) -> None:
    """Make one request for the missing bytes, and append them."""
    # Where the file may change, only If-Range can tell that both halves are of the same edition.
    is_fixed = bool(remote.sha256 or _PINNED.search(remote.url))
    edition = "" if is_fixed else _record(path).get("edition", "")
    held = size_of(path) if is_fixed or edition else 0
    if remote.wanted and held >= remote.wanted:
        os.truncate(path, remote.wanted)
        return
    with answer_from(remote.url, _range_headers(held, remote.wanted, edition), patience) as response:
        start, total = extent(response)
        if start not in (0, held) or (response.status_code == 416 and total != held):
            discard(path)
            raise InterruptionError(f"{host_of(remote.url)} could not carry on where it stopped")
        if response.status_code == 416:
            return
        total = remote.wanted or total
        opening = b"" if start else _begin(remote, path, response)
        with path.open("ab") as file:
            file.write(opening)
            while block := _next_block(response, remote.wanted, file.tell()):
                file.write(block)
                advance(file.tell(), total)
    if total is not None and size_of(path) < total:
        raise InterruptionError(f"the connection to {host_of(remote.url)} broke")


def _range_headers(held: int, wanted: int | None, edition: str) -> dict[str, str]:
    headers = {"Range": f"bytes={held}-{wanted - 1 if wanted else ''}"} if held or wanted else {}
    return headers | {"If-Range": edition} if held and edition else headers


def _next_block(response: requests.Response, wanted: int | None, held: int) -> bytes:
    """Read a block, but not past `wanted`: a server whose file has changed ignores the range."""
    size = min(_BLOCK, wanted - held) if wanted else _BLOCK
    return response.raw.read1(size, decode_content=True) if size else b""


def extent(response: requests.Response) -> tuple[int, int | None]:
    """Return the response's offset in the file, and the file's size if it is known."""
    part = _CONTENT_RANGE.match(response.headers.get("Content-Range", ""))
    if part and response.status_code != 200:
        return int(part[1] or 0), int(part[2])
    length = response.headers.get("Content-Length", "")
    return 0, int(length) if length.isdecimal() and response.status_code == 200 else None


def _begin(remote: RemoteFile, path: Path, response: requests.Response) -> bytes:
    """Check the magic bytes, then replace any partial file and record the new one's edition."""
    opening: bytes = response.raw.read(len(remote.magic), decode_content=True)
    if opening != remote.magic:
        raise portal(remote.url)
    discard(path)
    tag = response.headers.get("ETag", "")
    edition = tag if tag.startswith('"') else response.headers.get("Last-Modified", "")
    record = {"format": _RECORD_FORMAT, "file": remote.sha256 or remote.url, "edition": edition}
    write_private(_record_path(path), json.dumps(record))
    path.touch(0o600)
    return opening


def _record_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.json")


def _record(path: Path) -> dict[str, str]:
    """Read which file and edition a partial download belongs to. Without this, it restarts."""
    try:
        record = json.loads(_record_path(path).read_text("utf-8"))
        return {key: str(record[key]) for key in ("file", "edition") if record["format"] == _RECORD_FORMAT}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
