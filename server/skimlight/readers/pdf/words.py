"""Extract a PDF page's words, each with its place and type. Only this module and `pages` call PDFium."""

import ctypes
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, repeat
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from skimlight.readers.blocks import is_cjk
from skimlight.readers.pdf.accents import Box, with_accents
from skimlight.readers.pdf.glyphs import tex_symbol, with_tex_ligatures

_BOLD = re.compile(
    r"bold|black|heavy|demi|-medi|cmbx|cmb\d|sfbx|sfsx|cmssbx|[-.]bi?$|linlibertine\w?[bz]|biolinum\w?b", re.I
)
_ITALIC = re.compile(r"ital|obli|cmti|cmsl|sfti|[-.]b?it?$|linlibertine\w?i", re.IGNORECASE)
_MONOSPACED = re.compile(r"mono|courier|consol|cmtt|sftt|xtt|nimbusmon|menlo|typewriter", re.IGNORECASE)
# PDFium gives U+0002 for a hyphen that ends a line, and then no line break.
_WORD = re.compile(r"[^\s\x02]+\x02?|\x02")
# Codes that TeX's symbols have, where a symbol is likely. To ask about every character would be slow.
_MAY_BE_SYMBOL = re.compile(r"[^\w\s.,\x02-]|\b[hkp]|[ik]\b|\b[A-Z\d]\b|(?<=[^\W\d])0")
_STAND_IN = re.compile("[\ufffd\ufffe]")
_ALPHANUMERIC = re.compile(r"[^\W_]")
# Stands in for a dropped character, so that offsets still match PDFium's indexes.
_SKIPPED = "\uffff"


def _unchecked(function: Any, result: Any) -> Any:
    """Rebind a PDFium function without ctypes' checks of its arguments, which are most of a call's time."""
    bound: Any = ctypes.cast(function, ctypes.CFUNCTYPE(result))
    bound.argtypes = None
    return bound


# These are called for every word. What they fill in must be passed with `byref`.
_get_text_object = _unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
_get_origin = _unchecked(pdfium.FPDFText_GetCharOrigin, ctypes.c_int)
_get_loose_box = _unchecked(pdfium.FPDFText_GetLooseCharBox, ctypes.c_int)


class Style(NamedTuple):
    size: float
    bold: bool = False
    italic: bool = False
    monospaced: bool = False


class Fragment(NamedTuple):
    """Words on one baseline. `y` grows down the page."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    order: int = 0
    """How many of the page's characters are drawn before it."""
    is_uniform: bool = True
    """False where only some of the words are bold or italic, as after a run-in heading."""
    is_marked: bool = False
    """Whether a raised note mark stood before the words."""


class _Setting(NamedTuple):
    """How a character is set: its style, and the direction of its line."""

    style: Style
    degrees: int
    cos: float
    sin: float


def words_of(text_page: Any) -> list[Fragment]:
    """Return the words that run in the page's main direction, so without stamps and axis labels."""
    words = list(_Characters(text_page).words())
    directions = Counter(direction for direction, _ in words).most_common(1)
    return [
        word
        for direction, word in words
        if direction == directions[0][0] and math.isfinite(word.left + word.right + word.y)
    ]


def text_of(text_page: Any) -> str:
    """Return one code point for each PDFium character, so that offsets equal its indexes."""
    count = pdfium.FPDFText_CountChars(text_page)
    units = (ctypes.c_ushort * (2 * count + 1))()
    length = pdfium.FPDFText_GetText(text_page, 0, count, units) - 1
    text = bytes(units)[: 2 * length].decode("utf-16-le", "replace")
    # The page's text as a whole lacks control codes, and has stand-ins for some other characters.
    if len(text) != count:
        return "".join(map(character_at, repeat(text_page), range(count)))
    return _STAND_IN.sub(lambda match: character_at(text_page, match.start()), text)


def character_at(text_page: Any, index: int) -> str:
    code = pdfium.FPDFText_GetUnicode(text_page, index)
    return chr(code) if code <= sys.maxunicode else "\ufffd"


@lru_cache(maxsize=1024)
def _style(font: bytes, size: float) -> Style:
    name = font.decode("latin-1").rpartition("+")[2]
    return Style(size, *(bool(kind.search(name)) for kind in (_BOLD, _ITALIC, _MONOSPACED)))


