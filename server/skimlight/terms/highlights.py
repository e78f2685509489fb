"""From the scores of uses to the marks in each paragraph."""

import numpy as np

from skimlight.arrays import Floats, Ints, rank_in_run, run_starts
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases

_WORDS_PER_HIGHLIGHT = 30
_MOST_HIGHLIGHTS = 5
_LONG_PARAGRAPH = 300


def paragraph_highlights(analysis: Analysis, phrases: Phrases, use_scores: Floats) -> Ints:
    """Each paragraph's few best uses, in reading order. None overlap, and none cuts into a name."""
    uses, tokens = phrases.uses, analysis.tokens
    # A modifier marked without its noun ("[memory] safety") reads as a mistake.
    eligible = np.flatnonzero(~analysis.in_heading[uses.first] & ~uses.cuts_name & ~uses.grows_right)
    block = tokens.block[uses.first[eligible]]
    stretch = (uses.first[eligible] - tokens.block_offsets[block]) // _LONG_PARAGRAPH
    opens = run_starts(phrases.phrase[eligible], block, stretch)
    eligible, block, stretch = eligible[opens], block[opens], stretch[opens]
    merit = _thinned(phrases.phrase[eligible], use_scores[eligible])
    order = np.lexsort((uses.first[eligible], -merit, stretch, block))
    rank = rank_in_run(run_starts(block[order], stretch[order]))
    room = np.minimum(1 + analysis.block_words[block[order]] // _WORDS_PER_HIGHLIGHT, _MOST_HIGHLIGHTS)
    best = eligible[order][rank < room]
    taken, chosen = bytearray(len(tokens)), []
    for use, first, stop in zip(
        best.tolist(), uses.first[best].tolist(), uses.stop[best].tolist(), strict=True
    ):
        if not any(taken[first:stop]):
            taken[first:stop] = b"\1" * (stop - first)
            chosen.append(use)
    picked = np.array(chosen, np.int64)
    return picked[np.argsort(uses.first[picked])]


def _thinned(phrase: Ints, scores: Floats) -> Floats:
    """A term's second-best place counts half, its third a third, so that the page's subject leaves room."""
    order = np.lexsort((-scores, phrase))
    thinned = np.empty(len(scores))
    thinned[order] = scores[order] / (1 + rank_in_run(run_starts(phrase[order])))
    return thinned
