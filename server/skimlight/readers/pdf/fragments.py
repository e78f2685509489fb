"""Extract a PDF page's text as positioned runs of words. Only this module and `reader` call PDFium."""

import ctypes
import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise, repeat
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from skimlight.readers.blocks import is_cjk
from skimlight.readers.characters import EXPONENT, superscript
from skimlight.readers.pdf.accents import Box, with_accents
from skimlight.readers.split_words import DROP_CAP, join_drop_cap

_BOLD = re.compile(
    r"bold|black|heavy|demi|-medi|cmbx|cmb\d|sfbx|sfsx|cmssbx|[-.]bi?$|linlibertine\w?[bz]|biolinum\w?b", re.I
)
_ITALIC = re.compile(r"ital|obli|cmti|cmsl|sfti|[-.]b?it?$|linlibertine\w?i", re.IGNORECASE)
_MONOSPACED = re.compile(r"mono|courier|consol|cmtt|sftt|xtt|nimbusmon|menlo|typewriter", re.IGNORECASE)
# PDFium gives U+0002 for a hyphen that ends a line, and then no line break.
_WORD = re.compile(r"[^\s\x02]+\x02?|\x02")
_NOTE_MARK = re.compile(r"(?:(?<=[^\W\d]{3})|(?<=[^\W\d][.,;:)”]))[\d*∗†‡][\d,–]{0,12}$")
_FIGURES = re.compile(r"[-−–+\d]*\d[-−+]?")
# Where TeX's bitmap fonts, which name no characters, keep their ligatures and dashes.
_TEX_CODES = {0x02: "-", 0x15: "–", 0x16: "—", 0x10: "“", 0x11: "”"}
_TEX_LIGATURES = dict(zip(range(0x1B, 0x20), "ﬀﬁﬂﬃﬄ", strict=True))
_COLUMN_GAP = 0.9
_LINE_POINTS = 10
_DROP_CAP_SCALE = 1.6
_MOST_DROP_CAPS = 20
# Stands in for a dropped character, so that offsets still match PDFium's indexes.
_SKIPPED = "\uffff"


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
    is_uniform: bool = True
    """False where only some of the words are bold or italic, as after a run-in heading."""
    is_marked: bool = False
    """Whether a raised note mark stood before the words."""


@lru_cache(maxsize=1024)
def _style(font: bytes, size: float) -> Style:
    name = font.decode("latin-1").rpartition("+")[2]
    return Style(size, *(bool(kind.search(name)) for kind in (_BOLD, _ITALIC, _MONOSPACED)))


