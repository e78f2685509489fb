"""Build a Document from blocks: join lines, number the levels, locate pages and drop reference lists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice, takewhile

from skimlight.document import Document, Emphasis, PageStart, Section, limits, utf16_length
from skimlight.document.holes import HOLE
from skimlight.readers.blocks import (
    BULLET,
    FORMULA_END,
    FORMULA_START,
    Block,
    Line,
    ends_sentence,
    gap,
    width,
)
from skimlight.readers.characters import SOFT_HYPHEN, clean
from skimlight.readers.failures import empty
from skimlight.readers.holes import with_holes_in_sentences
from skimlight.readers.section_names import (
    ABSTRACT,
    ACKNOWLEDGEMENTS,
    BOX_LABEL,
    CONTENTS,
    LISTING,
    RUN_IN_ABSTRACT,
)
from skimlight.readers.split_words import Hyphens

_LONGEST_LABEL = 24
_FORMULA_EDGE = re.compile(f"[{FORMULA_START}{FORMULA_END}]")
_PUNCTUATION = re.compile(r"[.,:;(/\[，：（]")
_CITATION = re.compile(r"\b(?:1[5-9]|20)\d\d\b|^\[\w{1,8}\]|https?:|\d\.?$")


@dataclass(frozen=True, slots=True)
class _Joined:
    text: str
    pages: tuple[tuple[int, int], ...]
    """Each page's number, and the UTF-16 offset of its first text."""
    formulas: tuple[tuple[int, int], ...] = ()
    """Where each starts and ends, in UTF-16 units."""


@dataclass(slots=True)
class _Draft:
    heading: _Joined
    depth: int
    paragraphs: list[_Joined] = field(default_factory=list)
    has_table: bool = False


def assemble(blocks: Sequence[Block], title: str = "", language: str = "") -> Document:
    """Build the Document, within the size limits. Every reader but JSON's ends here."""
    limits.require_at_most(len(blocks), limits.MAX_PARAGRAPHS, "paragraphs")
    characters = sum(len(line.text) for block in blocks for line in block.lines)
    limits.require_at_most(characters + len(title), limits.MAX_CHARACTERS, "characters")
    drafts = _drafts(with_holes_in_sentences(_without_box_headings(blocks)))
    if not any(draft.paragraphs for draft in drafts):
        # Every line passed for a heading, so read them all as paragraphs.
        drafts = _drafts([Block(block.lines) for block in blocks] or [Block((Line(title),))])
    if not any(draft.paragraphs for draft in drafts):
        raise empty()
    drafts = _without_lists(_without_empty_sections(_without_contents_entries(drafts)))
    limits.require_at_most(len(drafts), limits.MAX_SECTIONS, "sections")
    sections = tuple(map(_section, drafts, _levels(drafts)))
    formulas = tuple(islice(_formulas(drafts), limits.MAX_EMPHASES))
    return Document(sections, clean(title), clean(language), tuple(_page_starts(drafts)), emphasis=formulas)


def with_page_labels(document: Document, labels: Sequence[str]) -> Document:
    """Add the file's page labels, given one a page. The last page is listed even if it has no text."""
    pages = document.pages
    if pages and pages[-1].number < len(labels):
        past_the_end = max(len(document.sections[-1].paragraphs), 1)
        pages += (PageStart(len(labels), len(document.sections) - 1, past_the_end),)
    own = {number: clean(label[:_LONGEST_LABEL]) for number, label in enumerate(labels, 1)}
    labelled = (p if own[p.number] == str(p.number) else replace(p, label=own[p.number]) for p in pages)
    return replace(document, pages=tuple(labelled))


