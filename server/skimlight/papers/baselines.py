"""The CTI paper's statistical baselines (section 2). The corpus is the index plus the page itself."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats
from skimlight.document.options import TermOptions
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.page import Page
from skimlight.page.ranking import Ranking, share_of_best
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases


@dataclass(frozen=True, eq=False)
class Counts:
    on_page: Floats
    documents: Floats
    """df: the documents that hold each term."""
    uses: Floats
    """f: its uses in all of them."""
    squared_uses: Floats
    corpus_size: int


def idf(counts: Counts) -> Floats:
    """Equation 1: inverse document frequency."""
    return -np.log2(counts.documents / counts.corpus_size)


def variance(counts: Counts) -> Floats:
    """Equation 2: the variance of a term's count, with the square that the printed paper omits."""
    return (counts.squared_uses - counts.uses**2 / counts.corpus_size) / max(counts.corpus_size - 1, 1)


def burstiness(counts: Counts) -> Floats:
    """Equation 3: uses per document that contains the term."""
    return counts.uses / counts.documents


def residual_idf(counts: Counts) -> Floats:
    """Equation 4: IDF less what a Poisson model expects."""
    residual: Floats = idf(counts) + np.log2(-np.expm1(-counts.uses / counts.corpus_size))
    return residual


def gain(counts: Counts) -> Floats:
    """Equation 5: gain, which favours terms of medium frequency."""
    share = counts.documents / counts.corpus_size
    gained: Floats = share * (share - 1 - np.log(share))
    return gained


BASELINES: dict[str, Callable[[Counts], Floats]] = {
    "tf": lambda counts: counts.on_page,
    "tfidf": lambda counts: counts.on_page * idf(counts),
    "ridf": residual_idf,
    "variance": variance,
    "burstiness": burstiness,
    "gain": gain,
}
_STAND_IN_SIZE, _STAND_IN_WORDS = 100_000, 300


def corpus_counts(analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence) -> Counts:
    own = phrases.counts.astype(np.float64)
    if knowledge.size:
        usage = knowledge.usage(phrases.keys)
        return Counts(
            own,
            usage["articles"] + 1.0,
            usage["uses"] + own,
            usage["squared_uses"] + own**2,
            knowledge.size + 1,
        )
    # With no index, estimate a word's counts from its frequency (Poisson), and treat phrases as unseen.
    tokens, uses = analysis.tokens, phrases.uses
    rate = 10.0 ** (tokens.words["zipf"][tokens.word[uses.first]] - 9.0) * (uses.stop - uses.first == 1)
    documents = -_STAND_IN_SIZE * np.expm1(-phrases.lowest(rate) * _STAND_IN_WORDS)
    return Counts(own, documents + 1, documents + own, documents + own**2, _STAND_IN_SIZE + 1)


def rank(page: Page, options: TermOptions) -> Ranking | None:
    phrases = page.candidates(options.ngrams)
    return rank_by_baseline(page.analysis, phrases, page.knowledge, options.method) if phrases else None


def rank_by_baseline(analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence, name: str) -> Ranking:
    scores = share_of_best(BASELINES[name](corpus_counts(analysis, phrases, knowledge)))
    return Ranking(phrases, analysis.usual_runs(phrases), scores, None, scores[phrases.phrase])
