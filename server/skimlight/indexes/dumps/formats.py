"""Tell a dump's format from its first bytes. Each importer's library is loaded only if it is needed."""

import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.indexes.dumps.dump import Dump, unpacked
from skimlight.indexes.dumps.json_lines import JsonLinesDump

# ElementTree's ParseError is a SyntaxError, libzim raises RuntimeError, and the Parquet importer ValueError.
_DAMAGE = (OSError, EOFError, ValueError, SyntaxError, RuntimeError, lzma.LZMAError, zlib.error)
_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"
_CURES = {
    "zim": (
        "libzim",
        "Kiwix's ZIM files need libzim, which is separate because it is under the GPL. Add it with "
        "`pip install libzim`, or reinstall Skimlight with its extra, as skimlight[zim].",
    ),
    "xml": (
        "mwparserfromhell",
        "XML dumps need mwparserfromhell, which has no wheel for this Python. Add it with "
        "`pip install mwparserfromhell==0.6.6`, or reinstall Skimlight with its extra, as skimlight[xml].",
    ),
}


@contextmanager
def reading(label: str) -> Iterator[None]:
    """Turn a parser's errors into `damaged-dump`."""
    try:
        yield
    except _DAMAGE as error:
        raise SkimlightError(
            "damaged-dump",
            f"{label} is damaged or incomplete ({str(error).strip().rstrip('.')}). Get a fresh copy of it.",
        ) from None


def require_library_for(dump_format: str) -> None:
    """Raise if the format needs an optional library that is not installed."""
    if dump_format in _CURES:
        module, cure = _CURES[dump_format]
        if find_spec(module) is None:
            raise SkimlightError("missing-extra", cure)


def open_dump(path: Path, label: str, *, excerpt: bool = False) -> Dump:
    with reading(label), unpacked(path) as (content, _):
        start = content.read(4096)
    if start.startswith(b"PAR1"):
        from skimlight.indexes.dumps.parquet import ParquetDump

        return ParquetDump(path, label, excerpt=excerpt)
    if start.startswith(b"ZIM\x04"):
        require_library_for("zim")
        from skimlight.indexes.dumps.zim import ZimDump

        return ZimDump(path, label)
    text = start.lstrip(_BEFORE_TEXT)
    if text.startswith(b"<") and b"<mediawiki" in text.replace(b"\x00", b""):
        require_library_for("xml")
        from skimlight.indexes.dumps.mediawiki_xml import MediaWikiDump

        return MediaWikiDump(path, label)
    if text.startswith(b"{") or not text:
        return JsonLinesDump(path, label)
    opening = text[:16].decode("utf-8", "replace")
    raise SkimlightError(
        "unknown-format",
        f"{label} begins with {opening!r}, so it is not a dump that Skimlight can index. Give it JSON Lines "
        "(one object a line, not an array), Parquet, MediaWiki XML or a Kiwix ZIM file.",
    )
