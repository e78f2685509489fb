"""Which lines at the top and bottom of pages are running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Sequence

_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of) ?\d{1,4})?[-–—\]). ]*", re.IGNORECASE
)
_OUTER_NUMBER = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}(?=\]?$)")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def _signs(text: str, page: int) -> set[str | int]:
    """What a running head shares with others: its words, or a number that keeps step with the pages."""
    words = _NOT_LETTERS.sub("", text).lower()
    return {int(number) - page for number in _OUTER_NUMBER.findall(text)} | ({words} if words else set())


def running_heads(edges: Sequence[Sequence[str]]) -> list[set[str]]:
    """`edges` holds each page's outermost lines, with single spaces."""
    counts = Counter(
        sign
        for page, texts in enumerate(edges)
        for sign in {sign for text in texts for sign in _signs(text, page)}
    )
    enough = 2 if len(edges) < 8 else 3
    return [
        {
            text
            for text in texts
            if _PAGE_NUMBER.fullmatch(text) or any(counts[sign] >= enough for sign in _signs(text, page))
        }
        for page, texts in enumerate(edges)
    ]
