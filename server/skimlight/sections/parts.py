"""A long stretch with no headings, split into parts by topic."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from skimlight.arrays import Floats, Ints, offsets_of, unit
from skimlight.document import Document, Section, Span
from skimlight.text.analysis import Analysis

LEAST_WORDS_ALONE, LEAST_WORDS_UNDER_HEADING = 700, 2000
_USUAL_WORDS, _FEWEST_WORDS = 380, 120
_MOST_PARAGRAPHS = 100
_EVENNESS = 0.3


@dataclass(frozen=True, eq=False)
class Division:
    """A document in which each part is a subsection of its own, and the way back."""

    document: Document
    origins: list[tuple[int, int]]
    """For each of its sections, the original section and first paragraph."""
    homes: list[int]
    """For each original section, its number here. Its parts, if any, follow it."""
    part_counts: list[int]

    def original(self, span: Span) -> Span:
        section, paragraph = self.origins[span.section]
        return Span(section, paragraph + span.paragraph, span.start, span.end)


def divided(analysis: Analysis) -> Division:
    document, layout = analysis.document, analysis.layout
    first_blocks = np.searchsorted(layout.section, np.arange(len(document.sections) + 1))
    words = np.diff(offsets_of(analysis.block_words)[first_blocks])
    has_headings = any(section.heading for section in document.sections[1:])
    is_long = (words >= (LEAST_WORDS_UNDER_HEADING if has_headings else LEAST_WORDS_ALONE)).tolist()
    sections, origins, homes, part_counts = list[Section](), list[tuple[int, int]](), list[int](), list[int]()
    for number, section in enumerate(document.sections):
        blocks = slice(first_blocks[number] + 1, first_blocks[number + 1])
        starts = (
            part_starts(analysis.block_sums[blocks], analysis.block_words[blocks]) if is_long[number] else []
        )
        starts, level = starts if len(starts) > 1 else [], max(section.level, 2)
        homes.append(len(sections))
        part_counts.append(len(starts))
        sections.append(replace(section, paragraphs=(), level=level) if starts else section)
        sections += [Section(section.paragraphs[a:b], level=level + 1) for a, b in pairwise([*starts, None])]
        origins += [(number, start) for start in (0, *starts)]
    if not any(part_counts):
        return Division(document, origins, homes, part_counts)
    return Division(
        replace(document, sections=tuple(sections), pages=(), emphasis=()), origins, homes, part_counts
    )


def part_starts(vectors: Floats, words: Ints) -> list[int]:
    """The first paragraph of each part: the best division into parts that differ from the whole."""
    directions = unit(vectors)
    weights = np.sqrt(words)[:, None].astype(np.float32)
    apart = unit(directions - (directions * weights).sum(axis=0) / weights.sum()) * weights
    sums, before = np.cumsum(np.vstack([np.zeros_like(apart[:1]), apart]), axis=0), offsets_of(words)
    best, previous = np.full(len(before), -np.inf), np.zeros(len(before), np.int64)
    best[0] = 0
    for stop in range(1, len(before)):
        reach = int(np.searchsorted(before, before[stop] - 2 * _USUAL_WORDS))
        starts = np.arange(min(max(stop - _MOST_PARAGRAPHS, reach), stop - 1), stop)
        size = np.maximum(before[stop] - before[starts], 1)
        # Paragraphs that share no topic add up to about the root of their words.
        cohesion = np.square(sums[stop] - sums[starts]).sum(axis=1) / size
        merit = (
            best[starts]
            + cohesion
            - 1
            - _EVENNESS * np.log(size / _USUAL_WORDS) ** 2
            - 10 * (size < _FEWEST_WORDS)
        )
        best[stop], previous[stop] = merit.max(), starts[merit.argmax()]
    found = [int(previous[-1])]
    while found[-1]:
        found.append(int(previous[found[-1]]))
    return found[::-1]
