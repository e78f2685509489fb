"""Find a book's index candidates, and compute their features and their scores in each paragraph."""

from dataclasses import dataclass, replace

import numpy as np

from skimlight.arrays import Floats, Ints, group_max, group_sum, run_starts
from skimlight.document.limits import DEFAULT_K
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.models.scorer import Features
from skimlight.page.candidates import Candidates, whole_terms
from skimlight.page.evidence import Evidence, gather_evidence
from skimlight.page.features import log_rank
from skimlight.text.analysis import Analysis
from skimlight.text.layout import Layout
from skimlight.text.phrases import Phrases
from skimlight.text.words import CAPITAL

_LEAST_PMI_BITS = 2.0
_LONG_BOOK_TOKENS = 20_000
_PASSAGE_TOKENS = 600
_RUN_IN_TOKENS = 8


def pointwise_mutual_information(analysis: Analysis, phrases: Phrases) -> Floats:
    """Return the PMI of each phrase's first and last words, in bits. A single word has 0."""
    from nltk.metrics import BigramAssocMeasures

    tokens, runs = analysis.tokens, analysis.usual_runs(phrases)
    _, word, counts = np.unique(tokens.keys, return_inverse=True, return_counts=True)
    rows = np.flatnonzero(runs.stop - runs.first > 1)
    columns = (phrases.counts[rows], counts[word[runs.first[rows]]], counts[word[runs.stop[rows] - 1]])
    pmi = np.zeros(len(phrases))
    pmi[rows] = [
        BigramAssocMeasures.pmi(both, (first, last), len(tokens))
        for both, first, last in zip(*(column.tolist() for column in columns), strict=True)
    ]
    return pmi


def index_candidates(analysis: Analysis, knowledge: PhraseEvidence) -> Candidates:
    """Keep the noun phrases that are one word, an article's title, or a collocation by PMI."""
    candidates = whole_terms(analysis, knowledge)
    phrases = candidates.phrases
    uses, capital = phrases.uses, analysis.tokens.has(CAPITAL)
    one_word = phrases.lowest(uses.stop - uses.first) == 1
    is_name = phrases.lowest(capital[uses.first] & capital[uses.stop - 1])
    # PMI is highest for words that met once by chance, which in a long book are most of its phrases.
    repeated = (phrases.counts > 1) | is_name | (len(analysis.tokens) < _LONG_BOOK_TOKENS)
    associated = repeated & (pointwise_mutual_information(analysis, phrases) >= _LEAST_PMI_BITS)
    in_text = ~phrases.lowest(analysis.in_heading[uses.first])
    return candidates.only(in_text & (one_word | associated | (knowledge.usage(phrases.keys)["titles"] > 0)))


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
    """Measure the candidates, with all the contexts that the paper takes."""
    terms = gather_evidence(analysis, knowledge, index_candidates(analysis, knowledge), DEFAULT_K)
    if terms is None:
        return None
    pair_scores = context_weights(analysis.layout)[terms.pairs.block] * terms.informativeness.in_context.clip(
        0
    )
    best = group_max(terms.pairs.phrase, pair_scores, len(terms.phrases))
    # Features that are constant over a book would only overfit the few training books.
    features = {name: values for name, values in terms.features.items() if not name.startswith("page_")}
    features |= {"cti_best_pair": best, **_book_features(analysis, terms)}
    return BookEvidence(replace(terms, features=features), pair_scores, best)


def _book_features(analysis: Analysis, terms: Evidence) -> Features:
    """Describe how each term clusters in the book, and whether it heads a passage."""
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
    """Return each phrase's highest number of uses in any one place."""
    opens = run_starts(phrase, place)
    return group_max(phrase[opens], group_sum(np.cumsum(opens) - 1, np.ones(len(phrase)), 0), count)
