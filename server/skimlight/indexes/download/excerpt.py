"""Download the first rows of a Parquet file that is too large to fetch whole.

The footer locates row groups from the file's start, so a prefix followed by the footer is still readable.
"""

from functools import partial
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.indexes.download.connection import (
    COULD_NOT,
    InterruptionError,
    Patience,
    answer_from,
    host_of,
    patiently,
    portal,
)
from skimlight.indexes.download.transfer import Advance, RemoteFile, extent, fetch
from skimlight.indexes.dumps.parquet import MAGIC, TRAILER, footer_size

_LARGEST_FOOTER = 16 * 10**6


def fetch_excerpt(url: str, size: int, path: Path, advance: Advance, patience: Patience) -> None:
    """Download the first `size` bytes, and append the footer."""
    footer, rows_end = patiently(partial(_footer, url, patience), patience)
    fetch(RemoteFile(url, MAGIC, wanted=min(size, rows_end)), path, advance, patience)
    with path.open("ab") as file:
        file.write(footer)


def _footer(url: str, patience: Patience) -> tuple[bytes, int]:
    """Fetch the footer, and return it with its offset."""
    opening, total = _piece(url, 0, len(MAGIC), patience)
    if opening != MAGIC:
        raise portal(url)
    if total is None:
        raise SkimlightError(
            "no-ranges",
            f"{COULD_NOT}{host_of(url)}, or a proxy on the way, will not send part of a file. Try another "
            "network, or set HF_ENDPOINT to another mirror.",
        )
    size = footer_size(_piece(url, max(total - TRAILER, 0), TRAILER, patience)[0])
    if not 0 < size < min(_LARGEST_FOOTER, total - len(MAGIC)):
        raise InterruptionError(f"the file from {host_of(url)} does not end as a Parquet file does")
    return _piece(url, total - size, size, patience)[0], total - size


def _piece(url: str, start: int, length: int, patience: Patience) -> tuple[bytes, int | None]:
    """Fetch a byte range. Also return the file's size, or None if the server ignored the range."""
    with answer_from(url, {"Range": f"bytes={start}-{start + length - 1}"}, patience) as response:
        (begins, total), content = extent(response), response.raw.read(length, decode_content=True)
        if begins != start or len(content) < length:
            raise InterruptionError(f"{host_of(url)} did not send the part that was asked for")
        return content, total if response.status_code == 206 else None
