"""Find the entries of a PDF's outline (its bookmarks) among its paragraphs."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from skimlight.readers.blocks import ends_sentence
from skimlight.readers.pdf.lines import Paragraph
from skimlight.readers.pdf.looks import comparison_key, is_heading, look_of
from skimlight.readers.pdf.words import Style
from skimlight.readers.section_names import CAPTION


class Bookmark(NamedTuple):
    title: str
    page: int
    depth: int
    y: float | None = None
    """How far down its page it points, as for a `Fragment`, if it says."""


def with_outline(
    paragraphs: list[Paragraph], bookmarks: Sequence[Bookmark], body: Style
) -> tuple[list[Paragraph], dict[int, int]]:
    """Return the paragraphs, and the depth at the index of each that is an entry.

    An entry that is not printed as a heading is inserted as one. An outline that has little to do with the
    text, such as one of page numbers or file names, is ignored.
    """
    marks = [mark for mark in bookmarks if comparison_key(mark.title) and not CAPTION.match(mark.title)]
    pages = [part.lines[0].page for part in paragraphs]
    printed: dict[int, int] = {}
    inserted: dict[int, list[Bookmark]] = defaultdict(list)
    for mark in marks:
        places = range(bisect_left(pages, mark.page), bisect_right(pages, mark.page))
        # A mark may be left behind on the page before its heading.
        free = [
            place for place in range(places.start, bisect_right(pages, mark.page + 1)) if place not in printed
        ]
        if (place := _printed(mark, paragraphs, free, body)) is not None:
            printed[place] = mark.depth
        else:
            inserted[_pointed_at(mark, paragraphs, places)].append(mark)
    if len(marks) < 2 or 3 * len(printed) < len(marks):
        return paragraphs, {}
    found: list[Paragraph] = []
    depths = {}
    for place, part in enumerate(paragraphs):
        for mark in inserted[place]:
            depths[len(found)] = mark.depth
            line = part.lines[0]._replace(text=mark.title, style=body._replace(bold=True))
            found.append(Paragraph([line]))
        if place in printed:
            depths[len(found)] = printed[place]
        found.append(part)
    return found, depths


def _printed(mark: Bookmark, paragraphs: Sequence[Paragraph], places: list[int], body: Style) -> int | None:
    """Return the index of an entry's heading: the one with its words, or else the one that it points at."""
    key = comparison_key(mark.title)
    same = [
        place
        for place in places
        if len((part := paragraphs[place]).lines) < 5
        and (part.style != body or not ends_sentence(part.text))
        and comparison_key(part.text) == key
    ]
    if same:
        # A table of contents on the same page has the same words, in plainer type.
        return max(same, key=lambda place: (-paragraphs[place].lines[0].page, look_of(paragraphs[place])))
    for place in places:
        part = paragraphs[place]
        is_at_mark = mark.y is not None and abs(part.lines[0].y - mark.y) < 3 * part.style.size
        own = comparison_key(part.text)
        if (
            part.lines[0].page == mark.page
            and is_heading(part, body)
            and own
            and (key in own or own in key or (is_at_mark and own[:4] == key[:4]))
        ):
            return place
    return None


def _pointed_at(mark: Bookmark, paragraphs: Sequence[Paragraph], places: range) -> int:
    """Return the index of the paragraph that a run-in heading opens, or else of the one below the mark."""
    key = comparison_key(mark.title)
    for place in places:
        if comparison_key(paragraphs[place].text[: 2 * len(mark.title) + 20]).startswith(key):
            return place
    if mark.y is None:
        return places.start
    below = [(y, place) for place in places if (y := paragraphs[place].lines[0].y) >= mark.y - 2]
    return min(below)[1] if below else places.stop
