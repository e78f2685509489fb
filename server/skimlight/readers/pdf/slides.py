"""Read a deck of slides: each title is a heading, and each point is a paragraph."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from skimlight.document.holes import HOLE
from skimlight.readers.blocks import Block, Line
from skimlight.readers.pdf.asides import is_code
from skimlight.readers.pdf.columns import Row, columns_of, rows_of
from skimlight.readers.pdf.headings import blocks_of
from skimlight.readers.pdf.lines import Paragraph, lines_of, split_column
from skimlight.readers.pdf.maths import is_formula
from skimlight.readers.pdf.outline import Bookmark
from skimlight.readers.pdf.pages import Page
from skimlight.readers.pdf.words import Fragment, Style
from skimlight.readers.running_heads import running_heads

_MOST_CHARACTERS = 800
_LEADING = 1.3
# In ems. A wider gap in a row parts two blocks.
_GUTTER = 2
_SECTION, _SLIDE = 1, 2


def are_slides(pages: Sequence[Page]) -> bool:
    """Whether the pages are wider than tall, with little text on each."""
    lengths = (sum(len(part.text) for part in page.fragments) for page in pages)
    return len(pages) > 2 and all(page.is_wide for page in pages) and median(lengths) < _MOST_CHARACTERS


def read_slides(
    pages: Sequence[list[Fragment]], body: Style, bookmarks: Sequence[Bookmark]
) -> tuple[str, list[Block]]:
    """Return the deck's title and its blocks. A slide that is built up in steps is read once."""
    # An outline of sections is far shorter than one that lists every slide.
    sections = {mark.page: mark.title for mark in bookmarks if mark.depth == 1 and mark.page > 1}
    sections = sections if 2 * len(sections) < len(pages) else {}
    name, heading, blocks = "", "", []
    seen: set[str] = set()
    for number, page in enumerate(_without_footers(pages, body), 1):
        title, points = _slide(page, number, body)
        if number in sections:
            heading, seen = sections[number], set()
            blocks.append(Block((Line(heading, number),), _SECTION))
        if title and number == 1:
            name = title.text
        elif title and title.text.rstrip(" .") != heading:
            heading, seen = title.text.rstrip(" ."), set()
            # Like a heading over a table, a title stays even if nothing under it is read.
            blocks += (block._replace(over_table=True) for block in blocks_of(title, _SLIDE))
        for point in (point for point in points if point.text not in seen):
            is_maths = is_formula(point.text)
            blocks += [Block((Line(HOLE),))] if is_maths else blocks_of(point, 0)
        seen |= {point.text for point in points}
    return name, blocks


def _slide(page: list[Fragment], number: int, body: Style) -> tuple[Paragraph | None, list[Paragraph]]:
    """Return a slide's title, if it has one, and its points."""
    parts = [
        part
        for column in columns_of(page)
        for rows in _side_by_side(column)
        for part in split_column(lines_of(rows, number), _LEADING)
        if any(map(str.isalpha, part.text)) and not (is_code(part, body) and part.lines[1:])
    ]
    prominent = [
        part
        for part in sorted(parts, key=lambda part: part.lines[0].y)[:2]
        if (part.style.size > 1.1 * body.size or part.style.bold) and len(part.lines) < 4
    ]
    title = prominent[0] if prominent else None
    return title, [part for part in parts if part is not title]


def _side_by_side(rows: list[Row]) -> Iterator[list[Row]]:
    """Part the blocks that stand side by side. Their lines are often too short to be found as columns."""
    edges = [b.left for row in rows for a, b in pairwise(row) if b.left - a.right > _GUTTER * a.style.size]
    if len(edges) < 2:
        yield rows
        return
    edge = min(edges) - 1
    for spans, run in groupby(rows, lambda row: any(part.left < edge < part.right for part in row)):
        parts = [part for row in run for part in row]
        if spans:
            yield rows_of(parts)
            continue
        left = rows_of(part for part in parts if part.left <= edge)
        right = rows_of(part for part in parts if part.left > edge)
        yield from filter(None, (left, *_side_by_side(right)))


def _without_footers(pages: Sequence[list[Fragment]], body: Style) -> Iterator[list[Fragment]]:
    """Drop the small print that recurs at the top or foot of slides: numbers, names and navigation."""
    edges = [
        [part for row in rows[:2] + rows[-2:] for part in row if part.style.size < 0.8 * body.size]
        for rows in map(rows_of, pages)
    ]
    heads = running_heads([[part.text for part in edge] for edge in edges])
    for page, edge, texts in zip(pages, edges, heads, strict=True):
        yield [part for part in page if not (part in edge and part.text in texts)]
