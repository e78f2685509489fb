"""Read a file in bounded chunks, so that no size or compression ratio can exhaust memory."""

import codecs
import io
import json
import lzma
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from skimlight.document import limits
from skimlight.errors import SkimlightError
from skimlight.readers.failures import damaged, too_large

_CHUNK_BYTES = 2**16
_XZ = b"\xfd7zXZ\x00"
_XZ_MEMORY = 2**28


def chunks_of(stream: IO[bytes]) -> Iterator[bytes]:
    """Yield the stream's content in non-empty chunks, decompressed if it is xz."""
    first = stream.read(_CHUNK_BYTES)
    chunks = chain([first], iter(lambda: stream.read(_CHUNK_BYTES), b"")) if first else ()
    return filter(None, _unpacked(chunks) if first.startswith(_XZ) else chunks)


def _unpacked(chunks: Iterable[bytes]) -> Iterator[bytes]:
    unpacker = lzma.LZMADecompressor(memlimit=_XZ_MEMORY)
    taken = given = 0
    for chunk in chunks:
        taken += len(chunk)
        while chunk or not (unpacker.needs_input or unpacker.eof):
            if unpacker.eof:
                # Files joined with `cat` hold several streams, perhaps with zeros between them.
                if not (chunk := chunk.lstrip(b"\0")):
                    break
                unpacker = lzma.LZMADecompressor(memlimit=_XZ_MEMORY)
            try:
                piece = unpacker.decompress(chunk, _CHUNK_BYTES)
            except lzma.LZMAError:
                raise damaged("xz file") from None
            chunk = unpacker.unused_data
            given += len(piece)
            if given > max(limits.MAX_EXPANSION * taken, limits.MAX_TEXT_BYTES):
                raise SkimlightError(
                    "too-large",
                    f"This xz file unpacks to over {limits.MAX_EXPANSION} times its size, which real text "
                    "does not. If you trust it, unpack it first.",
                )
            yield piece
    if not unpacker.eof:
        raise damaged("xz file")


def within(limit: int, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the chunks, and raise once they pass `limit` bytes."""
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > limit:
            raise too_large("This file", limit)
        yield chunk


def numbered_lines(head: bytes, others: Iterable[bytes]) -> Iterator[tuple[int, str | None]]:
    """Yield the non-blank lines of JSON Lines with their numbers. A line that is too long is None."""
    # Bytes that are not UTF-8 are kept as surrogates, so that each line can be decoded by itself later.
    encoding = json.detect_encoding(head)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    parts: list[str] = []
    number, length = 1, 0
    for chunk in chain([head], others, [b""]):
        *ended, rest = (decoder.decode(chunk) if chunk else decoder.decode(b"", True) + "\n").split("\n")
        for end in ended:
            if length + len(end) > limits.MAX_TEXT_BYTES:
                yield number, None
            elif (end or length) and (line := ("".join(parts) + end).strip("\ufeff\x1a \t")):
                yield number, line
            parts, number, length = [], number + 1, 0
        length += len(rest)
        if length <= limits.MAX_TEXT_BYTES:
            parts.append(rest)