def _join(lines: Iterable[Line], hyphens: Hyphens) -> _Joined:
    """Join a block's lines into one text, and record where its pages start and its formulas lie."""
    parts: list[str] = []
    pages: list[tuple[int, int]] = []
    edges: list[int] = []
    length, is_soft = 0, False
    for line in lines:
        pieces = _FORMULA_EDGE.split(clean(line.text))
        if not (text := "".join(pieces)):
            continue
        if parts:
            before = parts[-1]
            parts[-1] = before if is_soft else _continued(before, text, hyphens)
            length += utf16_length(parts[-1])
        if line.page is not None and (not pages or pages[-1][0] != line.page):
            pages.append((line.page, length))
        edges += (length + offset for offset in accumulate(map(utf16_length, pieces[:-1])))
        parts.append(text)
        is_soft = line.text.rstrip().endswith(SOFT_HYPHEN)
    return _Joined("".join(parts), tuple(pages), tuple(zip(edges[::2], edges[1::2], strict=False)))


def _continued(before: str, after: str, hyphens: Hyphens) -> str:
    """Return `before` with the ending that joins it to the next line: a space, a hyphen or nothing."""
    if after[0] == HOLE and after[1:2] in " .,;:)":
        return before + " "
    if before[-1] == "-" and before[-2:-1].isalnum():
        return before[:-1] + hyphens.separator(before[:-1], after)
    in_address = before[-1] == "/" and "://" in before[-200:].rpartition(" ")[2]
    return (
        before
        if in_address or (before[-1] in "–—" and before[-2:-1].isalnum())
        else before + gap(before, after)
    )


def _without_box_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """Make paragraphs of headings such as "Note". One that occurs once, as a main heading, is a section's."""
    names = {place: clean(block.text) for place, block in enumerate(blocks) if block.depth}
    labels = Counter(filter(BOX_LABEL.fullmatch, names.values()))
    for place, block in enumerate(blocks):
        count = labels[names.get(place, "")]
        yield Block(block.lines) if count > 1 or (count and block.depth > 2) else block


def _drafts(blocks: Sequence[Block]) -> list[_Draft]:
    """Group blocks into sections, splitting off a run-in "Abstract" label and stripping bullets."""
    hyphens = Hyphens(clean(line.text) for block in blocks for line in block.lines)
    drafts = [_Draft(_Joined("", ()), 0)]
    top = min((block.depth for block in blocks if block.depth), default=1)
    for block in blocks:
        first, *rest = block.lines
        if len(drafts) == 1 and not block.depth and (label := RUN_IN_ABSTRACT.match(first.text)):
            drafts.append(_Draft(_join([Line(_name_in(label[0]), first.page)], hyphens), top))
            first = Line(first.text[label.end() :], first.page)
        elif bullet := BULLET.match(first.text):
            first = Line(first.text[bullet.end() :], first.page)
        joined = _join([first, *rest], hyphens)
        if not any(map(str.isalnum, joined.text)):
            continue
        if block.depth:
            depth = top if ABSTRACT.fullmatch(joined.text) else block.depth
            drafts.append(_Draft(joined, depth, has_table=block.over_table))
        else:
            drafts[-1].paragraphs.append(joined)
    return drafts


def _name_in(label: str) -> str:
    return label.rstrip(" .:：—–-").capitalize()


def _is_contents(draft: _Draft) -> bool:
    return "contents" in draft.heading.text.lower() or CONTENTS.fullmatch(draft.heading.text) is not None


def _without_contents_entries(drafts: list[_Draft]) -> list[_Draft]:
    """Drop lines of a table of contents that passed for headings. The real headings repeat them later."""
    names = ["".join(filter(str.isalpha, draft.heading.text)).lower() for draft in drafts]
    last = {name: place for place, name in enumerate(names)}
    kept: list[_Draft] = []
    for place, draft in enumerate(drafts):
        in_contents = kept and _is_contents(kept[-1])
        if not (
            in_contents
            and last[names[place]] > place
            and (not draft.paragraphs or _is_list(draft.paragraphs))
        ):
            kept.append(draft)
    return kept


