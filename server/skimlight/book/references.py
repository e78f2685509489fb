"""Label an index's locators with a page number, or else with a heading and a paragraph number."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from skimlight.document import Document, Span
from skimlight.text.spelling import visible

_LONGEST_HEADING = 32
_NUMBERED_CHAPTER = re.compile(r"(?i:chapter) (\d+|[IVXLC]+)\b")


@dataclass(frozen=True, slots=True)
class Reference:
    label: str
    first: Span


def page_labels(document: Document) -> dict[int, str]:
    return {page.number: visible(page.label) for page in document.pages if page.label}


def runs_of(numbers: Iterable[int], labels: Mapping[int, str] | None = None) -> list[tuple[int, int]]:
    """Group consecutive numbers as (first, last). Front matter, which is page 0, never joins page 1."""
    runs: list[tuple[int, int]] = []
    for number in sorted(set(numbers)):
        goes_on = runs and runs[-1][1] == number - 1 > 0 and not _restarts(number, labels or {})
        runs.append((runs.pop()[0] if goes_on else number, number))
    return runs


def _restarts(number: int, labels: Mapping[int, str]) -> bool:
    """Whether a page begins a new count, as page 1 does after xii."""
    before, label = (labels.get(page, str(page)) for page in (number - 1, number))
    if before.isdecimal() and label.isdecimal():
        return label == "1"
    return before.isdecimal() or label.isdecimal()


class Places:
    """Turns spans of a book into printable references."""

    def __init__(self, book: Document) -> None:
        self._book, self._names = book, section_names(book)
        self._labels = page_labels(book)
        # Headings hold commas of their own.
        self.separator = ", " if book.pages else "; "

    def references(self, locators: tuple[Span, ...]) -> list[Reference]:
        """Label the locators, merging consecutive ones into ranges such as '12–14'."""
        spans: dict[int, dict[int, Span]] = {}
        for section, number, span in sorted(map(self._place, locators)):
            spans.setdefault(section, {}).setdefault(number, span)
        return [
            Reference(self._label(section, first, last), by_number[first])
            for section, by_number in spans.items()
            for first, last in runs_of(by_number, self._labels)
        ]

    def _place(self, span: Span) -> tuple[int, int, Span]:
        page = self._book.page_at(span.section, span.paragraph, span.start)
        return (span.section, span.paragraph + 1, span) if page is None else (0, page, span)

    def _label(self, section: int, first: int, last: int) -> str:
        numbers = "–".join(self._labels.get(number, str(number)) for number in sorted({first, last}))
        if self._book.pages:
            return numbers if first else "front matter"
        return f"{self._names[section]} ¶{numbers}"


def section_names(book: Document) -> list[str]:
    """Name each section uniquely. A repeated heading gets its parent's name, then a number if need be."""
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
