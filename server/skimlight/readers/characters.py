"""Bytes as text, in the encodings that people's editors save."""

import codecs
import re
from collections.abc import Iterable, Iterator

# UTF-32's mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,40}[A-Za-z]")
_SAMPLE_BYTES = 4096


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = (head[start:_SAMPLE_BYTES:2].count(0) for start in (0, 1))
    if max(even, odd) > min(len(head), _SAMPLE_BYTES) / 4 + 10 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode_chunks(chunks: Iterable[bytes]) -> Iterator[str]:
    """UTF-16 or UTF-32 if the first chunk says so. Otherwise UTF-8, and Windows-1252 for what is not."""
    decoder = None
    for chunk in chunks:
        if decoder is None:
            wide = _wide_encoding(chunk)
            decoder = codecs.getincrementaldecoder(wide or "utf-8")("replace" if wide else "surrogateescape")
        text = decoder.decode(chunk, final=not chunk)
        yield text if text.isascii() else _repaired(text)


def _repaired(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.translate(_STRAY_BYTES)
    return text


def decode(data: bytes, declared: str | None = None) -> str:
    """Text with \\n for line ends. A file saved again often keeps an outdated `declared` encoding."""
    text = _as_declared(data, declared) or "".join(decode_chunks([data, b""]))
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def decode_typed(data: bytes) -> str:
    """For text and Markdown, which are often pasted from a web page or copied from a terminal."""
    return _COLOUR_CODE.sub("", decode(data)).replace("\u00a0", " ")


def _as_declared(data: bytes, declared: str | None) -> str | None:
    if not declared or _wide_encoding(data) or _is_utf8(data):
        return None
    try:
        name = codecs.lookup(declared).name
        # Browsers read Latin-1 as Windows-1252, which is what `decode_chunks` falls back to.
        return (
            None if name.startswith(("utf", "ascii")) or name == "iso8859-1" else data.decode(name, "replace")
        )
    except (LookupError, UnicodeError):
        return None


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
