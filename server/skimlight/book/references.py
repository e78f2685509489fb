"""What a printed index calls a place: a page, or else a heading and a paragraph."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from skimlight.document import Document, Span
from skimlight.text.spelling import visible

_LONGEST_HEADING = 32
_NUMBERED_CHAPTER = re.compile(r"(?i:chapter) (\d+|[IVXLC]+)\b")


@dataclass(frozen=True, slots=True)
class Reference:
    label: str
    first: Span


def runs_of(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each run of neighbours. Front matter, all page 0, is no neighbour of page 1."""
    runs: list[tuple[int, int]] = []
    for number in sorted(set(numbers)):
        runs.append((runs.pop()[0] if runs and runs[-1][1] == number - 1 > 0 else number, number))
    return runs


class Places:
    def __init__(self, book: Document) -> None:
        self._book, self._names = book, section_names(book)
        # Headings hold commas of their own.
        self.separator = ", " if book.pages else "; "

    def references(self, locators: tuple[Span, ...]) -> list[Reference]:
        """Neighbours merge: '12–14'."""
        spans: dict[int, dict[int, Span]] = {}
        for section, number, span in sorted(map(self._place, locators)):
            spans.setdefault(section, {}).setdefault(number, span)
        return [
            Reference(self._label(section, first, last), by_number[first])
            for section, by_number in spans.items()
            for first, last in runs_of(by_number)
        ]

    def _place(self, span: Span) -> tuple[int, int, Span]:
        page = self._book.page_at(span.section, span.paragraph, span.start)
        return (span.section, span.paragraph + 1, span) if page is None else (0, page, span)

    def _label(self, section: int, first: int, last: int) -> str:
        numbers = f"{first}–{last}" if last > first else str(first)
        if self._book.pages:
            return numbers if first else "front matter"
        return f"{self._names[section]} ¶{numbers}"


def section_names(book: Document) -> list[str]:
    """A heading that recurs, as 'Summary' does, follows its parent's, and failing that is counted."""
    headings = [_short(s.heading) or f"Section {number}" for number, s in enumerate(book.sections, 1)]
    names, uses = headings.copy(), Counter(headings)
    for parent, end in enumerate(book.subtree_ends()):
        for child in range(parent + 1, end):
            if uses[headings[child]] > 1:
                names[child] = f"{names[parent]} › {headings[child]}"
    uses, seen = Counter(names), Counter[str]()
    for section, name in enumerate(names):
        if uses[name] > 1:
            seen[name] += 1
            names[section] = f"{name} ({seen[name]})"
    return names


def _short(heading: str) -> str:
    text = visible(heading)
    if chapter := _NUMBERED_CHAPTER.match(text):
        return f"Chapter {chapter[1]}"
    return text if len(text) <= _LONGEST_HEADING else text[:_LONGEST_HEADING].rstrip() + "…"
