"""Score a book's index entries, and choose each one's locators: the few places that explain it."""

import numpy as np

from skimlight.arrays import Floats, Ints, rank_in_run, run_starts
from skimlight.book.evidence import BookEvidence
from skimlight.models.scorer import as_score, load_network
from skimlight.page.ranking import share_of_best
from skimlight.text.analysis import Analysis

MOST_LOCATORS = 4
_LEAST_SHARE_OF_BEST = 0.6
# A logit of the span model.
_LIKELY_DEFINED = -1.0
_DEFINED, _IN_ITS_HEADING = 3.0, 2.0


def choose_locators(analysis: Analysis, evidence: BookEvidence, scores: Floats) -> Ints:
    """Return each phrase's first use in each of its best-scored paragraphs, in reading order."""
    pairs, phrases = evidence.terms.pairs, evidence.terms.phrases
    in_text = np.flatnonzero(analysis.layout.paragraph[pairs.block] >= 0)
    order = in_text[np.lexsort((-scores[in_text], pairs.phrase[in_text]))]
    rank = rank_in_run(run_starts(pairs.phrase[order]))
    best = scores[order][np.arange(len(order)) - rank]
    chosen = np.sort(order[(rank < MOST_LOCATORS) & (scores[order] >= _LEAST_SHARE_OF_BEST * best)])
    uses: Ints = np.flatnonzero(run_starts(phrases.phrase, pairs.of_use))[chosen]
    return uses


def _explanation_scores(analysis: Analysis, evidence: BookEvidence) -> Floats:
    """Raise the paper's w * I where a paragraph defines or repeats a term, or its heading names it."""
    pairs = evidence.terms.pairs
    uses = np.bincount(pairs.of_use)
    defined = np.bincount(pairs.of_use, evidence.terms.candidates.logits.defines > _LIKELY_DEFINED) > 0
    # A phrase's pairs are in reading order, so a section's heading is the first of them in that section.
    in_section = rank_in_run(run_starts(pairs.phrase, analysis.layout.section[pairs.block]))
    named = analysis.layout.paragraph[pairs.block[np.arange(len(uses)) - in_section]] < 0
    # A definition far below its heading still explains more than a mention just under it.
    floor = 0.3 * evidence.terms.informativeness.in_context.clip(0)
    scores: Floats = (
        (evidence.pair_scores + floor) * np.sqrt(uses) * _DEFINED**defined * _IN_ITS_HEADING**named
    )
    return scores


def rank_default(analysis: Analysis, evidence: BookEvidence) -> tuple[Floats, Floats]:
    """Score entries with a network fitted to printed indexes. Also score each term-context pair."""
    logits = load_network("book").logits(evidence.terms.features, len(evidence.terms.phrases))
    return as_score(logits), _explanation_scores(analysis, evidence)


def rank_paper(_analysis: Analysis, evidence: BookEvidence) -> tuple[Floats, Floats]:
    """Score entries and term-context pairs by w * CTI alone, as in section 4.3."""
    return share_of_best(evidence.best_pair_score), evidence.pair_scores
