"""Split a long stretch of text with no headings into parts, by topic segmentation."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from skimlight.arrays import Floats, Ints, offsets_of, unit
from skimlight.document import Document, Emphasis, Section, Span
from skimlight.document.limits import MAX_LEVEL
from skimlight.text.analysis import Analysis

LEAST_WORDS_ALONE, LEAST_WORDS_UNDER_HEADING = 700, 2000
_USUAL_WORDS, _FEWEST_WORDS = 380, 120
_MOST_PARAGRAPHS = 130
_EVENNESS = 0.3


@dataclass(frozen=True, eq=False)
class Division:
    """A copy of a document in which each part is a subsection, with the mapping back to the original."""

    document: Document
    origins: list[tuple[int, int]]
    """For each of its sections, the original section and first paragraph."""
    homes: list[int]
    """For each original section, its number here. Its parts, if any, follow it."""
    part_counts: list[int]

    def originals(self, spans: list[Span]) -> list[Span]:
        """Map spans of the divided document back to the original."""
        if not any(self.part_counts):
            return spans
        return [
            Span(section, paragraph + span.paragraph, span.start, span.end)
            for span in spans
            for section, paragraph in [self.origins[span.section]]
        ]


def divided(analysis: Analysis) -> Division:
    document = analysis.document
    sections, origins, homes, part_counts = list[Section](), list[tuple[int, int]](), list[int](), list[int]()
    for number, (section, starts) in enumerate(
        zip(document.sections, _starts_by_section(analysis), strict=True)
    ):
        homes.append(len(sections))
        part_counts.append(len(starts))
        # A level-1 section cannot have subsections, so it moves to a level just above its parts.
        level = MAX_LEVEL + 1 if section.level == 1 else section.level
        is_adopted = level > MAX_LEVEL and bool(sections) and document.sections[number - 1].level > 1
        if starts and is_adopted:
            starts, part_counts[-1] = [], 0
        sections.append(replace(section, paragraphs=(), level=level) if starts else section)
        cuts = pairwise([*starts, None])
        sections += [
            Section(section.paragraphs[a:b], level=MAX_LEVEL + 2, kind=section.kind) for a, b in cuts
        ]
        origins += [(number, start) for start in (0, *starts)]
    if not any(part_counts):
        return Division(document, origins, homes, part_counts)

    def moved(mark: Emphasis) -> Emphasis:
        section = bisect_right(origins, (mark.section, mark.paragraph)) - 1
        return replace(mark, section=section, paragraph=mark.paragraph - origins[section][1])

    emphasis = tuple(moved(mark) for mark in document.emphasis if mark.section < len(homes))
    return Division(
        replace(document, sections=tuple(sections), pages=(), emphasis=emphasis), origins, homes, part_counts
    )


def _starts_by_section(analysis: Analysis) -> Iterator[list[int]]:
    """Yield the first paragraphs of each section's parts, or an empty list if it is not split."""
    sections, layout = analysis.document.sections, analysis.layout
    blocks = np.flatnonzero((layout.paragraph >= 0) & analysis.block_sums.any(axis=1))
    offsets = np.searchsorted(layout.section[blocks], np.arange(len(sections) + 1))
    least = (
        LEAST_WORDS_UNDER_HEADING if any(section.heading for section in sections[1:]) else LEAST_WORDS_ALONE
    )
    is_long = np.diff(offsets_of(analysis.block_words[blocks])[offsets]) >= least
    for number in range(len(sections)):
        own = blocks[offsets[number] : offsets[number + 1]]
        later = (
            part_starts(analysis.block_sums[own], analysis.block_words[own])[1:] if is_long[number] else []
        )
        yield [0, *layout.paragraph[own[later]].tolist()] if later else []


def part_starts(vectors: Floats, words: Ints) -> list[int]:
    """Return the first paragraph of each part, found by dynamic programming.

    It maximises cohesion within parts, after the text's mean vector is removed, and penalises odd sizes.
    """
    directions = unit(vectors)
    weights = np.sqrt(words)[:, None].astype(np.float32)
    centred = unit(directions - (directions * weights).sum(axis=0) / weights.sum()) * weights
    sums, before = np.cumsum(np.vstack([np.zeros_like(centred[:1]), centred]), axis=0), offsets_of(words)
    best, previous = np.full(len(before), -np.inf), np.zeros(len(before), np.int64)
    best[0] = 0
    for stop in range(1, len(before)):
        reach = int(np.searchsorted(before, before[stop] - 2 * _USUAL_WORDS))
        starts = np.arange(min(max(stop - _MOST_PARAGRAPHS, reach), stop - 1), stop)
        size = np.maximum(before[stop] - before[starts], 1)
        # Unrelated paragraphs have a cohesion of about 1, which is subtracted below.
        cohesion = np.square(sums[stop] - sums[starts]).sum(axis=1) / size
        score = (
            best[starts]
            + cohesion
            - 1
            - _EVENNESS * np.log(size / _USUAL_WORDS) ** 2
            - 10 * (size < _FEWEST_WORDS)
        )
        best[stop], previous[stop] = score.max(), starts[score.argmax()]
    found = [int(previous[-1])]
    while found[-1]:
        found.append(int(previous[found[-1]]))
    return found[::-1]
