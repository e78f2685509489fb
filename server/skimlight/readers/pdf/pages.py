"""Open a PDF, and take out what the reader needs: its pages' fragments, its outline and its title."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from skimlight.document import limits
from skimlight.errors import SkimlightError
from skimlight.readers.failures import damaged
from skimlight.readers.pdf.accents import Box
from skimlight.readers.pdf.fragments import fragments_of
from skimlight.readers.pdf.outline import Bookmark
from skimlight.readers.pdf.pictured_initials import with_pictured_initials
from skimlight.readers.pdf.words import Fragment, words_of

# A scan may carry a page number, a running head or a library's stamp as text, but no more.
_MOST_STAMPED_CHARACTERS = 400
_MOST_PICTURES = 2000
_ILLEGIBLE = re.compile(r"[^\w\s.,\u2190-\u22ff]")
# Where each kind of destination keeps its height.
_TOP = {pdfium.PDFDEST_VIEW_XYZ: 1, pdfium.PDFDEST_VIEW_FITH: 0, pdfium.PDFDEST_VIEW_FITBH: 0}


class Page(NamedTuple):
    fragments: list[Fragment]
    label: str
    is_wide: bool
    may_hide_text: bool
    """Whether it has little text, and a picture that fills it or glyphs that name no letters."""


class Contents(NamedTuple):
    pages: list[Page]
    bookmarks: list[Bookmark]
    title: str


def contents_of(data: bytes, progress: Callable[[int, int], None]) -> Contents:
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            return Contents(list(_pages(pdf, progress)), list(_bookmarks(pdf)), _declared_title(pdf))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise SkimlightError(
                "encrypted",
                "This PDF is encrypted. Open it with its password, and save or print a copy without one.",
            ) from None
        raise damaged("PDF") from None


def _pages(pdf: pypdfium2.PdfDocument, progress: Callable[[int, int], None]) -> Iterator[Page]:
    limits.require_at_most(len(pdf), limits.MAX_PAGES, "pages")
    characters = 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            count = text.count_chars()
            characters += count
            limits.require_at_most(characters, limits.MAX_CHARACTERS, "characters or more")
            fragments = with_pictured_initials(fragments_of(words_of(text.raw)), partial(_pictures, page))
            is_garbled = _is_garbled("".join(part.text for part in fragments))
            is_picture = count < _MOST_STAMPED_CHARACTERS and _is_picture(page, count)
            is_wide = page.get_width() > page.get_height()
        yield Page([] if is_garbled else fragments, _label(pdf, index), is_wide, is_garbled or is_picture)
        progress(index + 1, len(pdf))


def _is_garbled(text: str) -> bool:
    return len(text) > 20 and len(_ILLEGIBLE.findall(text)) + text.count(" ") > 0.7 * len(text)


def _is_picture(page: pypdfium2.PdfPage, characters: int) -> bool:
    """Whether pictures cover half of a page, or it has only shapes, as which some printers draw letters."""
    if not any(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])):
        return not characters and any(page.get_objects())
    boxes = _boxes(page, [pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM])
    covered = sum((box.right - box.left) * (box.top - box.bottom) for box in boxes)
    return bool(not characters or 2 * covered >= page.get_width() * page.get_height())


def _pictures(page: pypdfium2.PdfPage) -> list[Box]:
    return _boxes(page, [pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_FORM])


def _boxes(page: pypdfium2.PdfPage, kinds: list[int]) -> list[Box]:
    bounds = (drawn.get_bounds() for drawn in islice(page.get_objects(kinds, max_depth=1), _MOST_PICTURES))
    return [Box(left=left, right=right, bottom=bottom, top=top) for left, bottom, right, top in bounds]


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
            kind, view = target.get_view()
            top = view[_TOP[kind]] if _TOP.get(kind, len(view)) < len(view) else 0
            with suppress(UnicodeError):
                yield Bookmark(mark.get_title().strip(), index + 1, mark.level + 1, -top or None)
