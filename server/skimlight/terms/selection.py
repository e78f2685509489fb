"""From scores to a list: the page's best terms, and each paragraph's."""

import numpy as np

from skimlight.arrays import Floats, Ints, rank_in_run, run_starts
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases

_WORDS_PER_HIGHLIGHT = 30
_MOST_HIGHLIGHTS = 5
_LONG_PARAGRAPH = 300


def in_order(phrases: Phrases, scores: Floats) -> Ints:
    """Best first; of two equal scores, the phrase that comes first on the page."""
    return np.lexsort((phrases.uses.first[phrases.offsets[:-1]], -scores))


def distinct_best(phrases: Phrases, scores: Floats, top: int) -> Ints:
    """The best phrases, passing over one that only ever overlaps better ones."""
    first, stop, offsets = phrases.uses.first, phrases.uses.stop, phrases.offsets
    taken = bytearray(int(stop.max(initial=0)))
    chosen: list[int] = []
    for phrase in in_order(phrases, scores).tolist():
        own = slice(offsets[phrase], offsets[phrase + 1])
        runs = list(zip(first[own].tolist(), stop[own].tolist(), strict=True))
        if all(any(taken[a:b]) for a, b in runs):
            continue
        chosen.append(phrase)
        if len(chosen) == top:
            break
        for a, b in runs:
            taken[a:b] = b"\1" * (b - a)
    return np.array(chosen, np.int64)


def paragraph_highlights(analysis: Analysis, phrases: Phrases, use_scores: Floats) -> Ints:
    """Each paragraph's few best uses, in reading order. None overlap, and none cuts into a name."""
    uses, tokens = phrases.uses, analysis.tokens
    # A modifier marked without its noun ("[memory] safety") reads as a mistake.
    eligible = np.flatnonzero(~analysis.in_heading[uses.first] & ~uses.cuts_name & ~uses.grows_right)
    block = tokens.block[uses.first[eligible]]
    stretch = (uses.first[eligible] - tokens.block_offsets[block]) // _LONG_PARAGRAPH
    opens = run_starts(phrases.phrase[eligible], block, stretch)
    eligible, block, stretch = eligible[opens], block[opens], stretch[opens]
    order = np.lexsort((uses.first[eligible], -use_scores[eligible], stretch, block))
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
