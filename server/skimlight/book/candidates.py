"""Index candidates: noun phrases by part-of-speech pattern, whose words belong together by PMI."""

import numpy as np

from skimlight.arrays import Floats
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.candidates import Candidates, whole_terms
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases
from skimlight.text.words import CAPITAL

_LEAST_PMI_BITS = 2.0
_LONG_BOOK_TOKENS = 20_000


def pointwise_mutual_information(analysis: Analysis, phrases: Phrases) -> Floats:
    """In bits, between a phrase's first and last words. A single word has 0."""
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
