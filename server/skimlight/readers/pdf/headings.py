"""A PDF's title and headings, from its type styles, its numbering and its bookmarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from skimlight.readers.blocks import Block, Line, ends_sentence
from skimlight.readers.clean_text import clean
from skimlight.readers.pdf.fragments import Style
from skimlight.readers.pdf.paragraphs import Paragraph
from skimlight.readers.section_names import ABSTRACT, DIVISION, RUN_IN_ABSTRACT, USUAL, numbered_depth

_LETTERED = re.compile(r"[A-Z]\. [A-Z]")
_NUMBERING = re.compile(r"(?:(?:chapter|appendix|part) \w+|[\d.]+|[a-z](?:\.\d+)*|[ivx]+)[.:]? ")
_FILE_NAME = re.compile(r"\.\w{2,5}$|^untitled|^microsoft word|^about:", re.IGNORECASE)
_CALLOUTS = ("caution", "important", "note", "tip", "warning")
_LONGEST = 160


class Bookmark(NamedTuple):
    title: str
    page: int
    depth: int


class _Look(NamedTuple):
    """Sorts from the least prominent to the most."""

    size: int
    bold: bool
    capitals: bool
    upright: bool


def _key(text: str) -> str:
    text = clean(text).lower()
    numbering = _NUMBERING.match(text)
    return "".join(filter(str.isalnum, text[numbering.end() if numbering else 0 :]))


def with_headings(
    paragraphs: Sequence[Paragraph], body: Style, bookmarks: Sequence[Bookmark], declared: str
) -> tuple[str, list[Block]]:
    """The title, and the blocks that follow it."""
    title, rest = _split_title(list(paragraphs), body, declared)
    rest = list(_with_chapter_names(_from_abstract(rest), body))
    listed = _bookmarked(rest, bookmarks, body)
    # Where small print outweighs the text, the text's own style is no sign of a heading.
    larger_prose = {
        part.style for part in rest if _is_prose(part) and part.style.size > body.size and not part.style.bold
    }
    looks = {
        place: _look(part)
        for place, part in enumerate(rest)
        if place in listed or _is_heading(part, part.style if part.style in larger_prose else body)
    }
    # Bookmarks are trusted if they cover the document, and numbers otherwise.
    known = listed if 2 * len(listed) >= len(looks) else _numbered_depths(rest, looks)
    depths = _depths(looks, known)
    return title, [
        Block(tuple(Line(line.text, line.page) for line in part.lines), depths.get(place, 0))
        for place, part in enumerate(rest)
    ]


def _bookmarked(
    paragraphs: Sequence[Paragraph], bookmarks: Sequence[Bookmark], body: Style
) -> dict[int, int]:
    """The depths of the paragraphs that bookmarks name."""
    places = defaultdict(list)
    for place, part in enumerate(paragraphs):
        if len(part.lines) < 5 and (part.style != body or not ends_sentence(part.text)):
            places[part.lines[0].page, _key(part.text)].append(place)
    depths = {}
    for mark in bookmarks:
        if (key := _key(mark.title)) and (found := places.get((mark.page, key))):
            # A table of contents on the same page has the same words, in plainer type.
            best = max(found[:8], key=lambda place: _look(paragraphs[place]))
            found.remove(best)
            depths[best] = mark.depth
    return depths


def _title_likeness(text: str) -> float:
    """A lone word is often a logo, or the paper's number."""
    return 1 if " " in text else 0.8 if text.isalpha() else 0.5


def _title_part(opening: Sequence[Paragraph], declared: str) -> Paragraph | None:
    """The declared title if the page shows it, or else the largest text."""
    short = [part for part in opening if len(part.text) <= 2 * _LONGEST]
    shown = [part for part in short if declared and _key(part.text) == _key(declared)]
    return max(
        shown or short,
        key=lambda part: (part.style.size * _title_likeness(part.text), part.style.bold),
        default=None,
    )


def _split_title(paragraphs: list[Paragraph], body: Style, declared: str) -> tuple[str, list[Paragraph]]:
    declared = "" if _FILE_NAME.search(declared) else declared
    opening = [part for part in paragraphs[:40] if part.lines[0].page == paragraphs[0].lines[0].page]
    largest = _title_part(opening[:12], declared)
    if largest is None:
        return declared, paragraphs
    is_declared = _key(largest.text) == _key(declared)
    stands_out = largest.style.size > 1.1 * body.size or largest.style.bold
    is_section = USUAL.fullmatch(largest.text) or numbered_depth(largest.text) is not None
    start = opening.index(largest)
    has_peers = any(part.style == largest.style for part in paragraphs[start + 3 :])
    if not is_declared and (not stands_out or is_section or (has_peers and declared)):
        return declared, paragraphs
    parts = [largest]
    if not is_declared and not has_peers:
        parts += takewhile(lambda part: part.style == largest.style, opening[start + 1 :])
    rest = paragraphs[:start] + paragraphs[start + len(parts) :]
    title = " ".join(part.text for part in parts).rstrip("*∗† ")
    return title, _without_byline(rest, len(opening) - len(parts), body)


