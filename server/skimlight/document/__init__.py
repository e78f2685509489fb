"""The Document, and the immutable values that describe its parts and positions in it."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Section:
    paragraphs: tuple[str, ...] = ()
    heading: str = ""
    level: int = 2
    kind: str = ""


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A place in a document. Offsets are UTF-16 units of the paragraph, as JavaScript counts them."""

    section: int
    paragraph: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class PageStart:
    """Where a page of the source file begins; `start` is in UTF-16 units."""

    number: int
    section: int
    paragraph: int
    start: int = 0
    label: str = ""
    """What the file itself calls the page, such as "xii", where that is not its number."""


EmphasisKind = Literal["definition", "bold", "italic", "link", "formula"]


@dataclass(frozen=True, slots=True)
class Emphasis:
    """A span that the page's markup emphasises, or sets as a formula. Offsets are as in a `Span`."""

    section: int
    paragraph: int
    start: int
    end: int
    kind: EmphasisKind = "bold"


@dataclass(frozen=True, slots=True)
class Notice:
    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Document:
    sections: tuple[Section, ...] = ()
    title: str = ""
    language: str = ""
    pages: tuple[PageStart, ...] = ()
    id: str | int | None = field(default=None, compare=False)
    emphasis: tuple[Emphasis, ...] = ()
    unread_pages: tuple[int, ...] = ()
    """The numbers of the pages whose text could not be read, such as scans."""

    def text_at(self, span: Span) -> str:
        units = self.sections[span.section].paragraphs[span.paragraph].encode("utf-16-le", "surrogatepass")
        return units[2 * span.start : 2 * span.end].decode("utf-16-le", "surrogatepass")

    def page_at(self, section: int, paragraph: int, offset: int) -> int | None:
        """Return the number of the page that holds a position, or None if the document has no pages."""
        if not self.pages:
            return None
        after = bisect_right(self.pages, (section, paragraph, offset), key=page_position)
        return self.pages[max(after - 1, 0)].number

    def subtree_ends(self) -> list[int]:
        """Return, for each section, the index just past its last subsection. Level 1 has no subsections."""
        ends = [len(self.sections)] * len(self.sections)
        unclosed: list[int] = []
        for index, section in enumerate(self.sections):
            while unclosed and not 1 < self.sections[unclosed[-1]].level < section.level:
                ends[unclosed.pop()] = index
            unclosed.append(index)
        return ends


def page_position(page: PageStart) -> tuple[int, int, int]:
    return page.section, page.paragraph, page.start


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
