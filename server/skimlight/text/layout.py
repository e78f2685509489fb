"""Flatten a document into blocks (title, headings, paragraphs), and map tokens back to spans."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from skimlight.arrays import Ints
from skimlight.document import Document, Emphasis, Span
from skimlight.text.tokens import Tokens


class Role(IntEnum):
    TITLE = 0
    HEADING = 1
    ABSTRACT = 2
    BODY = 3


@dataclass(frozen=True, eq=False)
class Layout:
    """The blocks, one per array row. The title is block 0 in section -1; headings are paragraph -1."""

    texts: list[str]
    section: Ints
    paragraph: Ints
    role: Ints


def lay_out(document: Document, abstract_heading: re.Pattern[str]) -> Layout:
    texts, rows = [document.title], [(-1, -1, Role.TITLE)]
    for number, section in enumerate(document.sections):
        is_abstract = section.kind == "abstract" or abstract_heading.fullmatch(section.heading)
        role = Role.ABSTRACT if is_abstract else Role.BODY
        texts += [section.heading, *section.paragraphs]
        rows += [
            (number, -1, Role.HEADING),
            *((number, place, role) for place in range(len(section.paragraphs))),
        ]
    return Layout(texts, *np.array(rows, np.int64).T)


def spans_of(layout: Layout, tokens: Tokens, firsts: Ints, starts: Ints, ends: Ints) -> list[Span]:
    """Convert character ranges to spans. Only here do code points become UTF-16 units."""
    blocks = tokens.block[firsts]
    points = np.stack([tokens.block_starts[blocks], starts, ends])
    origin, start, end = points + np.searchsorted(tokens.surrogate_pairs, points)
    columns = (layout.section[blocks], layout.paragraph[blocks], start - origin, end - origin)
    return list(map(Span, *(column.tolist() for column in columns)))


def points_of(layout: Layout, tokens: Tokens, marks: Sequence[Emphasis]) -> tuple[Ints, Ints]:
    """Convert marks to character ranges in `tokens.text`. A mark outside its paragraph is empty."""
    blocks = {
        place: block
        for block, place in enumerate(zip(layout.section.tolist(), layout.paragraph.tolist(), strict=True))
    }
    block, start, end = np.array(
        [(blocks.get((m.section, m.paragraph), -1), m.start, m.end) for m in marks]
    ).T
    pairs, origin = tokens.surrogate_pairs, tokens.block_starts[block]
    units = origin + np.searchsorted(pairs, origin) + np.stack([start, end])
    starts, ends = units - np.searchsorted(pairs + np.arange(len(pairs)), units)
    return starts, np.where((block >= 0) & (ends < tokens.block_starts[block + 1]), ends, starts)
