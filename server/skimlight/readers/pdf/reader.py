"""Read a PDF into a Document. Pages are numbered from 1, as a viewer counts them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from skimlight.document import Document
from skimlight.document.unread import RUN_OCR
from skimlight.errors import SkimlightError
from skimlight.readers.assembly import assemble, with_page_labels
from skimlight.readers.blocks import Block, Line
from skimlight.readers.failures import empty
from skimlight.readers.pdf.headings import with_headings
from skimlight.readers.pdf.looks import comparison_key
from skimlight.readers.pdf.margins import without_margins
from skimlight.readers.pdf.pages import Page, contents_of
from skimlight.readers.pdf.paragraphs import paragraphs_of
from skimlight.readers.pdf.slides import are_slides, read_slides
from skimlight.readers.pdf.title import split_title
from skimlight.readers.pdf.words import Fragment, Style

_LEAST_CHARACTERS = 30


def read_pdf(data: bytes, progress: Callable[[int, int], None]) -> Document:
    pages, bookmarks, declared = contents_of(data, progress)
    whole = [page.fragments for page in pages]
    body = _body_style(whole)
    inner = without_margins(whole, body.size)
    is_deck = are_slides(pages)
    # A slide may be a title on a picture. On any other page, a few words on a picture are a stamp.
    unread = _unread(pages, whole, 1) if is_deck else _unread(pages, inner, _LEAST_CHARACTERS)
    _require_text(whole, unread)
    if is_deck:
        shown, blocks = read_slides(whole, body, bookmarks)
        title = shown or declared
    else:
        title, paragraphs = split_title(paragraphs_of(inner, body), body, declared, whole)
        entries = [
            mark for mark in bookmarks if mark.page > 1 or comparison_key(mark.title) != comparison_key(title)
        ]
        blocks = with_headings(paragraphs, body, entries)
    document = assemble(blocks or _bare_lines(whole), title)
    return replace(with_page_labels(document, [page.label for page in pages]), unread_pages=unread)


def _bare_lines(pages: Sequence[list[Fragment]]) -> list[Block]:
    """Make each fragment a block, for a file with no prose, such as a form or a table."""
    return [Block((Line(part.text, number),)) for number, page in enumerate(pages, 1) for part in page]


def _unread(pages: Sequence[Page], texts: Sequence[list[Fragment]], least: int) -> tuple[int, ...]:
    """Return the numbers of the pages that may hide text, and have fewer than `least` characters."""
    lengths = [sum(len(part.text) for part in text) for text in texts]
    return tuple(n for n, page in enumerate(pages, 1) if page.may_hide_text and lengths[n - 1] < least)


def _require_text(pages: Sequence[list[Fragment]], unread: Sequence[int]) -> None:
    if {number for number, page in enumerate(pages, 1) if page}.difference(unread):
        return
    if unread:
        cause = "its pages are pictures, as in a scan, or its fonts do not say which letters they show"
        raise SkimlightError("scanned", f"This PDF has no text to read: {cause}. {RUN_OCR}")
    raise empty()


def _body_style(pages: Sequence[list[Fragment]]) -> Style:
    """Return the style of most of the text, giving monospaced text less weight."""
    weights: Counter[Style] = Counter()
    for page in pages:
        for fragment in page:
            weights[fragment.style] += len(fragment.text) * (1 if fragment.style.monospaced else 5)
    style = max(weights, key=weights.__getitem__, default=Style(0))
    return style if style.size else Style(1)
