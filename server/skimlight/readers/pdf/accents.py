"""Combine the glyphs that a PDF draws over each other: letters with accents, and signs such as ≠."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

_MARKS = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_MARKS)}{''.join(_MARKS.values())}]")
_PLUS_MINUS = re.compile(r"\+\s*−")
_STRUCK = re.compile(r"[∈=] ?/|\S ?[=∈⊂⊆≡∼≤≥≈∃→](?!/)")
_DOTTED = {"ı": "i", "ȷ": "j"}
_LONGEST_LINE = 160


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float


def with_accents(text: str, box_of: Callable[[int], Box]) -> dict[int, str]:
    """Map each index of `text` that changes to its replacement: an accented letter, or ""."""
    changes: dict[int, str] = {}
    for accent in _ACCENT.finditer(text):
        if (place := _letter_under(text, accent.start(), box_of)) is None:
            continue
        letter = changes.get(place) or _DOTTED.get(text[place], text[place])
        changes[place] = unicodedata.normalize("NFC", letter + _MARKS.get(accent[0], accent[0]))
        changes |= dict.fromkeys(_gap(text, accent.start(), box_of), "")
    return changes | _plus_minus_signs(text, box_of) | _struck_signs(text, box_of)


def _plus_minus_signs(text: str, box_of: Callable[[int], Box]) -> dict[int, str]:
    """Find each ± that is drawn as a plus over a minus, as fonts without the glyph do."""
    changes: dict[int, str] = {}
    for signs in _PLUS_MINUS.finditer(text):
        plus, minus = box_of(signs.start()), box_of(signs.end() - 1)
        if plus.left < (minus.left + minus.right) / 2 < plus.right and minus.top > 2 * plus.bottom - plus.top:
            changes |= dict.fromkeys(range(*signs.span()), "") | {signs.start(): "±"}
    return changes


def _struck_signs(text: str, box_of: Callable[[int], Box]) -> dict[int, str]:
    """Find each ≠, ∉ or ↦ that is drawn as a stroke over a sign. TeX's strokes read as "6", "/" or "7"."""
    changes: dict[int, str] = {}
    for pair in _STRUCK.finditer(text):
        first, last = pair.start(), pair.end() - 1
        sign_at, stroke_at = (first, last) if text[last] == "/" else (last, first)
        sign, stroke = box_of(sign_at), box_of(stroke_at)
        x, y = (stroke.left + stroke.right) / 2, (stroke.bottom + stroke.top) / 2
        if sign.left < x < sign.right and sign.bottom < y < sign.top:
            struck = "↦" if text[sign_at] == "→" else unicodedata.normalize("NFC", text[sign_at] + "\u0338")
            changes |= dict.fromkeys(range(*pair.span()), "") | {sign_at: struck}
    return changes


def _letter_under(text: str, place: int, box_of: Callable[[int], Box]) -> int | None:
    """Return the index of the letter whose box the accent at `place` overlaps."""
    accent = box_of(place)
    x, y = (accent.left + accent.right) / 2, (accent.bottom + accent.top) / 2
    # Code is full of the ASCII marks, which as accents are always beside their letters.
    reach = 2 if text[place].isascii() and text[place - 1 : place] != " " else _LONGEST_LINE
    for distance in range(1, reach + 1):
        for other in (place - distance, place + distance):
            if 0 <= other < len(text) and text[other].isalpha() and text[other] not in _MARKS:
                letter = box_of(other)
                height = letter.top - letter.bottom
                is_level = letter.bottom - 0.5 * height < y < letter.top + 0.7 * height
                if is_level and letter.left - 0.1 * height <= x <= letter.right + 0.1 * height:
                    return other
    return None


def _gap(text: str, place: int, box_of: Callable[[int], Box]) -> range:
    """Return the indexes to delete: the accent, and any false spaces that PDFium put around it."""
    first = place - (text[place - 1 : place] == " ")
    end = place + 1 + (text[place + 1 : place + 2] == " ")
    if first > 0 and text[first - 1].isalpha() and text[end : end + 1].isalpha():
        before, after = box_of(first - 1), box_of(end)
        if abs(after.left - before.right) < 0.3 * min(before.top - before.bottom, after.top - after.bottom):
            return range(first, end)
    return range(place, place + 1)
