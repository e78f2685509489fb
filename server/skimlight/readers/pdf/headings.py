"""Find a PDF's headings and their depths, from type styles, numbering and bookmarks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skimlight.readers.blocks import LIST_ITEM, Block, Line, count_words, ends_sentence
from skimlight.readers.pdf.fragments import Style
from skimlight.readers.pdf.looks import LETTERED, Look, comparison_key, is_heading, is_prose, look_of
from skimlight.readers.pdf.paragraphs import Paragraph
from skimlight.readers.section_names import (
    ABSTRACT,
    DIVISION,
    RUN_IN_ABSTRACT,
    STANDARD_HEADING,
    numbered_depth,
)


class Bookmark(NamedTuple):
    title: str
    page: int
    depth: int


def with_headings(paragraphs: list[Paragraph], body: Style, bookmarks: Sequence[Bookmark]) -> list[Block]:
    rest = list(_with_chapter_names(_from_abstract(paragraphs), body))
    listed = _bookmarked(rest, bookmarks, body)
    # Where small print is the commonest style, the larger main text must not pass for headings.
    larger_prose = {
        part.style for part in rest if is_prose(part) and part.style.size > body.size and not part.style.bold
    }
    looks = {
        place: look_of(part)
        for place, part in enumerate(rest)
        if place in listed or is_heading(part, part.style if part.style in larger_prose else body)
    }
    for place in _figure_labels(rest, looks) - listed.keys():
        del looks[place]
    # Bookmarks are trusted if they cover the document, and numbers otherwise.
    known = listed if 2 * len(listed) >= len(looks) else _numbered_depths(rest, looks)
    depths = _depths(looks, known)
    return [
        Block(tuple(Line(line.text, line.page) for line in part.lines), depths.get(place, 0))
        for place, part in enumerate(rest)
    ]


def _figure_labels(paragraphs: Sequence[Paragraph], looks: dict[int, Look]) -> set[int]:
    """Return the indexes of false headings: large or bold labels in figures, which no text follows."""
    in_figure: set[int] = set()
    for place in sorted(looks, reverse=True):
        part, following = paragraphs[place], paragraphs[place + 1 : place + 2]
        if (
            STANDARD_HEADING.fullmatch(part.text)
            or numbered_depth(part.text) is not None
            or LETTERED.match(part.text)
        ):
            continue
        if len(part.text) == 1 and part.text.isupper() and not _is_inset(part):
            continue  # One letter of an index.
        before_label = place + 1 in in_figure or (place + 1 not in looks and any(map(_is_label, following)))
        if part.before_aside or before_label or (part.after_aside and _is_inset(part)):
            in_figure.add(place)
    # Keep a heading above a figure if others with its look and indent stand above text.
    real = {(looks[place], _is_inset(paragraphs[place])) for place in looks.keys() - in_figure}
    return {place for place in in_figure if (looks[place], _is_inset(paragraphs[place])) not in real}


def _is_inset(part: Paragraph) -> bool:
    return part.lines[0].indent > 3 * part.style.size


def _is_label(part: Paragraph) -> bool:
    return count_words(part.text) < 4 and not ends_sentence(part.text) and not LIST_ITEM.match(part.text)


def _bookmarked(
    paragraphs: Sequence[Paragraph], bookmarks: Sequence[Bookmark], body: Style
) -> dict[int, int]:
    """Map the index of each paragraph that a bookmark names to the bookmark's depth."""
    places = defaultdict(list)
    for place, part in enumerate(paragraphs):
        if len(part.lines) < 5 and (part.style != body or not ends_sentence(part.text)):
            places[part.lines[0].page, comparison_key(part.text)].append(place)
    depths = {}
    for mark in bookmarks:
        if (key := comparison_key(mark.title)) and (found := places.get((mark.page, key))):
            # A table of contents on the same page has the same words, in plainer type.
            best = max(found[:8], key=lambda place: look_of(paragraphs[place]))
            found.remove(best)
            depths[best] = mark.depth
    return depths


def _from_abstract(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Drop the names and addresses that come before a paper's abstract."""
    for place, part in enumerate(paragraphs[:40]):
        if part.lines[0].page <= 2 and (ABSTRACT.fullmatch(part.text) or RUN_IN_ABSTRACT.match(part.text)):
            prose = [
                before
                for before in paragraphs[:place]
                if len(before.text) > 300 and ends_sentence(before.text)
            ]
            return prose + paragraphs[place:]
    return paragraphs


def _with_chapter_names(paragraphs: list[Paragraph], body: Style) -> Iterator[Paragraph]:
    """Join "Chapter 3" to the name set below it."""
    label = None
    for part in paragraphs:
        if (
            label
            and part.lines[0].page == label.lines[0].page
            and is_heading(part, body)
            and not numbered_depth(part.text)
        ):
            part = Paragraph(label.lines + part.lines, label.after_aside, part.before_aside)
        elif label:
            yield label
        label = part if DIVISION.fullmatch(part.text) or part.text.isdigit() else None
        if not label:
            yield part
    if label:
        yield label


def _numbered_depths(paragraphs: Sequence[Paragraph], looks: dict[int, Look]) -> dict[int, int]:
    """Map the index of each numbered heading to the depth that its number implies."""
    texts = {place: paragraphs[place].text for place in looks}
    is_roman = any(text.startswith("II. ") for text in texts.values())
    subsection = max(
        (looks[place] for place, text in texts.items() if numbered_depth(text) == 2), default=None
    )
    depths = {}
    for place, text in texts.items():
        depth = numbered_depth(text)
        # Journals of physics and engineering number their levels I., A. and 1.
        if is_roman and depth is None and LETTERED.match(text):
            depths[place] = 3
        elif is_roman and text[0].isdigit():
            depths[place] = 4
        elif depth == 1 and subsection and looks[place].size < subsection.size:
            continue  # An item of a list, not a chapter.
        elif depth is not None:
            depths[place] = depth + 1
        elif STANDARD_HEADING.fullmatch(text) and looks[place].capitals:
            depths[place] = 2
    return depths


def _depths(looks: dict[int, Look], known: dict[int, int]) -> dict[int, int]:
    """Give each heading a depth: its known one, the usual one for its look, or one below the next look up."""
    votes: dict[Look, Counter[int]] = defaultdict(Counter)
    for place, depth in known.items():
        votes[looks[place]][depth] += 1
    by_look: dict[Look, int] = {}
    depth = min(known.values(), default=1) - 1
    for look in sorted(set(looks.values()), reverse=True):
        by_look[look] = votes[look].most_common(1)[0][0] if look in votes else depth + 1
        depth = max(depth, by_look[look])
    return {place: known.get(place, by_look[look]) for place, look in looks.items()}
