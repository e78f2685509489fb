"""The few places where an entry's term is explained."""

import numpy as np

from skimlight.arrays import Floats, Ints, rank_in_run, run_starts
from skimlight.book.evidence import BookEvidence
from skimlight.text.analysis import Analysis

MOST_LOCATORS = 4
_LEAST_SHARE_OF_BEST = 0.6
# A logit of the wording.
_LIKELY_DEFINED = -2.0
_DEFINED, _IN_ITS_HEADING = 3.0, 2.0


def explaining_uses(analysis: Analysis, evidence: BookEvidence, merit: Floats) -> Ints:
    """For each phrase in turn, its first use in each of its best contexts, in reading order."""
    pairs, phrases = evidence.terms.pairs, evidence.terms.phrases
    in_text = np.flatnonzero(analysis.layout.paragraph[pairs.block] >= 0)
    order = in_text[np.lexsort((-merit[in_text], pairs.phrase[in_text]))]
    rank = rank_in_run(run_starts(pairs.phrase[order]))
    best = merit[order][np.arange(len(order)) - rank]
    chosen = np.sort(order[(rank < MOST_LOCATORS) & (merit[order] >= _LEAST_SHARE_OF_BEST * best)])
    uses: Ints = np.flatnonzero(run_starts(phrases.phrase, pairs.of_use))[chosen]
    return uses


def explaining_merit(analysis: Analysis, evidence: BookEvidence) -> Floats:
    """The paper's w * I, raised where a paragraph defines the term, dwells on it, or is under its name."""
    pairs = evidence.terms.pairs
    uses = np.bincount(pairs.of_use)
    defined = np.bincount(pairs.of_use, evidence.terms.candidates.logits.defines > _LIKELY_DEFINED) > 0
    # A phrase's pairs are in reading order, so a section's heading is the first of them in that section.
    in_section = rank_in_run(run_starts(pairs.phrase, analysis.layout.section[pairs.block]))
    named = analysis.layout.paragraph[pairs.block[np.arange(len(uses)) - in_section]] < 0
    # A definition far below its heading still explains more than a mention just under it.
    floor = 0.3 * evidence.terms.informativeness.in_context.clip(0)
    merit: Floats = (
        (evidence.pair_scores + floor) * np.sqrt(uses) * _DEFINED**defined * _IN_ITS_HEADING**named
    )
    return merit
