"""Add chapter headings from an EPUB's table of contents. Many books style them as plain paragraphs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from skimlight.readers.blocks import Block, Line
from skimlight.readers.characters import clean
from skimlight.readers.markup import numbered_heading
from skimlight.readers.section_names import CAPTION, ORDINAL

# An epigraph or a chapter's number may stand above its heading.
_BLOCKS_ABOVE_HEADING = 2


class Entry(NamedTuple):
    """A line of the table of contents."""

    place: int
    """The index of the block that it leads to."""
    label: str
    level: int


def with_chapters(blocks: Sequence[Block], entries: Sequence[Entry]) -> Iterator[Block]:
    """Yield the blocks, with a heading wherever an entry of the contents leads to none."""
    # Of the entries that lead to one place, the last is the nearest to the text.
    by_place = {entry.place: entry for entry in entries if entry.place < len(blocks) and _key(entry.label)}
    bounds = [*sorted(by_place), len(blocks)]
    chapters = [(by_place[start], blocks[start:end]) for start, end in pairwise(bounds)]
    depths = _depths(chapters)
    yield from blocks[: bounds[0]]
    for entry, chapter in chapters:
        yield from _headed(chapter, clean(entry.label), depths[entry.level])


def _key(text: str) -> str:
    """Lower-case the words and pad them with spaces, so that `in` matches whole words only."""
    words = "".join(letter if letter.isalnum() else " " for letter in clean(text[:400]).lower()).split()
    return f" {' '.join(words)} " if words else ""


def _is_in(block: Block, label: str) -> bool:
    return bool(key := _key(block.text)) and key in _key(label)


def _own_heading(chapter: Sequence[Block], label: str) -> Block | None:
    """Return the heading that the chapter's markup already has near its start, if any."""
    first = chapter[0]
    if not first.depth and _key(first.text) == _key(label):
        return None
    return next((block for block in chapter[: _BLOCKS_ABOVE_HEADING + 1] if block.depth), None)


def _depths(chapters: Sequence[tuple[Entry, Sequence[Block]]]) -> dict[int, int]:
    """Map each level of the contents to the commonest depth of the book's own headings at that level."""
    votes: dict[int, Counter[int]] = defaultdict(Counter)
    for entry, chapter in chapters:
        if heading := _own_heading(chapter, entry.label):
            votes[entry.level][heading.depth] += 1
    depths, depth = {}, 0
    for level in sorted({entry.level for entry, _ in chapters}):
        depths[level] = depth = votes[level].most_common(1)[0][0] if level in votes else depth + 1
    return depths


def _headed(chapter: Sequence[Block], label: str, depth: int) -> Sequence[Block]:
    """Return the chapter with a heading: its own, or `label` in place of the blocks that repeat it."""
    first = chapter[0]
    if heading := _own_heading(chapter, label):
        is_number = heading is first and ORDINAL.fullmatch(clean(first.text)) and len(chapter) > 1
        return (
            [numbered_heading(first, chapter[1]), *chapter[2:]]
            if is_number and _is_in(chapter[1], label)
            else chapter
        )
    # Some contents list every page, or every figure.
    if CAPTION.match(label) or (label.strip("[] ").isdecimal() and not _is_in(first, label)):
        return chapter
    repeated = next((place for place, block in enumerate(chapter) if not _is_in(block, label)), len(chapter))
    return [Block((Line(label, first.lines[0].page),), depth), *chapter[repeated:]]
