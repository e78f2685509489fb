"""Decode a file's bytes, and normalise its characters."""

import re
import unicodedata

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,40}[A-Za-z]")
SOFT_HYPHEN = "\u00ad"
# Ligatures, and the radicals that a PDF gives for the characters that share their shapes.
_LOOK_ALIKES = map(chr, (*range(0xFB00, 0xFB07), *range(0x2F00, 0x2FD6)))
_REPLACEMENTS = {shape: unicodedata.normalize("NFKC", shape) for shape in _LOOK_ALIKES} | {
    "\u2010": "-",
    "\u2011": "-",
}
_UNWANTED = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u200e\u200f\u2010\u2011\u202a-\u202e\u2060"
    "\u2066-\u2069\u2f00-\u2fd5\ud800-\udfff\ufb00-\ufb06\ufeff\ufffe\uffff]"
)
EXPONENT = re.compile(r"[-−–+]?\d{1,3}[-−+]?")
_SUPERSCRIPTS = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


def decode(data: bytes) -> str:
    """Decode by the byte-order mark, else as UTF-8, else as a browser would. Unify its line ends."""
    from w3lib.encoding import html_to_unicode

    # Every detector gives up on UTF-8 at one stray byte, or prefers a page's outdated <meta charset>.
    text = html_to_unicode("text/html; charset=utf-8" if _is_mostly_utf8(data) else None, data)[1]
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _is_mostly_utf8(data: bytes) -> bool:
    """Whether its valid non-ASCII characters outnumber its invalid bytes."""
    valid = data.decode("utf-8", "ignore")
    return len(valid) - len(valid.encode("ascii", "ignore")) > len(data) - len(valid.encode())


def decode_plain(data: bytes) -> str:
    """Decode text or Markdown, without the terminal colours and no-break spaces that pasting leaves."""
    return _COLOUR_CODE.sub("", decode(data)).replace("\u00a0", " ")


def clean(text: str) -> str:
    """Normalise to NFC and single spaces, expand ligatures, and drop control and invisible characters."""
    text = _UNWANTED.sub(lambda match: _REPLACEMENTS.get(match[0], ""), text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def superscript(exponent: str) -> str:
    """Write an exponent in superscript characters, so that 10⁶ does not become 106."""
    return exponent.translate(_SUPERSCRIPTS)
