"""Find the running heads and page numbers among the top and bottom lines of pages."""

import re
from collections import Counter
from collections.abc import Sequence

_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of) ?\d{1,4})?[-–—\]). ]*", re.IGNORECASE
)
_OUTER_NUMBER = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}(?=\]?$)")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def _signatures(text: str, page: int) -> set[str | int]:
    """Return what a running head would share with other pages: its letters, or its page-number offset."""
    words = _NOT_LETTERS.sub("", text).lower()
    return {int(number) - page for number in _OUTER_NUMBER.findall(text)} | ({words} if words else set())


def running_heads(edges: Sequence[Sequence[str]]) -> list[set[str]]:
    """Return each page's running heads. `edges` holds its outermost lines, with single spaces."""
    counts = Counter(
        signature
        for page, texts in enumerate(edges)
        for signature in {signature for text in texts for signature in _signatures(text, page)}
    )
    enough = 2 if len(edges) < 8 else 3
    return [
        {
            text
            for text in texts
            if _PAGE_NUMBER.fullmatch(text)
            or any(counts[signature] >= enough for signature in _signatures(text, page))
        }
        for page, texts in enumerate(edges)
    ]