def _without_empty_sections(drafts: list[_Draft]) -> list[_Draft]:
    kept: list[_Draft] = []
    for draft in reversed(drafts):
        has_subsections = kept and kept[-1].depth > draft.depth
        has_contents = draft.paragraphs or draft.has_table
        if has_contents or not draft.depth or has_subsections or LISTING.fullmatch(draft.heading.text):
            kept.append(draft)
    return kept[::-1]


def _is_list(paragraphs: Sequence[_Joined]) -> bool:
    """Whether under half of the text is prose. A programming book's chapter "References" is no list."""
    texts = [paragraph.text for paragraph in paragraphs]
    return 2 * sum(map(len, filter(_is_prose, texts))) < sum(map(len, texts))


def _is_prose(text: str) -> bool:
    """Tell a sentence from a citation. Both may hold years, but a citation has far more punctuation."""
    is_flowing = width(text) > max(250, 30 * len(_PUNCTUATION.findall(text)))
    return ends_sentence(text) and width(text) > 60 and (is_flowing or not _CITATION.search(text))


def _after_contents(draft: _Draft) -> list[_Joined]:
    """Return the prose that follows a table of contents with no heading of its own."""
    if not _is_contents(draft):
        return []
    last = list(takewhile(lambda paragraph: _is_prose(paragraph.text), reversed(draft.paragraphs)))
    return last[::-1]


def _without_lists(drafts: list[_Draft]) -> list[_Draft]:
    """Empty the reference lists, tables of contents and indexes, keeping their headings."""
    kept: list[_Draft] = []
    for draft in drafts:
        is_letter = len(draft.heading.text) == 1 or draft.heading.text == "Symbols"
        if is_letter and kept and _is_emptied(kept[-1]) and _is_list(draft.paragraphs):
            continue  # One letter of an index.
        is_list = LISTING.fullmatch(draft.heading.text) and _is_list(draft.paragraphs)
        kept.append(_Draft(draft.heading, draft.depth, _after_contents(draft)) if is_list else draft)
    return kept


def _is_emptied(draft: _Draft) -> bool:
    return not draft.paragraphs and LISTING.fullmatch(draft.heading.text) is not None


def _levels(drafts: Sequence[_Draft]) -> Iterator[int]:
    """Yield each section's level: 1 for the lead, and one more than its parent's for a heading."""
    yield 1
    above: list[int] = []
    for draft in drafts[1:]:
        while above and above[-1] >= draft.depth:
            above.pop()
        yield min(2 + len(above), limits.MAX_LEVEL)
        if not ABSTRACT.fullmatch(draft.heading.text) and not _is_emptied(draft):
            above.append(draft.depth)


def _section(draft: _Draft, level: int) -> Section:
    paragraphs = tuple(paragraph.text for paragraph in draft.paragraphs)
    return Section(paragraphs, draft.heading.text, level, _kind(draft))


def _kind(draft: _Draft) -> str:
    if ABSTRACT.fullmatch(draft.heading.text):
        return "abstract"
    if ACKNOWLEDGEMENTS.fullmatch(draft.heading.text):
        return "acknowledgements"
    return "table" if draft.has_table and not draft.paragraphs and not _is_emptied(draft) else ""


def _formulas(drafts: Sequence[_Draft]) -> Iterator[Emphasis]:
    for section, draft in enumerate(drafts):
        for place, paragraph in enumerate(draft.paragraphs):
            yield from (Emphasis(section, place, start, end, "formula") for start, end in paragraph.formulas)


def _page_starts(drafts: Sequence[_Draft]) -> Iterator[PageStart]:
    current = None
    for section, draft in enumerate(drafts):
        starts = [(number, 0, 0) for number, _ in draft.heading.pages[:1]]
        starts += [
            (number, place, offset)
            for place, paragraph in enumerate(draft.paragraphs)
            for number, offset in paragraph.pages
        ]
        for number, place, offset in starts:
            if number != current:
                current = number
                yield PageStart(number, section, place, offset)
