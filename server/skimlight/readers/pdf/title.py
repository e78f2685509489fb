"""Find a PDF's title, which is seldom declared and not always the largest text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from skimlight.readers.blocks import ends_sentence, is_cjk, joined
from skimlight.readers.pdf.columns import rows_of
from skimlight.readers.pdf.lines import Paragraph
from skimlight.readers.pdf.looks import EMAIL, LONGEST, comparison_key, is_heading, is_prose
from skimlight.readers.pdf.words import Fragment, Style
from skimlight.readers.section_names import RUN_IN_ABSTRACT, STANDARD_HEADING, numbered_depth
from skimlight.readers.split_words import word_ranks

_FILE_NAME = re.compile(r"\.\w{2,5}$|^untitled|^microsoft word|^about:", re.IGNORECASE)
_ISSUE = re.compile(
    r"\b(?:vol\.?|volume) ?\d+\W{1,3}(?:no\.?|number|issue) ?\d|\bISSN\b|journal homepage", re.I
)
_PERIODICAL = re.compile(
    r"(?:the )?(?:\w+ )?(?:journal|proceedings|transactions|annals) o[fn] ", re.IGNORECASE
)
_NAME = re.compile(r"(?:[A-ZÀ-Þ](?:\.-?|[^\W\d_]+(?:[-’'][^\W\d_]+)?) ?){2,4}[\d*∗†‡ ]*")
_BETWEEN_NAMES = re.compile(r",? (?:and|&) |[,;·] ?")
_LONGEST_MASTHEAD = 5
_COMMON_RANK = 3000


def split_title(
    paragraphs: list[Paragraph], body: Style, declared: str, pages: Sequence[list[Fragment]]
) -> tuple[str, list[Paragraph]]:
    """Return the title, and the paragraphs without it, the masthead and the byline."""
    declared = "" if _FILE_NAME.search(declared) or _are_names([declared]) else declared
    page = [part for part in paragraphs[:40] if part.lines[0].page == paragraphs[0].lines[0].page]
    mastheads = list(_mastheads(pages))
    opening = [part for part in page if not _is_masthead(part, mastheads)]
    paragraphs = opening + paragraphs[len(page) :]
    shown = [
        part for part in opening[:12] if declared and comparison_key(part.text) == comparison_key(declared)
    ]
    if shown:
        parts = [max(shown, key=_prominence)]
    elif not (parts := _title_parts(paragraphs, opening[:12], body, declared)):
        masthead = max(
            (part for part in page if _is_masthead(part, mastheads)), key=_prominence, default=None
        )
        return declared or (masthead.text if masthead else ""), paragraphs
    rest = [part for part in paragraphs if not any(part is taken for taken in parts)]
    title = joined(part.text for part in parts).rstrip("*∗† ")
    return title, _without_byline(rest, len(opening) - len(parts), body)


def _mastheads(pages: Sequence[list[Fragment]]) -> Iterator[str]:
    """Yield the rows that may name a periodical: those with a volume and issue, or just above one."""
    first, *later = ([" ".join(part.text for part in row) for row in rows_of(page)] for page in pages[:4])
    for above, row in pairwise(["", *first[:8]]):
        if _ISSUE.search(row):
            yield from (above, row)
    yield from (row for rows in later for row in rows[:1] + rows[-1:] if _ISSUE.search(row))


def _is_masthead(part: Paragraph, mastheads: Sequence[str]) -> bool:
    text = part.text.lower()
    is_name = len(text) > 3 and len(text.split()) <= _LONGEST_MASTHEAD and not _is_section(part)
    return is_name and any(text in row.lower() for row in mastheads)


def _are_names(lines: Sequence[str]) -> bool:
    """Whether lines list authors. One name could as well be a title, unless it has an initial."""
    names = [
        name
        for line in lines
        for name in _BETWEEN_NAMES.split(line[:LONGEST])
        if name.strip("*∗†‡ 0123456789")
    ]
    if not names or not all(map(_NAME.fullmatch, names)):
        return any(map(EMAIL.search, lines))
    ranks = [word_ranks().get(name.split()[-1].lower(), _COMMON_RANK) for name in names]
    return any("." in name for name in names) or (len(names) > 2 and min(ranks) >= _COMMON_RANK)


def _prominence(part: Paragraph) -> tuple[float, bool]:
    """Score a title candidate by font size, discounting names, periodicals and lone words (logos)."""
    text = part.text
    likeness = (
        1 if " " in text or is_cjk(text[0]) else 0.8 if sum(map(str.isalpha, text)) > 0.7 * len(text) else 0.5
    )
    is_other = _are_names([line.text for line in part.lines]) or _PERIODICAL.match(text)
    return part.style.size * (0.5 if is_other else likeness), part.style.bold


def _title_parts(
    paragraphs: Sequence[Paragraph], opening: Sequence[Paragraph], body: Style, declared: str
) -> list[Paragraph]:
    """Return the most prominent opening paragraphs, unless they are only the first of the headings."""
    largest = max((part for part in opening if len(part.text) <= 2 * LONGEST), key=_prominence, default=None)
    if largest is None or not (largest.style.size > 1.1 * body.size or largest.style.bold):
        return []
    start = opening.index(largest)
    alike = list(takewhile(lambda part: part.style == largest.style, opening[start:]))
    title_key = comparison_key(" ".join(part.text for part in alike))
    others = [*filter(is_prose, opening[:start]), *paragraphs[start + len(alike) :]]
    has_peers = any(
        part.style == largest.style and comparison_key(part.text) not in title_key for part in others
    )
    after_prose = any(map(is_prose, opening[:start]))
    if not has_peers and not _is_section(largest):
        return [] if after_prose and largest.style.size < 1.1 * body.size else alike
    if declared:
        return []
    if start and is_heading(opening[0], body) and not _is_section(opening[0]):
        is_only_heading = opening[0].style.size >= largest.style.size or not is_heading(opening[1], body)
        if is_only_heading or _is_section(largest):
            return [opening[0]]
    if _is_section(largest):
        return []
    stack = list(takewhile(lambda part: is_heading(part, body), opening[start:]))
    if len(same := [part for part in stack if part.style == largest.style]) > 2:
        return [max(same, key=lambda part: len(part.text))]
    heads_text = len(alike) == 1 and any(ends_sentence(part.text) for part in opening[start + 1 : start + 2])
    return [] if heads_text or after_prose else [largest]


def _is_section(part: Paragraph) -> bool:
    return STANDARD_HEADING.fullmatch(part.text) is not None or numbered_depth(part.text) is not None


def _without_byline(paragraphs: list[Paragraph], opening: int, body: Style) -> list[Paragraph]:
    """Drop the names and addresses between the title and the first prose on its page."""
    prose = next((place for place, part in enumerate(paragraphs[:opening]) if is_prose(part)), opening)
    if prose == len(paragraphs):
        return paragraphs
    later = {part.style for part in paragraphs[prose:]}
    is_paper = any(
        STANDARD_HEADING.fullmatch(part.text) or numbered_depth(part.text) == 2 for part in paragraphs
    )

    def is_kept(place: int, part: Paragraph) -> bool:
        if STANDARD_HEADING.fullmatch(part.text) or RUN_IN_ABSTRACT.match(part.text):
            return True
        if is_heading(part, body):
            return part.style in later and place + 1 < opening
        runs_over = part.lines[-1].page > part.lines[0].page
        return (
            not is_paper
            or runs_over
            or (ends_sentence(part.text) and (part.style == body or len(part.text) > 100))
        )

    return [part for place, part in enumerate(paragraphs) if place >= prose or is_kept(place, part)]
