"""What a printed index calls a place: a page, or else a heading and a paragraph."""

import re
from collections import Counter
from dataclasses import dataclass

from skimlight.document import Document, Span
from skimlight.text.spelling import visible

_LONGEST_HEADING = 32
_NUMBERED_CHAPTER = re.compile(r"(?i:chapter) (\d+|[IVXLC]+)\b")


@dataclass(frozen=True, slots=True)
class Reference:
    label: str
    first: Span


class Places:
    def __init__(self, book: Document) -> None:
        self._book, self._names = book, section_names(book)
        # Headings hold commas of their own.
        self.separator = ", " if book.pages else "; "

    def references(self, locators: tuple[Span, ...]) -> list[Reference]:
        """Neighbours merge: '12–14'."""
        runs: list[list[tuple[int, int, Span]]] = []
        for section, number, span in sorted(map(self._place, locators)):
            last_section, last_number = runs[-1][-1][:2] if runs else (-1, 0)
            # Front matter, which is all page 0, is no neighbour of page 1.
            if section != last_section or number - last_number > min(last_number, 1):
                runs.append([])
            runs[-1].append((section, number, span))
        return [Reference(self._label(*run[0][:2], run[-1][1]), run[0][2]) for run in runs]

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
