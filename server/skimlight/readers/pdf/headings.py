"""Find a PDF's headings and their depths, from its outline, type styles and numbering."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from skimlight.readers.blocks import LIST_ITEM, Block, Line, count_words, ends_sentence
from skimlight.readers.pdf.lines import Paragraph
from skimlight.readers.pdf.looks import EMAIL, LETTERED, Look, is_heading, is_prose, look_of
from skimlight.readers.pdf.maths import with_formulas_marked
from skimlight.readers.pdf.outline import Bookmark, with_outline
from skimlight.readers.pdf.words import Style
from skimlight.readers.section_names import (
    ABSTRACT,
    DIVISION,
    RUN_IN_ABSTRACT,
    STANDARD_HEADING,
    numbered_depth,
)


def with_headings(paragraphs: list[Paragraph], body: Style, bookmarks: Sequence[Bookmark]) -> list[Block]:
    rest = list(_with_chapter_names(_from_abstract(paragraphs), body))
    rest, listed = with_outline(rest, bookmarks, body)
    # Where small print is the commonest style, the larger main text must not pass for headings.
    larger_prose = {
        part.style for part in rest if is_prose(part) and part.style.size > body.size and not part.style.bold
    }
    looks = {
        place: look_of(part)
        for place, part in enumerate(rest)
        if place in listed or is_heading(part, part.style if part.style in larger_prose else body)
    }
    for place in (_figure_labels(rest, looks) | _authors(rest, looks)) - listed.keys():
        del looks[place]
    depths = _outline_depths(rest, looks, listed) if listed else _depths(looks, _numbered_depths(rest, looks))
    return [block for place, part in enumerate(rest) for block in blocks_of(part, depths.get(place, 0))]


def blocks_of(part: Paragraph, depth: int) -> Iterator[Block]:
    """Yield a paragraph or heading as a block, and then the hole for any formula that follows it."""
    texts = (line.text if depth else with_formulas_marked(line.text) for line in part.lines)
    yield Block(tuple(Line(text, line.page) for text, line in zip(texts, part.lines, strict=True)), depth)
    if part.hole:
        yield Block((Line(part.hole),))


def _outline_depths(
    paragraphs: Sequence[Paragraph], looks: dict[int, Look], listed: dict[int, int]
) -> dict[int, int]:
    """Return the depths of an outline's entries, and of the few other headings that it may leave out.

    Those are the ones before it starts, those with a number or a standard name, and any below a flat outline.
    """
    is_flat, start = len(set(listed.values())) == 1, min(listed)
    kept = {
        place: look
        for place, look in looks.items()
        if is_flat or place in listed or place < start or _is_named_as_a_section(paragraphs[place].text)
    }
    return _depths(kept, listed)


def _is_named_as_a_section(text: str) -> bool:
    return bool(STANDARD_HEADING.fullmatch(text) or LETTERED.match(text)) or numbered_depth(text) is not None


def _authors(paragraphs: Sequence[Paragraph], looks: dict[int, Look]) -> set[int]:
    """Return the indexes of first-page headings that stand over an e-mail address, with no prose between."""
    found = set()
    for place in looks:
        if paragraphs[place].lines[0].page == 1 and not _is_named_as_a_section(paragraphs[place].text):
            below = takewhile(lambda part: not ends_sentence(part.text), paragraphs[place + 1 : place + 6])
            found |= {place for part in below if EMAIL.search(part.text)}
    return found


def _figure_labels(paragraphs: Sequence[Paragraph], looks: dict[int, Look]) -> set[int]:
    """Return the indexes of false headings: large or bold labels in figures, which no text follows."""
    in_figure: set[int] = set()
    for place in sorted(looks, reverse=True):
        part, following = paragraphs[place], paragraphs[place + 1 : place + 2]
        if _is_named_as_a_section(part.text):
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
            part = Paragraph(label.lines + part.lines, label.after_aside, part.before_aside, part.hole)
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
