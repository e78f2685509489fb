"""Restore drop caps that are images, by guessing the letter from the rest of its word."""

import re
import string
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from skimlight.readers.blocks import ends_sentence
from skimlight.readers.pdf.accents import Box
from skimlight.readers.pdf.words import Fragment
from skimlight.readers.split_words import word_ranks

_WORD = re.compile(r"[^\W\d_]+")
_MOST_LINES = 7


def with_pictured_initials(
    fragments: list[Fragment], pictures: Callable[[], Sequence[Box]]
) -> list[Fragment]:
    """Add the missing letters. `pictures` is slow, and is called only if some lines leave room for one."""
    pictures, mended = cache(pictures), list(fragments)
    for start, end in _indented_openings(fragments):
        first, last = fragments[start], fragments[end - 1]
        box = next((box for box in pictures() if _is_beside(box, first, last)), None)
        if box and (initial := _initial_of(first.text, fragments)):
            mended[start:end] = [line._replace(left=box.left) for line in fragments[start:end]]
            mended[start] = mended[start]._replace(text=initial + first.text)
    return mended


def _indented_openings(lines: Sequence[Fragment]) -> Iterator[tuple[int, int]]:
    """Yield the ranges of a few aligned lines that open a paragraph in lower case or all capitals."""
    for start, first in enumerate(lines):
        if not (first.text[0].islower() or first.text.partition(" ")[0].isupper()):
            continue
        before = lines[start - 1]
        if (
            start
            and before.style.size == first.style.size
            and not (ends_sentence(before.text) or before.style.bold)
        ):
            continue
        end = start + 1
        while end < min(len(lines), start + _MOST_LINES + 1) and abs(lines[end].left - first.left) < 1:
            end += 1
        if 2 <= end - start <= _MOST_LINES:
            yield start, end


def _is_beside(box: Box, first: Fragment, last: Fragment) -> bool:
    """Whether a picture sits just left of the lines. A box's y grows up the page, and a line's down."""
    size, height = first.style.size, box.top - box.bottom
    return (
        -0.3 * size < first.left - box.right < 1.5 * size
        and 0.3 * size < first.y + box.top < 2 * size
        and abs(last.y + box.bottom) < 1.5 * size
        and 0.3 * height < box.right - box.left < 1.5 * height
    )


def _initial_of(line: str, page: Sequence[Fragment]) -> str:
    """Guess the letter from the page's words, then common English. An uncertain guess is bracketed."""
    rest = word[0].lower() if (word := _WORD.match(line)) else ""
    words = Counter(_WORD.findall(" ".join(part.text for part in page).lower()))
    own = [word[0] for word, _ in words.most_common() if word[1:] == rest]
    ranks = word_ranks()
    common = sorted(
        (letter for letter in string.ascii_lowercase if letter + rest in ranks),
        key=lambda letter: ranks[letter + rest],
    )
    letters = list(dict.fromkeys(own + common)) if rest else []
    if not letters:
        return ""
    return letters[0].upper() if len(letters) == 1 else f"[{letters[0].upper()}]"