class _Characters:
    def __init__(self, text_page: Any) -> None:
        self._page = text_page
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font = ctypes.create_string_buffer(128)

    def text(self) -> str:
        """Return one code point for each PDFium character, so that offsets equal its indexes."""
        count = pdfium.FPDFText_CountChars(self._page)
        codes = list(map(pdfium.FPDFText_GetUnicode, repeat(self._page), range(count)))
        if max(codes, default=0) > sys.maxunicode:
            codes = [code if code <= sys.maxunicode else 0xFFFD for code in codes]
        return "".join(map(chr, codes)).translate(_TEX_LIGATURES)

    def box(self, index: int) -> Box:
        edges = [ctypes.c_double() for _ in Box._fields]
        pdfium.FPDFText_GetCharBox(self._page, index, *edges)
        return Box(*(edge.value for edge in edges))

    def words(self) -> Iterator[tuple[int, Fragment]]:
        text = self.text()
        if changes := with_accents(text, self.box):
            text = "".join((changes.get(i, letter) or _SKIPPED)[0] for i, letter in enumerate(text))
        for match in _WORD.finditer(text):
            if not (word := match[0].strip(_SKIPPED)):
                continue
            first = match.start() + match[0].index(word[0])
            cut = self._drop_cap_length(word, first)
            if cut:
                yield self.word(word[:cut], first)
            yield self.word(word[cut:], first + cut)

    def _drop_cap_length(self, word: str, first: int) -> int:
        cut = initial.end() if (initial := DROP_CAP.match(word)) else 0
        is_word = cut and word[cut : cut + 1].isalpha()
        return cut if is_word and self.size(first + cut - 1) > _DROP_CAP_SCALE * self.size(first + cut) else 0

    def size(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        size: float = abs(pdfium.FPDFText_GetFontSize(self._page, index)) * scale
        if size < 2:  # Bitmap fonts are drawn at size 1 or less, and scaled by a matrix of their own.
            pdfium.FPDFText_GetLooseCharBox(self._page, index, self._box)
            size = abs(self._box.top - self._box.bottom)
        return round(size, 1)

    def _with_exponent(self, figures: re.Match[str], first: int, size: float, y: float) -> str:
        """Write raised digits as superscripts. `first`, `size` and `y` describe the word that holds them."""
        cut, end = figures.end(), figures.end()
        while cut > max(figures.start(), 1) and self._is_raised(first + cut - 1, size, y):
            cut -= 1
        return figures.string[figures.start() : cut] + superscript(figures.string[cut:end])

    def _is_raised(self, index: int, size: float, y: float) -> bool:
        pdfium.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        return self._y.value - y > 0.2 * size and self.size(index) < 0.9 * size

    def word(self, text: str, first: int) -> tuple[int, Fragment]:
        """Return a word's direction in degrees, and the word in coordinates rotated to make it level."""
        last, size = first + len(text) - 1, self.size(first)
        angle = math.atan2(self._matrix.b, self._matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        self._font.value = b""
        pdfium.FPDFText_GetFontInfo(self._page, (first + last) // 2, self._font, len(self._font), None)
        pdfium.FPDFText_GetCharOrigin(self._page, first, self._x, self._y)
        x, y, box = self._x.value, self._y.value, self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, last, box)
        right = max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin)
        if (mark := _NOTE_MARK.search(text, max(len(text) - 16, 0))) and self.size(last) < 0.85 * size:
            text = text[: mark.start()]
        elif not text.isalpha():
            text = _FIGURES.sub(lambda figures: self._with_exponent(figures, first, size, y), text)
        text = text.replace(_SKIPPED, "")
        style = _style(self._font.value, size)
        return round(math.degrees(angle) / 10) * 10 % 360, Fragment(
            text, x * cos + y * sin, right, x * sin - y * cos, style
        )


def fragments_of(text_page: Any) -> list[Fragment]:
    """Return a page's fragments, without line numbers or rotated text (stamps, axis labels)."""
    words = list(_Characters(text_page).words())
    directions = Counter(direction for direction, _ in words).most_common(1)
    level = [
        word
        for direction, word in words
        if direction == directions[0][0] and math.isfinite(word.left + word.right + word.y)
    ]
    numbers = _line_numbers(level)
    runs = _runs(_with_drop_caps([word for word in level if word not in numbers]))
    return [fragment._replace(text=_repaired(fragment.text)) for fragment in map(merged, runs)]


def _line_numbers(words: Sequence[Fragment]) -> set[Fragment]:
    """Find a manuscript's line numbers: consecutive numbers aligned down the margin."""
    stacks = defaultdict(list)
    for word in words:
        if word.text.isdecimal() and len(word.text) < 6:
            stacks["left", round(word.left)].append(word)
            stacks["right", round(word.right)].append(word)
    numbers = set()
    for stack in stacks.values():
        values = [int(word.text) for word in sorted(stack, key=lambda word: word.y)]
        steps = sum(after == before + 1 for before, after in pairwise(values))
        if steps >= max(12, 0.8 * len(stack)) and stack[-1].y - stack[0].y < 3 * steps * _LINE_POINTS:
            numbers.update(stack)
    return numbers


def _with_drop_caps(words: Sequence[Fragment]) -> list[Fragment]:
    """Join each drop cap to the top line beside it, and move the indented lines back to the margin."""
    usual = sorted(word.style.size for word in words)[len(words) // 2] if words else 0
    large = (word for word in words if word.style.size > _DROP_CAP_SCALE * usual)
    changes: dict[Fragment, Fragment | None] = {}
    for cap in islice((word for word in large if DROP_CAP.fullmatch(word.text)), _MOST_DROP_CAPS):
        beside = sorted((word for word in words if _is_beside(cap, word)), key=lambda word: -word.left)
        rows = {round(word.y): word for word in beside}
        first, *others = [rows[y] for y in sorted(rows)] or [cap]
        is_attached = first.text.isupper() and (others or first.left - cap.right < 0.2 * first.style.size)
        if first is not cap and (first.text[0].islower() or is_attached):
            changes |= {word: word._replace(left=cap.left) for word in others}
            changes |= {
                cap: None,
                first: first._replace(text=join_drop_cap(cap.text, first.text), left=cap.left),
            }
    return [kept for word in words if (kept := changes.get(word, word))] if changes else list(words)


def _is_beside(cap: Fragment, word: Fragment) -> bool:
    size = word.style.size
    return (
        cap.style.size > _DROP_CAP_SCALE * size
        and -0.6 * size < word.left - cap.right < 1.5 * size
        and cap.y - 0.8 * cap.style.size < word.y < cap.y + 1.3 * size
    )


def _runs(words: Iterable[Fragment]) -> Iterator[list[Fragment]]:
    """Group consecutive words that share a baseline with no wide gap between them."""
    run: list[Fragment] = []
    for word in words:
        if run:
            size = max(word.style.size, run[-1].style.size)
            is_next = -size < word.left - run[-1].right < _COLUMN_GAP * size
            if not is_next or abs(word.y - run[-1].y) > 0.6 * size:
                yield run
                run = []
        run.append(word)
    if run:
        yield run


def merged(parts: Sequence[Fragment]) -> Fragment:
    """Merge neighbours on a line into one fragment in their dominant style, dropping note marks."""
    if len(parts) == 1:
        return parts[0]
    weights: Counter[Style] = Counter()
    for part in parts:
        weights[part.style] += len(part.text) * (1 if part.style.monospaced else 100)
    style = weights.most_common(1)[0][0]
    y = next(part.y for part in parts if part.style == style)
    is_uniform = all(
        part.is_uniform and (part.style[1:3] == style[1:3] or part.style.monospaced or len(part.text) < 4)
        for part in parts
    )
    parts = list(_with_exponents(parts, y, style.size))
    kept = [part for part in parts if not _is_raised_mark(part, y, style.size)]
    is_marked = parts[0].is_marked or kept[0] is not parts[0]
    text = kept[0].text + "".join(_space(before, part) + part.text for before, part in pairwise(kept))
    return Fragment(text, parts[0].left, parts[-1].right, y, style, is_uniform, is_marked)


def _space(before: Fragment, after: Fragment) -> str:
    """Return the separator between two fragments. A font change, as before a full stop, is no space."""
    size = before.style.size
    if is_cjk(before.text[-1:]) and is_cjk(after.text[0]):
        return "" if after.left - before.right < 0.2 * size else " "
    is_small = after.style.size < 0.9 * size and after.text.isupper() and before.text[-1:].isupper()
    is_attached = is_small or after.text[0] in ".,;:)"
    return "" if is_attached and after.left - before.right < 0.15 * size else " "


def _with_exponents(parts: Sequence[Fragment], y: float, size: float) -> Iterator[Fragment]:
    """Attach raised numbers that follow a digit or have a sign: they are exponents, not note marks."""
    base = parts[0]
    for part in parts[1:]:
        is_power = EXPONENT.fullmatch(part.text) and (base.text[-1:].isdecimal() or not part.text.isdecimal())
        if is_power and _is_raised_mark(part, y, size) and not _is_raised_mark(base, y, size):
            base = base._replace(text=base.text + superscript(part.text), right=part.right)
        else:
            yield base
            base = part
    yield base


def _is_raised_mark(part: Fragment, y: float, size: float) -> bool:
    is_raised = y - part.y > 0.2 * size and part.style.size < 0.9 * size
    return is_raised and not any(map(str.isalpha, part.text))


def _repaired(text: str) -> str:
    return text.translate(_TEX_CODES).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