def _is_prose(part: Paragraph) -> bool:
    return len(part.text) > _LONGEST and ends_sentence(part.text)


def _without_byline(paragraphs: list[Paragraph], opening: int, body: Style) -> list[Paragraph]:
    """Takes out the names and addresses between the title and the first prose on its page."""
    prose = next((place for place, part in enumerate(paragraphs[:opening]) if _is_prose(part)), opening)
    if prose == len(paragraphs):
        return paragraphs
    later = {part.style for part in paragraphs[prose:]}
    is_paper = any(USUAL.fullmatch(part.text) or numbered_depth(part.text) == 2 for part in paragraphs)

    def is_kept(place: int, part: Paragraph) -> bool:
        if USUAL.fullmatch(part.text) or RUN_IN_ABSTRACT.match(part.text):
            return True
        if _is_heading(part, body):
            return part.style in later and place + 1 < opening
        runs_over = part.lines[-1].page > part.lines[0].page
        return (
            not is_paper
            or runs_over
            or (ends_sentence(part.text) and (part.style == body or len(part.text) > 100))
        )

    return [part for place, part in enumerate(paragraphs) if place >= prose or is_kept(place, part)]


def _from_abstract(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """In a paper, what comes before the abstract on its page is names and addresses."""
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
    """Joins "Chapter 3" to the name set below it."""
    label = None
    for part in paragraphs:
        if (
            label
            and part.lines[0].page == label.lines[0].page
            and _is_heading(part, body)
            and not numbered_depth(part.text)
        ):
            part = Paragraph(label.lines + part.lines)
        elif label:
            yield label
        label = part if DIVISION.fullmatch(part.text) or part.text.isdigit() else None
        if not label:
            yield part
    if label:
        yield label


def _look(part: Paragraph) -> _Look:
    style = part.style
    return _Look(round(style.size * 2), style.bold, part.text.isupper(), not style.italic)


def _is_heading(part: Paragraph, body: Style) -> bool:
    if len(part.lines) > 4 or len(text := part.text) > _LONGEST or sum(map(str.isalpha, text)) < 1:
        return False
    if (USUAL.fullmatch(text) and not text[0].islower()) or DIVISION.fullmatch(text):
        return True
    if text.lower() in _CALLOUTS:
        return False
    style, is_numbered = part.style, numbered_depth(text) is not None or bool(_LETTERED.match(text))
    if style.size > 1.12 * body.size:
        is_clause = text.endswith((",", ";")) or (text[0].islower() and not style.bold)
        return not is_clause and (is_numbered or not text.endswith("."))
    if style.size < 0.85 * body.size or not all(line.is_uniform for line in part.lines) or text[0].islower():
        return False
    if text.endswith((",", ";", ":")) or (text.endswith(".") and not (is_numbered and style.bold)):
        return False
    if style.bold and not body.bold:
        return len(text) > 2
    is_set_off = style.italic or text.isupper() or style.size > 1.05 * body.size
    return len(part.lines) < 3 and ((is_numbered and is_set_off) or (text.isupper() and _is_words(text)))


def _is_words(text: str) -> bool:
    return len(text) > 5 and text.replace(" ", "").isalpha()


def _numbered_depths(paragraphs: Sequence[Paragraph], looks: dict[int, _Look]) -> dict[int, int]:
    texts = {place: paragraphs[place].text for place in looks}
    is_roman = any(text.startswith("II. ") for text in texts.values())
    subsection = max(
        (looks[place] for place, text in texts.items() if numbered_depth(text) == 2), default=None
    )
    depths = {}
    for place, text in texts.items():
        depth = numbered_depth(text)
        # Journals of physics and engineering number their levels I., A. and 1.
        if is_roman and depth is None and _LETTERED.match(text):
            depths[place] = 3
        elif is_roman and text[0].isdigit():
            depths[place] = 4
        elif depth == 1 and subsection and looks[place].size < subsection.size:
            continue  # An item of a list, not a chapter.
        elif depth is not None:
            depths[place] = depth + 1
        elif USUAL.fullmatch(text) and looks[place].capitals:
            depths[place] = 2
    return depths


def _depths(looks: dict[int, _Look], known: dict[int, int]) -> dict[int, int]:
    """A heading of unknown depth is like others of its look, or else just below the next look up."""
    votes: dict[_Look, Counter[int]] = defaultdict(Counter)
    for place, depth in known.items():
        votes[looks[place]][depth] += 1
    by_look: dict[_Look, int] = {}
    depth = min(known.values(), default=1) - 1
    for look in sorted(set(looks.values()), reverse=True):
        by_look[look] = votes[look].most_common(1)[0][0] if look in votes else depth + 1
        depth = max(depth, by_look[look])
    return {place: known.get(place, by_look[look]) for place, look in looks.items()}
