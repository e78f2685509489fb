"""Term-context pairs weighted by structure, and what a whole book shows about each candidate."""

from dataclasses import dataclass, replace

import numpy as np

from skimlight.arrays import Floats, Ints, group_max, group_sum, run_starts
from skimlight.book.candidates import index_candidates, pointwise_mutual_information
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.models.scorer import Features
from skimlight.page.evidence import Evidence, gather_evidence
from skimlight.page.features import log_rank
from skimlight.text.analysis import Analysis
from skimlight.text.layout import Layout

_PASSAGE_TOKENS = 600
_RUN_IN_TOKENS = 8


@dataclass(frozen=True, eq=False)
class BookEvidence:
    terms: Evidence
    pair_scores: Floats
    """w(c) * I(t, c) for each term-context pair; 0 in a heading."""
    best_pair_score: Floats


def context_weights(layout: Layout) -> Floats:
    """w(c) = 1 - (paragraphs between c and its heading) / (paragraphs under the heading).

    The distance counts from the first paragraph, not the heading, so that a last paragraph is not worth 0.
    """
    under_heading = np.bincount(layout.section + 1, layout.paragraph >= 0)[layout.section + 1]
    return np.where(layout.paragraph >= 0, 1 - layout.paragraph / np.maximum(under_heading, 1), 0)


def book_evidence(analysis: Analysis, knowledge: PhraseEvidence) -> BookEvidence | None:
    terms = gather_evidence(analysis, knowledge, index_candidates(analysis, knowledge))
    if terms is None:
        return None
    pair_scores = context_weights(analysis.layout)[terms.pairs.block] * terms.informativeness.in_context.clip(
        0
    )
    best = group_max(terms.pairs.phrase, pair_scores, len(terms.phrases))
    # What is the same for a whole book could only teach a few fitting books apart.
    features = {name: values for name, values in terms.features.items() if not name.startswith("page_")}
    features |= {"cti_best_pair": best, **_book_features(analysis, terms)}
    return BookEvidence(replace(terms, features=features), pair_scores, best)


def _book_features(analysis: Analysis, terms: Evidence) -> Features:
    phrases, tokens = terms.phrases, analysis.tokens
    first, block = phrases.uses.first, tokens.block[phrases.uses.first]
    densest = _most_in_one(phrases.phrase, first // _PASSAGE_TOKENS, len(phrases))
    in_section = _most_in_one(phrases.phrase, analysis.layout.section[block], len(phrases))
    # Older books set their side headings in the run of the text, or as a short line of their own.
    leads = first - tokens.block_offsets[block] <= _RUN_IN_TOKENS
    short_sentence = np.diff(analysis.sentence_offsets)[analysis.sentence[first]] <= _RUN_IN_TOKENS
    return {
        "pmi": pointwise_mutual_information(analysis, phrases),
        "densest": np.log(densest),
        "densest_share": densest / phrases.counts,
        "densest_rank": log_rank(densest),
        "section_share": in_section / phrases.counts,
        "leads_paragraph": np.log1p(phrases.total(leads)),
        "run_in_heading": np.log1p(phrases.total(leads & short_sentence & phrases.uses.whole)),
        "whole_in_heading": phrases.highest(analysis.in_heading[first] & phrases.uses.whole),
        "times_defined": np.log1p(np.asarray(terms.features["defined"]) * phrases.counts),
    }


def _most_in_one(phrase: Ints, place: Ints, count: int) -> Floats:
    opens = run_starts(phrase, place)
    return group_max(phrase[opens], group_sum(np.cumsum(opens) - 1, np.ones(len(phrase)), 0), count)
