"""Find the text that a page's layout gives to a term: its entry in a definition list, or its own section."""

import numpy as np

from skimlight.arrays import Bools, Ints, offsets_of, shifted
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.words import TERMINAL, WORD

_SHORTEST_MEANING = 3


def entry_openings(analysis: Analysis, uses: Runs) -> Ints:
    """For each use that heads an entry, find the sentence that opens its meaning. The others get 0."""
    tokens, layout, words = analysis.tokens, analysis.layout, analysis.block_words
    block, words_before = tokens.block[uses.first], offsets_of(tokens.has(WORD))
    has_stop = np.logical_or.reduceat(tokens.has(TERMINAL), tokens.block_offsets[:-1])
    is_line = (layout.paragraph >= 0) & ~has_stop
    # The terms of a marked list may be stacked, as an option's long and short forms are.
    stacked = is_line & _blocks_marked(analysis, "definition")
    following = np.where(stacked, tokens.block_count - 1, np.arange(tokens.block_count))
    meaning = shifted(np.minimum.accumulate(following[::-1])[::-1], 1)
    has_meaning = (layout.section[meaning] == layout.section) & (words[meaning] >= _SHORTEST_MEANING)
    fills = words_before[uses.stop] - words_before[uses.first] == words[block]
    bare = np.bincount(block[fills], minlength=len(words)) > 0
    bare &= is_line & has_meaning & (words[meaning] >= words + 2)
    # One such line may be a caption. Two in turn, or the page's own markup, make a list.
    in_list = shifted(bare, 2) | shifted(bare, -2) | _blocks_marked(analysis, "definition", "bold", "italic")
    # After a function's signature, a line with no full stop is more likely a table's next cell.
    is_signature = _ends_with(uses, analysis.entries) & (has_meaning & has_stop[meaning])[block]
    heads = (fills & (bare & in_list)[block]) | is_signature
    return _openings(analysis, meaning[block], heads)


def section_openings(analysis: Analysis, uses: Runs) -> Ints:
    """For each use that is a section's whole heading, find the section's first sentence. The others get 0."""
    block = analysis.tokens.block[uses.first]
    has_text = shifted(analysis.layout.paragraph == 0, 1)
    return _openings(analysis, block + 1, analysis.fills_heading(uses) & has_text[block])


def _openings(analysis: Analysis, blocks: Ints, wanted: Bools) -> Ints:
    # A block's first token is its break.
    first_words = analysis.tokens.block_offsets[blocks] + 1
    return np.where(wanted, analysis.sentence.take(first_words, mode="clip"), 0)


def _blocks_marked(analysis: Analysis, *kinds: str) -> Bools:
    marked = {(mark.section, mark.paragraph) for mark in analysis.document.emphasis if mark.kind in kinds}
    places = zip(analysis.layout.section.tolist(), analysis.layout.paragraph.tolist(), strict=True)
    return np.array([place in marked for place in places])


def _ends_with(runs: Runs, others: Runs) -> Bools:
    """Find the runs that are one of the others, or end with one, as 'class Timeout' does."""
    firsts = np.full(max(runs.stop.max(), others.stop.max(initial=0)) + 1, -1)
    firsts[others.stop] = others.first
    found: Bools = runs.first <= firsts[runs.stop]
    return found
