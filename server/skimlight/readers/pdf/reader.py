"""Read a PDF into a Document. Pages are numbered from 1, as a viewer counts them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice

import pypdfium2
import pypdfium2.raw as pdfium

from skimlight.document import Document, limits
from skimlight.errors import SkimlightError
from skimlight.readers.assembly import assemble, with_page_labels
from skimlight.readers.blocks import Block, Line
from skimlight.readers.failures import damaged, empty
from skimlight.readers.pdf.accents import Box
from skimlight.readers.pdf.fragments import Fragment, Style, fragments_of
from skimlight.readers.pdf.headings import Bookmark, with_headings
from skimlight.readers.pdf.margins import without_margins
from skimlight.readers.pdf.paragraphs import paragraphs_of
from skimlight.readers.pdf.pictured_initials import with_pictured_initials
from skimlight.readers.pdf.title import split_title

_OCR = "Run it through a text recognition (OCR) program such as OCRmyPDF, and try again."
# A scan often carries a stamp or a page number as text.
_LEAST_CHARACTERS = 60
_MOST_PICTURES = 2000


def read_pdf(data: bytes, progress: Callable[[int, int], None]) -> Document:
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            pages, scans = _pages(pdf, progress)
            bookmarks, title = list(_bookmarks(pdf)), _declared_title(pdf)
            labels = [_label(pdf, index) for index in range(len(pdf))]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise SkimlightError(
                "encrypted",
                "This PDF is encrypted. Open it with its password, and save or print a copy without one.",
            ) from None
        raise damaged("PDF") from None
    _require_text(pages, scans)
    body = _body_style(pages)
    paragraphs = paragraphs_of(without_margins(pages, body.size), body)
    title, paragraphs = split_title(paragraphs, body, title, pages)
    blocks = with_headings(paragraphs, body, bookmarks)
    return with_page_labels(assemble(blocks or _bare_lines(pages), title), labels)


def _bare_lines(pages: Sequence[list[Fragment]]) -> list[Block]:
    """Make each fragment a block, for a file with no prose, such as a form or a table."""
    return [Block((Line(part.text, number),)) for number, page in enumerate(pages, 1) for part in page]


def _pages(
    pdf: pypdfium2.PdfDocument, progress: Callable[[int, int], None]
) -> tuple[list[list[Fragment]], int]:
    """Return each page's fragments, and the number of pages that are only pictures."""
    limits.require_at_most(len(pdf), limits.MAX_PAGES, "pages")
    pages, scans, characters = [], 0, 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            limits.require_at_most(characters, limits.MAX_CHARACTERS, "characters or more")
            pages.append(with_pictured_initials(fragments_of(text.raw), partial(_pictures, page)))
            if text.count_chars() < _LEAST_CHARACTERS:
                # Some printer drivers draw letters as shapes, which leaves no text either.
                kinds = [pdfium.FPDF_PAGEOBJ_IMAGE] if text.count_chars() else None
                scans += any(True for _ in page.get_objects(kinds))
        progress(index + 1, len(pdf))
    return pages, scans


def _pictures(page: pypdfium2.PdfPage) -> list[Box]:
    kinds = [pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_FORM]
    bounds = (drawn.get_bounds() for drawn in islice(page.get_objects(kinds, max_depth=1), _MOST_PICTURES))
    return [Box(left=left, right=right, bottom=bottom, top=top) for left, bottom, right, top in bounds]


def _require_text(pages: Sequence[list[Fragment]], scans: int) -> None:
    text = "".join(fragment.text for page in pages for fragment in page)
    if scans > 0.9 * len(pages):
        raise SkimlightError("scanned", f"This PDF is scanned: its pages are pictures, with no text. {_OCR}")
    if not text:
        raise empty()
    if sum(map(str.isalnum, text)) < 0.3 * len(text):
        raise SkimlightError("scanned", f"This PDF's fonts do not say which letters they show. {_OCR}")


def _declared_title(pdf: pypdfium2.PdfDocument) -> str:
    try:
        return str(pdf.get_metadata_value("Title")).strip()
    except UnicodeError:
        return ""


def _label(pdf: pypdfium2.PdfDocument, index: int) -> str:
    try:
        return str(pdf.get_page_label(index))
    except UnicodeError:
        return ""


def _bookmarks(pdf: pypdfium2.PdfDocument) -> Iterator[Bookmark]:
    for mark in islice(pdf.get_toc(), limits.MAX_SECTIONS):
        target = mark.get_dest()
        if target and (index := target.get_index()) is not None:
            with suppress(UnicodeError):
                yield Bookmark(mark.get_title(), index + 1, mark.level + 1)


def _body_style(pages: Sequence[list[Fragment]]) -> Style:
    """Return the style of most of the text, giving monospaced text less weight."""
    weights: Counter[Style] = Counter()
    for page in pages:
        for fragment in page:
            weights[fragment.style] += len(fragment.text) * (1 if fragment.style.monospaced else 5)
    style = weights.most_common(1)[0][0]
    return style if style.size else Style(1)
