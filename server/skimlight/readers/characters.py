"""Decode a file's bytes, and normalise its characters."""

import logging
import re

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,40}[A-Za-z]")
# Beautiful Soup would warn whenever the head of a file, read to tell its format, ends inside a character.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes) -> str:
    """Decode text, Markdown or JSON: by its byte-order mark, as UTF-8, or as cchardet guesses."""
    from bs4 import UnicodeDammit

    return _with_unix_newlines(UnicodeDammit(data, user_encodings=["utf-8"]).unicode_markup or "")


def decode_html(data: bytes) -> str:
    """Decode HTML or XHTML as a browser does, by its declared charset if it has one."""
    from w3lib.encoding import html_to_unicode

    return _with_unix_newlines(html_to_unicode(None, data)[1])


def decode_typed(data: bytes) -> str:
    """Decode text or Markdown, without the terminal colours and no-break spaces that pasting leaves."""
    return _COLOUR_CODE.sub("", decode(data)).replace("\u00a0", " ")


def _with_unix_newlines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
