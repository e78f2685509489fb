"""A page's tree of sections, with each one's token range, word count and vector."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, offsets_of, sum_rows, unit
from skimlight.text.analysis import Analysis
from skimlight.text.layout import Role
from skimlight.text.words import CONTENT

_SHORTEST_LEAD = 40
_TITLE_STARTS_WITHIN, _OPENING_TOKENS, _LEAST_TITLE_SHARE = 12, 24, 0.7


@dataclass(frozen=True, eq=False)
class SectionTree:
    """One row a section. Except in `token_offsets`, a section includes its subsections."""

    parents: Ints
    """-1 at the top."""
    tops: Ints
    """The outermost section that holds it."""
    ends: Ints
    """The section after its last subsection."""
    token_offsets: Ints
    """Each section's first token, then the number of tokens."""
    words: Ints
    vectors: Floats
    """Unit vectors, with headings left out."""
    headings: Floats
    in_lead: Bools
    """One row a token: it is in a lead or an abstract that sums up the other sections."""

    def tokens_of(self, section: int) -> slice:
        return slice(int(self.token_offsets[section]), int(self.token_offsets[self.ends[section]]))


def section_tree(analysis: Analysis) -> SectionTree:
    layout, ends = analysis.layout, np.array(analysis.document.subtree_ends())
    first_blocks = np.searchsorted(layout.section, np.arange(len(ends) + 1))
    is_body, parents, tops = layout.role > Role.HEADING, np.full(len(ends), -1), np.arange(len(ends))
    body = np.flatnonzero(is_body)
    vectors = sum_rows(analysis.block_sums, body, np.searchsorted(body, first_blocks))
    for section in np.flatnonzero(ends > np.arange(len(ends)) + 1).tolist():
        inner = slice(section + 1, ends[section])
        parents[inner], tops[inner] = section, tops[section]
        vectors[section] += vectors[inner].sum(axis=0)
    return SectionTree(
        parents,
        tops,
        ends,
        analysis.tokens.block_offsets[first_blocks],
        section_words(analysis),
        unit(vectors),
        analysis.block_vectors[first_blocks[:-1]],
        lead_blocks(analysis)[analysis.tokens.block],
    )


def section_words(analysis: Analysis) -> Ints:
    """Count each section's words, including its subsections and leaving out headings."""
    layout, ends = analysis.layout, np.array(analysis.document.subtree_ends(), np.int64)
    first_blocks = np.searchsorted(layout.section, np.arange(len(ends) + 1))
    before = offsets_of(analysis.block_words * (layout.role > Role.HEADING))[first_blocks]
    words: Ints = before[ends] - before[:-1]
    return words


def lead_blocks(analysis: Analysis) -> Bools:
    """Mark the blocks that summarise the page: an abstract, or an encyclopedia-style lead."""
    layout, words = analysis.layout, analysis.block_words
    lead = layout.role == Role.ABSTRACT
    if not lead.any() and any(s.level == 1 and s.paragraphs for s in analysis.document.sections[:1]):
        lead = (layout.section == 0) & (layout.role > Role.HEADING) & _opens_with_title(analysis)
    sums_up: Bools = lead & (_SHORTEST_LEAD <= words[lead].sum() < words.sum() / 3)
    return sums_up


def _opens_with_title(analysis: Analysis) -> bool:
    """Tell whether the first words repeat most of the title, ignoring a qualifier such as '(film)'."""
    tokens, start = analysis.tokens, analysis.tokens.block_offsets[2]
    in_title = slice(tokens.block_offsets[1])
    is_qualifier = np.logical_or.accumulate(tokens.among("(", "（", ",")[in_title])
    title = tokens.keys[in_title][tokens.has(CONTENT)[in_title] & ~is_qualifier]
    opening = tokens.keys[start:][:_OPENING_TOKENS]
    return bool(
        np.isin(title[:1], opening[:_TITLE_STARTS_WITHIN]).any()
        and np.isin(title, opening).mean() > _LEAST_TITLE_SHARE
    )
