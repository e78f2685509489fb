"""Bytes as text, in the encodings that people's editors save."""

import re

# With every encoding to choose from, a short Windows-1252 note passes for Czech, Greek or Arabic.
_USUAL_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1251", "cp1252", "mac-roman", "koi8-r", "cp932", "euc-jp", "gb18030", "big5", "cp949"),
)
# Those that browsers read, but for ISO-8859-16, which is hardly used and passes for Windows-1252.
_WEB_ENCODINGS = (
    *_USUAL_ENCODINGS,
    *(f"cp{number}" for number in (866, 874, *range(1250, 1259))),
    *(f"iso8859-{number}" for number in (*range(1, 11), 13, 14, 15)),
    *("euc-kr", "iso2022-jp-2", "koi8-u", "mac-cyrillic", "shift-jis", "tis-620"),
)
# Browsers read a page that declares Latin-1 as Windows-1252. None is binary, which `formats` refuses.
_CODECS = {"ISO-8859-1": "cp1252", None: "utf-8"}
# In a few words, MacRoman and Windows-1252 are a toss-up, and the second is far the commoner.
_TOO_SHORT_FOR_MACROMAN = 40
# chardet forgives a broken last character, as in a file cut short, and so takes "Лёд." for UTF-8.
# A small page is whole: four more of its bytes, a whole unit in any encoding, put its end to the test.
_SMALL_FILE = 4096
_COLOUR_CODE = r"\x1b\[[\d;]{0,40}[A-Za-z]"


def decode(data: bytes, *, is_markup: bool = False) -> str:
    """Text with \\n for line ends. Markup may declare more encodings than text is guessed among."""
    import chardet

    uncoloured = re.sub(_COLOUR_CODE.encode(), b"", data)  # or it would pass for binary
    name = chardet.detect(
        uncoloured + uncoloured[:4] if is_markup and len(data) < _SMALL_FILE else uncoloured,
        max_bytes=len(data) + 5,
        include_encodings=_WEB_ENCODINGS if is_markup else _USUAL_ENCODINGS,
        exclude_encodings=["mac-roman"] if len(data) < _TOO_SHORT_FOR_MACROMAN else None,
    )["encoding"]
    text = data.decode(_CODECS.get(name, str(name)), "replace")
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def decode_typed(data: bytes) -> str:
    """For text and Markdown, which are often pasted from a web page or copied from a terminal."""
    return re.sub(_COLOUR_CODE, "", decode(data)).replace("\u00a0", " ")