class _Characters:
    def __init__(self, text_page: Any) -> None:
        self._page = text_page
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._to_x, self._to_y, self._to_box = map(ctypes.byref, (self._x, self._y, self._box))
        self._font = ctypes.create_string_buffer(128)
        self._is_vertical = False
        self._settings: dict[int | None, _Setting] = {}

    def words(self) -> Iterator[tuple[int, Fragment]]:
        """Yield each word with its direction. A subscript, an exponent or a drop cap is a word of its own."""
        for match in _WORD.finditer(self._text()):
            if not (word := match[0].strip(_SKIPPED)):
                continue
            first = match.start() + match[0].index(word[0])
            if len(word) > 1 and not word.isascii():
                self._is_vertical = self._runs_downwards(word, first)
            setting = self._setting(first)
            if len(word) == 1 or self._is_set_alike(word, first, setting):
                yield self._word(word, first, setting)
            else:
                yield from self._pieces(word, first)

    def _text(self) -> str:
        """Return the page's text, with accents on their letters and TeX's symbols named."""
        text = with_tex_ligatures(text_of(self._page))
        if changes := with_accents(text, self._bounds):
            text = "".join((changes.get(i, letter) or _SKIPPED)[0] for i, letter in enumerate(text))
        return _MAY_BE_SYMBOL.sub(
            lambda glyph: glyph[0] if glyph.start() in changes else self._named(glyph), text
        )

    def _named(self, glyph: re.Match[str]) -> str:
        is_unnamed = pdfium.FPDFText_HasUnicodeMapError(self._page, glyph.start()) == 1
        return (
            tex_symbol(self._font_name(glyph.start()).decode("latin-1"), glyph[0]) if is_unnamed else glyph[0]
        )

    def _bounds(self, index: int) -> Box:
        edges = [ctypes.c_double() for _ in Box._fields]
        pdfium.FPDFText_GetCharBox(self._page, index, *edges)
        return Box(*(edge.value for edge in edges))

    def _origin(self, index: int) -> tuple[float, float]:
        _get_origin(self._page, index, self._to_x, self._to_y)
        return self._x.value, self._y.value

    def _font_name(self, index: int) -> bytes:
        self._font.value = b""
        pdfium.FPDFText_GetFontInfo(self._page, index, self._font, len(self._font), None)
        return self._font.value

    def _setting(self, index: int) -> _Setting:
        """Look up a character's setting, which is the same throughout the text object that draws it."""
        address = _get_text_object(self._page, index)
        if address not in self._settings:
            pdfium.FPDFText_GetMatrix(self._page, index, matrix := self._matrix)
            size = abs(pdfium.FPDFText_GetFontSize(self._page, index)) * math.hypot(matrix.c, matrix.d)
            if size < 2:  # Bitmap fonts are drawn at size 1 or less, and scaled by a matrix of their own.
                _get_loose_box(self._page, index, self._to_box)
                size = abs(self._box.top - self._box.bottom)
            angle = math.atan2(matrix.b, matrix.a)
            degrees = round(math.degrees(angle) / 10) * 10 % 360
            style = _style(self._font_name(index), round(size, 1))
            self._settings[address] = _Setting(style, degrees, math.cos(angle), math.sin(angle))
        return self._settings[address]

    def _is_set_alike(self, word: str, first: int, setting: _Setting) -> bool:
        """A quick test for most words: only letters and a stop, with the last letter set like the first."""
        letters = word.rstrip(".,\x02")
        return letters.isalpha() and self._setting(first + len(letters) - 1) == setting

    def _runs_downwards(self, word: str, first: int) -> bool:
        """Whether a word is Chinese or Japanese in vertical writing, where the characters stay upright."""
        (x, y), (next_x, next_y) = self._origin(first), self._origin(first + len(word) - 1)
        return any(map(is_cjk, word)) and y - next_y > 2 * abs(next_x - x)

    def _pieces(self, word: str, first: int) -> Iterator[tuple[int, Fragment]]:
        """Split a word where small type starts, ends or moves up or down."""
        settings = [self._setting(first + place) for place in range(len(word))]
        small = 0.9 * max(setting.style.size for setting in settings)

        def level(place: int) -> int | None:
            return round(self._origin(first + place)[1]) if settings[place].style.size < small else None

        for _, run in groupby(range(len(word)), level):
            places = list(run)
            if (piece := word[places[0] : places[-1] + 1]).strip(_SKIPPED):
                yield self._word(piece, first + places[0], settings[places[(len(places) - 1) // 2]])

    def _word(self, text: str, first: int, setting: _Setting) -> tuple[int, Fragment]:
        """Return a word's direction in degrees, and the word in coordinates rotated to make it level."""
        style, degrees, cos, sin = _Setting(setting.style, 270, 0, -1) if self._is_vertical else setting
        x, y = self._origin(first)
        left = x * cos + y * sin - self._is_vertical * style.size
        # A symbol such as √ has its origin at its top.
        if not text[0].isalnum() and (letter := _ALPHANUMERIC.search(text)):
            x, y = self._origin(first + letter.start())
        box = self._box
        _get_loose_box(self._page, first + len(text) - 1, self._to_box)
        right = max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin)
        return degrees, Fragment(text.replace(_SKIPPED, ""), left, right, x * sin - y * cos, style, first)
